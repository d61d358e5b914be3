#include <footwork.h>
#include <stdio.h>
#include <stdlib.h>

static void check(fwResult result) {
    if (result != FW_OK) {
        fprintf(stderr, "footwork: %s\n", fwGetMessage());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    // Two platforms with a gap to jump, in metres, with Y up.
    fwBuilder *builder;
    fwLevel *level;
    check(fwBuilder_Create(FW_UP_Y, &builder));
    check(fwBuilder_AddBox(builder, fwMakeVec3(0, -1, 0), fwMakeVec3(8, 0, 4)));
    check(fwBuilder_AddBox(builder, fwMakeVec3(10, -1, 0), fwMakeVec3(18, 0, 4)));
    check(fwBuilder_Build(builder, &level));
    fwBuilder_Destroy(builder);

    fwProfile *profile;
    fwNav *nav;
    check(fwProfile_Create("humanoid", &profile));
    check(fwNav_Compile(level, profile, NULL, &nav));
    fwProfile_Destroy(profile);

    fwRouter *router;
    fwWorld *world;
    fwPhysics *physics;
    fwAgent *agent;
    check(fwRouter_Create(nav, &router));
    check(fwWorld_Create(level, &world));
    check(fwNav_CreatePhysics(nav, &physics));
    check(fwAgent_Create(nav, 1, &agent));

    fwBody body = fwDefaultBody();
    body.position = fwMakeVec3(2, 0, 2);
    check(fwAgent_MoveTo(agent, router, world, &body, fwMakeVec3(16, 0, 2)));

    const float frame = 1.0f / 60.0f;
    fwIntent intent = fwDefaultIntent();
    fwAgentState state = fwDefaultAgentState();
    for (int i = 0; i < 600 && !state.done; i++) {
        check(fwAgent_Update(agent, router, world, &body, frame, &intent));
        check(fwWorld_Advance(world, frame));
        check(fwPhysics_Step(physics, &body, &intent, world, frame)); // or the game's own physics
        check(fwAgent_GetState(agent, &state));
    }
    printf("stopped at x = %.1f\n", body.position.x);

    fwAgent_Destroy(agent);
    fwPhysics_Destroy(physics);
    fwWorld_Destroy(world);
    fwRouter_Destroy(router);
    fwNav_Destroy(nav);
    fwLevel_Destroy(level);
    return state.done && body.position.x > 15 ? EXIT_SUCCESS : EXIT_FAILURE;
}
