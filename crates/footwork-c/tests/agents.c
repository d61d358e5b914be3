#include "stage.h"

static void a_restored_agent_goes_on_exactly(void) {
    Stage s = open_stage(platforms(384));
    fwBytes agent, world;
    fwVec3 corner = {0, 0, 0};
    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, V(704, 64, 24)));
    EXPECT(play(&s, 5).status == FW_STATUS_MOVING);
    OK(fwAgent_GetWaypoint(s.agent, 0, &corner));
    EXPECT(corner.x > s.body.position.x);
    NO(fwAgent_GetWaypoint(s.agent, 99, &corner));
    play(&s, 18);
    const fwBody saved = s.body;
    OK(fwAgent_ToBytes(s.agent, &agent));
    OK(fwWorld_ToBytes(s.world, &world));
    EXPECT(play(&s, 300).done && s.body.position.x > 680);
    const fwVec3 end = s.body.position;

    fwAgent_Destroy(s.agent);
    fwWorld_Destroy(s.world);
    OK(fwAgent_FromBytes(s.nav, agent.data, agent.count, &s.agent));
    OK(fwWorld_FromBytes(s.level, world.data, world.count, &s.world));
    fwBytes_Free(&agent);
    fwBytes_Free(&world);
    s.body = saved;
    play(&s, 300);
    NEAR(s.body.position.x, end.x, 0);

    fwStyle style = fwDefaultStyle();
    fwNoRoute why = fwDefaultNoRoute();
    OK(fwAgent_CheckRoute(s.agent, s.router, s.world, &s.body, NULL));
    OK(fwAgent_GetStyle(s.agent, &style));
    style.travel = FW_BIT(FW_LINK_KIND_WALK);
    OK(fwAgent_SetStyle(s.agent, &style));
    NO(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, V(64, 64, 24)));
    NO(fwAgent_CheckRoute(s.agent, s.router, s.world, &s.body, &why));
    EXPECT(why.reason == FW_REASON_FORBIDDEN);
    close_stage(&s);
}

static void it_chases_and_kicks(void) {
    Stage s = open_stage(platforms(256));
    fwThing thing = fwDefaultThing();
    fwCommand command = fwDefaultCommand();
    thing.position = V(600, 64, 24);
    thing.lower = V(-16, -16, -24);
    thing.upper = V(16, 16, 32);
    command.kind = FW_MOVE_TO_ENEMY;
    NO(fwAgent_Command(s.agent, s.router, s.world, &s.body, &command));
    EXPECT(play(&s, 1).status == FW_STATUS_DEST_NOT_FOUND);
    OK(fwWorld_SetThing(s.world, 2, &thing));
    OK(fwAgent_SetEnemy(s.agent, 2));
    OK(fwAgent_NoteAttack(s.agent));
    OK(fwAgent_Command(s.agent, s.router, s.world, &s.body, &command));
    fwAgentState state = play(&s, 300);
    EXPECT(state.done && state.enemyVisible && state.blocker == FW_NO_THING && s.body.position.x > 540);
    NEAR(state.enemyPosition.x, 600, 0.1f);
    OK(fwWorld_SetAgent(s.world, s.agent, &s.body, 0));
    OK(fwWorld_RemoveThing(s.world, 1));
    NO(fwWorld_RemoveThing(s.world, 1));
    OK(fwAgent_SetFacing(s.agent, V(0, 5, 0)));
    OK(fwAgent_GetState(s.agent, &state));
    NEAR(state.facing.y, 1, 0.001f);

    thing.kind = FW_THING_KIND_PROP;
    thing.position.x = 300;
    thing.lower.y = -200;
    thing.upper.y = 200;
    thing.mass = 10;
    OK(fwWorld_SetThing(s.world, 3, &thing));
    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, V(64, 64, 24)));
    for (int i = 0; i < 300 && !s.intent.kick; i++)
        play(&s, 1);
    fwKick kick = fwDefaultKick();
    OK(fwAgent_GetKick(s.agent, 0, &kick));
    EXPECT(kick.thing == 3 && kick.impulse.x < 0);
    NO(fwAgent_GetKick(s.agent, 1, &kick));
    close_stage(&s);
}

static void a_capsule_eases(void) {
    fwProfile *profile;
    fwProfileDef def = fwDefaultProfileDef();
    EXPECT(!def.eases);
    OK(fwProfile_CreateCapsule(0.4f, 2, &profile));
    OK(fwProfile_GetDef(profile, &def));
    EXPECT(def.eases && def.foothold == 0.4f && def.top == 2);
    fwProfile_Destroy(profile);
}

void test_agents(void) {
    a_capsule_eases();
    a_restored_agent_goes_on_exactly();
    it_chases_and_kicks();
}
