#include "stage.h"

static const fwVec3 far = {704, 64, 24};

static float time_to(Stage *s, fwGoal goal) {
    float seconds = -1;
    fwRouter_GetTravelTime(s->router, s->body.position, &goal, FW_TRAVEL_ALL, &seconds);
    return seconds;
}

static void a_no_has_its_reason(void) {
    Stage s = open_stage(platforms(384));
    fwNoRoute why = why_not(&s, far, FW_TRAVEL_ALL & ~FW_BIT(FW_LINK_KIND_JUMP));
    EXPECT(why.reason == FW_REASON_FORBIDDEN && why.forbidden == FW_LINK_KIND_JUMP);
    EXPECT(strstr(fwGetMessage(), "jump") != NULL);

    fwAreaId area = {{0}};
    fwBytes changes;
    OK(fwRouter_ChangesToBytes(s.router, &changes));
    OK(fwNav_FindArea(s.nav, far, &area, NULL));
    OK(fwRouter_SetAreaEnabled(s.router, area, false));
    EXPECT(why_not(&s, far, FW_TRAVEL_ALL).reason == FW_REASON_SWITCHED_OFF);
    OK(fwRouter_RestoreChanges(s.router, changes.data, changes.count));
    fwBytes_Free(&changes);
    EXPECT(leg_of(&s, far, FW_LINK_KIND_JUMP).seconds > 0);
    OK(fwRouter_SetAreasEnabled(s.router, V(500, 0, 0), V(768, 128, 64), false));
    EXPECT(time_to(&s, fwMakeGoal(far)) < 0);
    OK(fwRouter_SetAreasEnabled(s.router, V(500, 0, 0), V(768, 128, 64), true));
    NO(fwRouter_SetAreasEnabled(s.router, V(0, 0, 900), V(9, 9, 909), false));

    fwObstacleId wall = 0;
    OK(fwWorld_AddObstacle(s.world, V(560, -99, 0), V(570, 299, 99), &wall));
    OK(fwRouter_Observe(s.router, s.world));
    EXPECT(why_not(&s, far, FW_TRAVEL_ALL).reason == FW_REASON_OBSTRUCTED);
    OK(fwWorld_RemoveObstacle(s.world, wall));
    NO(fwWorld_RemoveObstacle(s.world, wall));
    close_stage(&s);
}

static void time_is_distance_over_speed(void) {
    Stage s = open_stage(platforms(256));
    fwGoal goal = fwMakeGoal(far);
    fwRoute *route;
    float seconds = 0;
    size_t count = 0;
    fwLeg leg = fwDefaultLeg();
    OK(fwRouter_SetCacheBudget(s.router, 0));
    OK(fwRouter_FindRoute(s.router, s.body.position, &goal, FW_TRAVEL_ALL, &route, NULL));
    OK(fwRoute_GetLength(route, &seconds, &count));
    NEAR(seconds, 640.0f / 320, 0.3f);
    OK(fwRoute_GetLeg(route, count - 1, &leg));
    NEAR(leg.to.x, far.x, 1);
    NO(fwRoute_GetLeg(route, count, &leg));
    fwRoute_Destroy(route);

    fwVec3 point = {0, 0, 0};
    OK(fwRouter_FindRandomPoint(s.router, s.body.position, FW_TRAVEL_ALL, 3, &point));
    NEAR(point.z, 24, 1);
    OK(fwNav_FindArea(s.nav, V(704, 64, 50), &goal.area, &point));
    NEAR(point.z, 24, 1);
    NO(fwNav_FindArea(s.nav, V(0, 9000, 0), NULL, NULL));
    goal.kind = FW_GOAL_KIND_AREA;
    EXPECT(time_to(&s, goal) > 0 && time_to(&s, goal) < seconds);
    goal.kind = FW_GOAL_KIND_TOUCH;
    goal.halfSize = V(8, 8, 8);
    NEAR(time_to(&s, goal), seconds, 0.4f);
    close_stage(&s);
}

// A cost chooses the way, and the time is that of the way chosen.
static void dear_floor_is_gone_round(void) {
    fwBuilder *b;
    OK(fwBuilder_Create(FW_UP_Z, &b));
    OK(fwBuilder_AddBox(b, V(0, 32, -16), V(768, 480, 0)));
    OK(fwBuilder_SetMaterial(b, 7));
    OK(fwBuilder_AddBox(b, V(280, 32, 0), V(440, 400, 4)));
    Stage s = open_stage(b);
    const fwGoal goal = fwMakeGoal(far);
    const float straight = time_to(&s, goal);
    fwAreaId mud = {{0}};
    OK(fwNav_FindArea(s.nav, V(360, 64, 28), &mud, NULL));
    OK(fwRouter_SetAreaCost(s.router, mud, 50));
    EXPECT(time_to(&s, goal) > straight + 0.5f);
    OK(fwRouter_SetAreaCost(s.router, mud, 1));
    EXPECT(time_to(&s, goal) == straight);
    OK(fwRouter_SetMaterialCost(s.router, 7, 50));
    EXPECT(time_to(&s, goal) > straight + 0.5f);
    close_stage(&s);
}

static void a_custom_link_is_the_games_to_perform(void) {
    fwBuilder *b = platforms(640);
    OK(fwBuilder_AddCustomLink(b, V(200, 64, 24), V(680, 64, 24), 1, 42));
    Stage s = open_stage(b);
    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, far));
    for (int i = 0; i < 90 && !s.intent.hasCustomLink; i++)
        play(&s, 1);
    EXPECT(s.intent.customLink == 42);
    OK(fwRouter_SetLinkEnabled(s.router, leg_of(&s, far, FW_LINK_KIND_CUSTOM).link, false));
    EXPECT(why_not(&s, far, FW_TRAVEL_ALL).reason == FW_REASON_SWITCHED_OFF);
    close_stage(&s);
}

void test_routes(void) {
    a_no_has_its_reason();
    time_is_distance_over_speed();
    dear_floor_is_gone_round();
    a_custom_link_is_the_games_to_perform();
}
