#include "stage.h"

#include <pthread.h>
#include <stdlib.h>

static void null_is_refused_everywhere(void) {
    const fwVec3 x = {1, 0, 0};
    const fwAreaId area = {{0}};
    const fwLinkId link = {{0}};
    REFUSED(fwAgent_Create(NULL, 0, NULL), "null");
    REFUSED(fwAgent_GetStyle(NULL, NULL), "null");
    REFUSED(fwAgent_SetStyle(NULL, NULL), "null");
    REFUSED(fwAgent_Command(NULL, NULL, NULL, NULL, NULL), "null");
    REFUSED(fwAgent_MoveTo(NULL, NULL, NULL, NULL, x), "null");
    REFUSED(fwAgent_Update(NULL, NULL, NULL, NULL, 0, NULL), "null");
    REFUSED(fwAgent_GetState(NULL, NULL), "null");
    REFUSED(fwAgent_CheckRoute(NULL, NULL, NULL, NULL, NULL), "null");
    REFUSED(fwAgent_GetWaypoint(NULL, 0, NULL), "null");
    REFUSED(fwAgent_GetKick(NULL, 0, NULL), "null");
    REFUSED(fwAgent_SetFacing(NULL, x), "null");
    REFUSED(fwAgent_SetEnemy(NULL, 0), "null");
    REFUSED(fwAgent_NoteAttack(NULL), "null");
    REFUSED(fwAgent_ToBytes(NULL, NULL), "null");
    REFUSED(fwAgent_FromBytes(NULL, NULL, 0, NULL), "null");
    REFUSED(fwAimer_Create(0, NULL), "null");
    REFUSED(fwAimer_SetSkill(NULL, NULL), "null");
    REFUSED(fwAimer_Aim(NULL, NULL, NULL, x, NULL, 0, NULL), "null");
    REFUSED(fwAimer_SetFacing(NULL, x), "null");
    REFUSED(fwAimer_ForgetTarget(NULL), "null");
    REFUSED(fwAimer_ToBytes(NULL, NULL), "null");
    REFUSED(fwAimer_FromBytes(NULL, 0, NULL), "null");
    REFUSED(fwBuilder_Create(0, NULL), "null");
    REFUSED(fwBuilder_SetGravity(NULL, 0), "null");
    REFUSED(fwBuilder_SetMaterial(NULL, 0), "null");
    REFUSED(fwBuilder_AddBox(NULL, x, x), "null");
    REFUSED(fwBuilder_AddShape(NULL, NULL, 0), "null");
    REFUSED(fwBuilder_AddHazard(NULL, NULL), "null");
    REFUSED(fwBuilder_AddTeleporter(NULL, NULL, x, x), "null");
    REFUSED(fwBuilder_AddJumpPad(NULL, NULL, x), "null");
    REFUSED(fwBuilder_AddPush(NULL, NULL, x), "null");
    REFUSED(fwBuilder_AddDoor(NULL, NULL, x, 0, 0, NULL), "null");
    REFUSED(fwBuilder_AddOpener(NULL, 0, NULL), "null");
    REFUSED(fwBuilder_AddKey(NULL, NULL, x, 0), "null");
    REFUSED(fwBuilder_LockDoor(NULL, 0, NULL), "null");
    REFUSED(fwBuilder_AddLift(NULL, NULL, 0, 0, NULL), "null");
    REFUSED(fwBuilder_AddBobbingPlatform(NULL, NULL, x, 0, NULL), "null");
    REFUSED(fwBuilder_AddTrain(NULL, NULL, NULL, 0, 0, 0, NULL), "null");
    REFUSED(fwBuilder_AddCustomLink(NULL, x, x, 0, 0), "null");
    REFUSED(fwBuilder_Build(NULL, NULL), "null");
    REFUSED(fwSetDefaults(0, NULL), "null");
    REFUSED(fwLevel_FindSolid(NULL, x, x, 0, 0, NULL), "null");
    REFUSED(fwEdit_Create(NULL, NULL), "null");
    REFUSED(fwEdit_Add(NULL, NULL, 0, 0, NULL), "null");
    REFUSED(fwEdit_MoveBy(NULL, 0, x), "null");
    REFUSED(fwEdit_Remove(NULL, 0), "null");
    REFUSED(fwEdit_Build(NULL, NULL), "null");
    REFUSED(fwLevel_Open(NULL, NULL, NULL), "null");
    REFUSED(fwLevel_FromBytes(NULL, 0, NULL, NULL), "null");
    REFUSED(fwLevel_GetMarker(NULL, 0, NULL), "null");
    REFUSED(fwLevel_FindKey(NULL, NULL, NULL), "null");
    REFUSED(fwLevel_Trace(NULL, x, x, x, 0, NULL), "null");
    REFUSED(fwNav_Compile(NULL, NULL, NULL, NULL), "null");
    REFUSED(fwNav_Recompile(NULL, NULL, NULL, NULL), "null");
    REFUSED(fwNav_Open(NULL, NULL), "null");
    REFUSED(fwNav_FromBytes(NULL, 0, NULL, NULL), "null");
    REFUSED(fwNav_Save(NULL, NULL), "null");
    REFUSED(fwNav_ToBytes(NULL, NULL), "null");
    REFUSED(fwNav_CreateLevel(NULL, NULL), "null");
    REFUSED(fwNav_CreateProfile(NULL, NULL), "null");
    REFUSED(fwNav_CreatePhysics(NULL, NULL), "null");
    REFUSED(fwNav_FindArea(NULL, x, NULL, NULL), "null");
    REFUSED(fwPhysics_Create(NULL, NULL, NULL), "null");
    REFUSED(fwPhysics_Step(NULL, NULL, NULL, NULL, 0), "null");
    REFUSED(fwProfile_Create(NULL, NULL), "null");
    REFUSED(fwProfile_CreateCapsule(0.3f, 1.8f, NULL), "null");
    REFUSED(fwProfile_FromToml(NULL, NULL), "null");
    REFUSED(fwProfile_GetDef(NULL, NULL), "null");
    REFUSED(fwProfile_SetDef(NULL, NULL), "null");
    REFUSED(fwRoute_GetLength(NULL, NULL, NULL), "null");
    REFUSED(fwRoute_GetLeg(NULL, 0, NULL), "null");
    REFUSED(fwRouter_Create(NULL, NULL), "null");
    REFUSED(fwRouter_SetNav(NULL, NULL), "null");
    REFUSED(fwRouter_SetCacheBudget(NULL, 0), "null");
    REFUSED(fwRouter_SetKeys(NULL, 0), "null");
    REFUSED(fwRouter_FindRoute(NULL, x, NULL, 0, NULL, NULL), "null");
    REFUSED(fwRouter_GetTravelTime(NULL, x, NULL, 0, NULL), "null");
    REFUSED(fwRouter_FindRandomPoint(NULL, x, 0, 0, NULL), "null");
    REFUSED(fwRouter_SetAreaEnabled(NULL, area, 0), "null");
    REFUSED(fwRouter_SetAreasEnabled(NULL, x, x, 0), "null");
    REFUSED(fwRouter_SetLinkEnabled(NULL, link, 0), "null");
    REFUSED(fwRouter_SetAreaCost(NULL, area, 0), "null");
    REFUSED(fwRouter_SetMaterialCost(NULL, 0, 0), "null");
    REFUSED(fwRouter_Observe(NULL, NULL), "null");
    REFUSED(fwRouter_ChangesToBytes(NULL, NULL), "null");
    REFUSED(fwRouter_RestoreChanges(NULL, NULL, 0), "null");
    REFUSED(fwSteering_Create(NULL, 0, 0, NULL), "null");
    REFUSED(fwSteering_Update(NULL, NULL, NULL, NULL, 0, NULL), "null");
    REFUSED(fwSteering_SetFacing(NULL, x), "null");
    REFUSED(fwSteering_IsBlocked(NULL, NULL), "null");
    REFUSED(fwSteering_ToBytes(NULL, NULL), "null");
    REFUSED(fwSteering_FromBytes(NULL, 0, NULL, 0, NULL), "null");
    REFUSED(fwWorld_Create(NULL, NULL), "null");
    REFUSED(fwWorld_Advance(NULL, 0), "null");
    REFUSED(fwWorld_SetMoverOffset(NULL, 0, x), "null");
    REFUSED(fwWorld_GetMoverOffset(NULL, 0, NULL), "null");
    REFUSED(fwWorld_SetThing(NULL, 0, NULL), "null");
    REFUSED(fwWorld_SetAgent(NULL, NULL, NULL, 0), "null");
    REFUSED(fwWorld_RemoveThing(NULL, 0), "null");
    REFUSED(fwWorld_AddObstacle(NULL, x, x, NULL), "null");
    REFUSED(fwWorld_RemoveObstacle(NULL, 0), "null");
    REFUSED(fwWorld_ToBytes(NULL, NULL), "null");
    REFUSED(fwWorld_FromBytes(NULL, NULL, 0, NULL), "null");
    REFUSED(fwWorld_SetLevel(NULL, NULL), "null");
    fwAgent_Destroy(NULL);
    fwAimer_Destroy(NULL);
    fwBytes_Free(NULL);
    fwBuilder_Destroy(NULL);
    fwEdit_Destroy(NULL);
    fwLevel_Destroy(NULL);
    fwNav_Destroy(NULL);
    fwPhysics_Destroy(NULL);
    fwProfile_Destroy(NULL);
    fwRoute_Destroy(NULL);
    fwRouter_Destroy(NULL);
    fwSteering_Destroy(NULL);
    fwWorld_Destroy(NULL);
}

