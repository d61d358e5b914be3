#include "stage.h"

static bool trace_level(void *level, const fwSweep *sweep, fwHit *hit) {
    return fwLevel_Trace(level, sweep->from, sweep->to, sweep->halfSize, FW_BIT(FW_CONTENTS_SOLID), hit) ==
           FW_OK;
}

static bool trace_ally(void *fraction, const fwSweep *sweep, fwHit *hit) {
    EXPECT(sweep->size == sizeof *sweep && hit->size == sizeof *hit);
    hit->fraction = *(const float *)fraction;
    hit->struck = FW_STRUCK_ALLY;
    hit->thing = 5;
    return true;
}

static void steering_arrives(Stage *s, const fwTracer *tracer) {
    fwSteering *steering;
    fwSteerDef def = fwDefaultSteerDef();
    fwBytes bytes;
    bool blocked = true;
    def.target = V(400, 64, 24);
    s->body.position = V(64, 64, 24.25f);
    OK(fwSteering_Create(s->profile, FW_UP_Z, 1, &steering));
    OK(fwSteering_SetFacing(steering, V(1, 0.1f, 0)));
    OK(fwSteering_ToBytes(steering, &bytes));
    fwSteering_Destroy(steering);
    OK(fwSteering_FromBytes(s->profile, FW_UP_Z, bytes.data, bytes.count, &steering));
    fwBytes_Free(&bytes);
    for (int i = 0; i < 90; i++) {
        OK(fwSteering_Update(steering, &def, tracer, &s->body, FRAME, &s->intent));
        OK(fwPhysics_Step(s->physics, &s->body, &s->intent, s->world, FRAME));
    }
    NEAR(s->body.position.x, 400, 4);
    OK(fwSteering_IsBlocked(steering, &blocked));
    EXPECT(!blocked);
    fwSteering_Destroy(steering);
}

static void aim_leads_and_holds_fire(const fwTracer *tracer) {
    const fwVec3 muzzle = {64, 0, 200};
    fwAimer *aimer;
    fwWeapon weapon = fwDefaultWeapon();
    fwTarget target = fwDefaultTarget();
    fwShot shot = fwDefaultShot();
    // In a second, the target goes 300 across and the shot 500: a 3-4-5 triangle.
    weapon.speed = 500;
    target.centre = V(464, 0, 200);
    target.halfSize = V(1, 1, 1);
    target.velocity = V(0, 300, 0);
    OK(fwAimer_Create(1, &aimer));
    OK(fwAimer_Aim(aimer, tracer, &weapon, muzzle, &target, FRAME, &shot));
    EXPECT(shot.clear && shot.fire && shot.kind == FW_SHOT_KIND_DIRECT);
    NEAR(shot.direction.y, 0.6f, 0.01f);

    fwSkill skill = fwDefaultSkill();
    fwBytes bytes;
    skill.reactionTime = 1;
    OK(fwAimer_SetSkill(aimer, &skill));
    OK(fwAimer_SetFacing(aimer, V(-1, 0, 0)));
    OK(fwAimer_ForgetTarget(aimer));
    OK(fwAimer_ToBytes(aimer, &bytes));
    fwAimer_Destroy(aimer);
    OK(fwAimer_FromBytes(bytes.data, bytes.count, &aimer));
    fwBytes_Free(&bytes);
    OK(fwAimer_Aim(aimer, tracer, &weapon, muzzle, &target, FRAME, &shot));
    EXPECT(shot.clear && !shot.fire && shot.facing.x < -0.99f);

    float fraction = 0.5f;
    fwTracer crowded = fwDefaultTracer();
    REFUSED(fwAimer_Aim(aimer, &crowded, &weapon, muzzle, &target, FRAME, &shot), "either");
    crowded.trace = trace_ally;
    crowded.context = &fraction;
    target.velocity = V(0, 0, 0);
    OK(fwAimer_Aim(aimer, &crowded, &weapon, muzzle, &target, FRAME, &shot));
    EXPECT(shot.kind == FW_SHOT_KIND_BLOCKED && shot.struck == FW_STRUCK_ALLY && shot.thing == 5);
    *(float *)crowded.context = NAN;
    REFUSED(fwAimer_Aim(aimer, &crowded, &weapon, muzzle, &target, FRAME, &shot), "fwHit.fraction");
    fwAimer_Destroy(aimer);
}

void test_tracers(void) {
    Stage s = open_stage(platforms(256));
    fwTracer own = fwDefaultTracer(), game = own;
    own.physics = s.physics;
    own.world = s.world;
    game.trace = trace_level;
    game.context = s.level;
    steering_arrives(&s, &own);
    steering_arrives(&s, &game);
    aim_leads_and_holds_fire(&own);
    aim_leads_and_holds_fire(&game);
    close_stage(&s);
}
