// What the tests share. Levels are in Quake's units, with the floor at 0 and a standing body's origin at 24.
#ifndef STAGE_H
#define STAGE_H

#include <footwork.h>
#include <math.h>

#define V fwMakeVec3
#define FRAME (1.0f / 30.0f)
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == FW_OK)
#define NO(call) EXPECT((call) == FW_NO)
#define REFUSED(call, words) EXPECT((call) == FW_ERROR_INVALID && strstr(fwGetMessage(), words))
#define NEAR(value, wanted, slack) EXPECT(fabsf((value) - (wanted)) <= (slack))

typedef struct Stage {
    fwLevel *level;
    fwProfile *profile;
    fwNav *nav;
    fwRouter *router;
    fwWorld *world;
    fwPhysics *physics;
    fwAgent *agent;
    fwBody body;
    fwIntent intent;
} Stage;

extern int failures;
void expect(bool holds, const char *what, const char *file, int line);

// A floor from (0, 0) to (256, 128), and another from x = start to 768.
fwBuilder *platforms(float start);
// Compiles the level and destroys the builder. The body, thing 1, is at (64, 64).
Stage open_stage(fwBuilder *builder);
void close_stage(Stage *stage);
fwAgentState play(Stage *stage, int frames);
// The first leg of this kind from the body to the goal, or else one whose seconds are 0.
fwLeg leg_of(Stage *stage, fwVec3 to, fwLinkKind kind);
fwNoRoute why_not(Stage *stage, fwVec3 to, fwTravelFlags travel);

void test_levels(void);
void test_routes(void);
void test_agents(void);
void test_tracers(void);
void test_misuse(void);

#endif