static void values_out_of_range_are_refused(Stage *s) {
    fwBuilder *b;
    fwLevel *level;
    fwProfile *profile;
    REFUSED(fwBuilder_Create(2, &b), "up is 2");
    EXPECT(b == NULL);
    REFUSED(fwProfile_Create("ogre", &profile), "humanoid");
    REFUSED(fwProfile_CreateCapsule(-1, 1.8f, &profile), "half_width");
    REFUSED(fwProfile_Create("\xff", &profile), "UTF-8");
    fwProfileDef def = fwDefaultProfileDef();
    def.halfWidth = -1;
    REFUSED(fwProfile_SetDef(s->profile, &def), "half_width");

    const uint32_t indices[] = {0, 1, 2};
    EXPECT(fwDefaultShape().kind == FW_SHAPE_KIND_BOX && fwDefaultShape().next == NULL);
    fwShape shape = fwMakeMesh(NULL, 3, indices, 3);
    b = platforms(256);
    REFUSED(fwBuilder_AddShape(b, &shape, FW_CONTENTS_SOLID), "points is null");
    shape = fwMakeMesh(&s->body.position, 1, indices, 2);
    REFUSED(fwBuilder_AddShape(b, &shape, FW_CONTENTS_SOLID), "multiple of 3");
    shape.indexCount = 3;
    REFUSED(fwBuilder_AddShape(b, &shape, 99), "contents is 99");
    OK(fwBuilder_AddShape(b, &shape, FW_CONTENTS_SOLID));
    REFUSED(fwBuilder_Build(b, &level), "vertex 2");
    shape.next = &shape;
    REFUSED(fwBuilder_AddHazard(b, &shape), "ring");
    REFUSED(fwBuilder_AddBox(b, V(NAN, 0, 0), V(1, 1, 1)), "corner");
    fwBuilder_Destroy(b);

    fwBody body = s->body;
    memset(&body.crouched, 2, 1);
    REFUSED(fwAgent_Update(s->agent, s->router, s->world, &body, FRAME, &s->intent), "crouched is 2");
    body = s->body;
    memset(body.internal, 0xff, sizeof body.internal);
    REFUSED(fwPhysics_Step(s->physics, &body, &s->intent, s->world, FRAME), "internal");
    REFUSED(fwAgent_Update(s->agent, NULL, s->world, &s->body, FRAME, &s->intent), "router is null");
    REFUSED(fwWorld_Advance(s->world, -1), "seconds");
    REFUSED(fwWorld_SetMoverOffset(s->world, 4, V(0, 0, 0)), "no mover 4");
    REFUSED(fwRouter_SetAreaEnabled(s->router, fwDefaultGoal().area, true), "no area");
    REFUSED(fwRouter_SetMaterialCost(s->router, 0, NAN), "factor");
}

