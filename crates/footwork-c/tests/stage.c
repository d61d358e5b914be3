#include "stage.h"

#include <stdio.h>

int failures;

void expect(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n    last message: %s\n", file, line, what, fwGetMessage());
        failures++;
    }
}

fwBuilder *platforms(float start) {
    fwBuilder *builder;
    OK(fwBuilder_Create(FW_UP_Z, &builder));
    OK(fwBuilder_AddBox(builder, V(0, 0, -16), V(256, 128, 0)));
    OK(fwBuilder_SetMaterial(builder, 7));
    OK(fwBuilder_AddBox(builder, V(start, 0, -16), V(768, 128, 0)));
    return builder;
}

Stage open_stage(fwBuilder *builder) {
    Stage s = {.body = fwDefaultBody(), .intent = fwDefaultIntent()};
    fwCompileDef def = fwDefaultCompileDef();
    def.threads = 1;
    s.body.position = V(64, 64, 24);
    OK(fwBuilder_Build(builder, &s.level));
    fwBuilder_Destroy(builder);
    OK(fwProfile_Create("quake3", &s.profile));
    OK(fwNav_Compile(s.level, s.profile, &def, &s.nav));
    OK(fwRouter_Create(s.nav, &s.router));
    OK(fwWorld_Create(s.level, &s.world));
    OK(fwNav_CreatePhysics(s.nav, &s.physics));
    OK(fwAgent_Create(s.nav, 1, &s.agent));
    return s;
}

void close_stage(Stage *s) {
    fwLevel_Destroy(s->level);
    fwProfile_Destroy(s->profile);
    fwNav_Destroy(s->nav);
    fwRouter_Destroy(s->router);
    fwWorld_Destroy(s->world);
    fwPhysics_Destroy(s->physics);
    fwAgent_Destroy(s->agent);
}

fwAgentState play(Stage *s, int frames) {
    fwAgentState state = fwDefaultAgentState();
    for (int i = 0; i < frames && !state.done; i++) {
        OK(fwAgent_Update(s->agent, s->router, s->world, &s->body, FRAME, &s->intent));
        OK(fwWorld_Advance(s->world, FRAME));
        OK(fwPhysics_Step(s->physics, &s->body, &s->intent, s->world, FRAME));
        OK(fwAgent_GetState(s->agent, &state));
    }
    return state;
}

fwLeg leg_of(Stage *s, fwVec3 to, fwLinkKind kind) {
    fwGoal goal = fwMakeGoal(to);
    fwRoute *route;
    fwLeg leg = fwDefaultLeg(), found = leg;
    OK(fwRouter_FindRoute(s->router, s->body.position, &goal, FW_TRAVEL_ALL, &route, NULL));
    for (size_t i = 0; found.seconds == 0 && fwRoute_GetLeg(route, i, &leg) == FW_OK; i++) {
        if (leg.kind == kind)
            found = leg;
    }
    fwRoute_Destroy(route);
    return found;
}

fwNoRoute why_not(Stage *s, fwVec3 to, fwTravelFlags travel) {
    fwGoal goal = fwMakeGoal(to);
    fwRoute *route;
    fwNoRoute why = fwDefaultNoRoute();
    NO(fwRouter_FindRoute(s->router, s->body.position, &goal, travel, &route, &why));
    EXPECT(route == NULL);
    return why;
}