// A struct as an older header had it. It is on the heap, where valgrind sees any access past its end.
static void *shortened(const void *whole, uint32_t size) {
    void *older = malloc(size);
    if (!older)
        abort();
    memcpy(older, whole, size);
    memcpy(older, &size, sizeof size);
    return older;
}

static void older_structs_still_work(Stage *s) {
    fwIntent *intent = shortened(&s->intent, offsetof(fwIntent, facing));
    fwBody *body = shortened(&s->body, offsetof(fwBody, keys));
    OK(fwAgent_MoveTo(s->agent, s->router, s->world, body, V(700, 64, 24)));
    for (int i = 0; i < 30; i++) {
        OK(fwAgent_Update(s->agent, s->router, s->world, body, FRAME, intent));
        OK(fwPhysics_Step(s->physics, body, intent, s->world, FRAME));
    }
    EXPECT(body->position.x > 300 && intent->size == offsetof(fwIntent, facing));
    free(intent);
    free(body);

    // What an older caller cannot name keeps the preset's value, and does not take the default's.
    fwProfile *profile;
    fwProfileDef def = fwDefaultProfileDef();
    fwProfileDef *older = shortened(&def, offsetof(fwProfileDef, gravity));
    OK(fwSetDefaults(FW_STRUCT_PROFILE_DEF, older));
    OK(fwProfile_Create("humanoid", &profile));
    OK(fwProfile_GetDef(profile, older));
    older->stepHeight = 0.25f;
    OK(fwProfile_SetDef(profile, older));
    OK(fwProfile_GetDef(profile, &def));
    EXPECT(def.stepHeight == 0.25f && def.gravity < 50);
    free(older);

    const uint32_t wrong[] = {0, 6, sizeof def + 4};
    for (int i = 0; i < 3; i++) {
        def.size = wrong[i];
        EXPECT(fwProfile_GetDef(profile, &def) == FW_ERROR_STRUCT_SIZE);
        EXPECT(fwProfile_SetDef(profile, &def) == FW_ERROR_STRUCT_SIZE);
    }
    fwProfile_Destroy(profile);
}

static void *fail_elsewhere(void *nav) {
    return fwNav_FindArea(nav, V(0, 9000, 0), NULL, NULL) == FW_NO ? nav : NULL;
}

static void each_thread_has_its_own_message(Stage *s) {
    pthread_t thread;
    void *result = NULL;
    REFUSED(fwWorld_Advance(NULL, 0), "world");
    EXPECT(pthread_create(&thread, NULL, fail_elsewhere, s->nav) == 0 && pthread_join(thread, &result) == 0);
    EXPECT(result == s->nav && strcmp(fwGetMessage(), "world is null") == 0);
}

void test_misuse(void) {
    Stage s = open_stage(platforms(256));
    null_is_refused_everywhere();
    values_out_of_range_are_refused(&s);
    older_structs_still_work(&s);
    each_thread_has_its_own_message(&s);
    close_stage(&s);
}
