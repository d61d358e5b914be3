#include "stage.h"

#include <stdio.h>

static const fwVec3 far = {720, 64, 24};

static void is_crossed_by(fwBuilder *builder, fwVec3 to, fwLinkKind kind) {
    Stage s = open_stage(builder);
    EXPECT(leg_of(&s, to, kind).seconds > 0);
    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, to));
    EXPECT(play(&s, 900).status == FW_STATUS_DONE);
    NEAR(s.body.position.x, to.x, 24);
    close_stage(&s);
}

static void each_part_gives_its_link(void) {
    fwShape pad = fwMakeBox(V(160, 32, 0), V(224, 96, 8));
    fwBuilder *b = platforms(640);
    OK(fwBuilder_AddTeleporter(b, &pad, V(680, 64, 25), V(0, 0, 0)));
    is_crossed_by(b, far, FW_LINK_KIND_TELEPORT);

    b = platforms(640);
    OK(fwBuilder_AddJumpPad(b, &pad, V(450, 64, 200)));
    is_crossed_by(b, far, FW_LINK_KIND_JUMP_PAD);

    b = platforms(640);
    fwShape pool = fwMakeBox(V(256, 0, -200), V(640, 128, 0));
    OK(fwBuilder_AddShape(b, &pool, FW_CONTENTS_WATER));
    is_crossed_by(b, far, FW_LINK_KIND_SWIM);

    b = platforms(256);
    fwShape deck = fwMakeBox(V(384, 0, 0), V(512, 128, 8));
    OK(fwBuilder_AddBox(b, V(512, 0, 0), V(768, 128, 200)));
    OK(fwBuilder_AddLift(b, &deck, 192, 200, NULL));
    is_crossed_by(b, V(720, 64, 224), FW_LINK_KIND_LIFT);
}

static void a_door_opens_for_its_key(void) {
    fwBuilder *b = platforms(256);
    fwShape gate = fwMakeBox(V(500, -256, 0), V(516, 384, 128));
    fwOpenerDef opener = fwDefaultOpenerDef();
    fwMoverId door = 9;
    opener.distance = 60;
    OK(fwBuilder_AddDoor(b, &gate, V(0, 0, 128), 200, INFINITY, &door));
    OK(fwBuilder_AddOpener(b, door, &opener));
    OK(fwBuilder_LockDoor(b, door, "gold"));
    OK(fwBuilder_AddKey(b, "gold", V(20, 64, 24), 8));
    Stage s = open_stage(b);
    s.body.position.x = 300;

    fwKeys gold = 0;
    fwMarker marker = fwDefaultMarker();
    OK(fwLevel_FindKey(s.level, "Gold", &gold));
    NO(fwLevel_FindKey(s.level, "silver", &gold));
    OK(fwLevel_GetMarker(s.level, 0, &marker));
    EXPECT(marker.kind == FW_MARKER_KIND_ITEM && marker.nameLength == 4 && !memcmp(marker.name, "gold", 4));
    NO(fwLevel_GetMarker(s.level, 1, &marker));
    EXPECT(leg_of(&s, far, FW_LINK_KIND_WALK).to.x < 300);
    OK(fwRouter_SetKeys(s.router, gold));
    EXPECT(leg_of(&s, far, FW_LINK_KIND_WALK).to.x > 300);

    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, far));
    EXPECT(play(&s, 600).status == FW_STATUS_DONE && gold != 0 && s.body.keys == gold);
    fwVec3 offset = {0, 0, 0};
    OK(fwWorld_GetMoverOffset(s.world, door, &offset));
    NEAR(offset.z, 128, 0.1f);
    OK(fwWorld_SetMoverOffset(s.world, door, V(0, 0, 32)));
    OK(fwWorld_GetMoverOffset(s.world, door, &offset));
    NEAR(offset.z, 32, 0.1f);
    close_stage(&s);
}

static void shapes_volumes_and_platforms_act(void) {
    const fwVec3 points[] = {{0, 0, 300}, {64, 0, 300}, {0, 64, 300}, {0, 0, 364}};
    const fwVec3 stops[] = {{0, 0, 0}, {100, 0, 0}}, sheet[] = {{0, 0, 200}, {64, 0, 200}, {0, 64, 200}};
    const uint32_t indices[] = {0, 1, 2};
    fwShape hull = fwMakeHull(points, 4), mesh = fwMakeMesh(sheet, 3, indices, 3);
    fwShape hazard = fwMakeBox(V(700, 0, 0), V(768, 128, 64)),
            push = fwMakeBox(V(400, 0, 0), V(464, 128, 64));
    fwShape deck = fwMakeBox(V(0, 2000, 0), V(16, 2016, 8));
    fwMoverId bobber = 0, train = 0;
    fwBuilder *b = platforms(256);
    mesh.next = &hull;
    OK(fwBuilder_AddShape(b, &mesh, FW_CONTENTS_SOLID));
    OK(fwBuilder_AddHazard(b, &hazard));
    OK(fwBuilder_AddPush(b, &push, V(0, 0, 500)));
    OK(fwBuilder_AddBobbingPlatform(b, &deck, V(0, 0, 10), 4, &bobber));
    OK(fwBuilder_AddTrain(b, &deck, stops, 2, 50, 0, &train));
    OK(fwBuilder_SetGravity(b, 300));
    Stage s = open_stage(b);

    fwHit hit = fwDefaultHit();
    OK(fwLevel_Trace(s.level, V(8, 8, 100), V(8, 8, 300), V(0, 0, 0), FW_BIT(FW_CONTENTS_SOLID), &hit));
    NEAR(hit.fraction, 0.5f, 0.01f);
    OK(fwLevel_Trace(s.level, V(8, 8, 250), V(8, 8, 350), V(1, 1, 10), FW_BIT(FW_CONTENTS_SOLID), &hit));
    NEAR(hit.fraction, 0.4f, 0.01f);
    NO(fwLevel_Trace(s.level, V(8, 8, 100), V(8, 8, 300), V(0, 0, 0), FW_BIT(FW_CONTENTS_LAVA), &hit));

    fwVec3 offset = {0, 0, 0};
    OK(fwWorld_Advance(s.world, 1));
    OK(fwWorld_GetMoverOffset(s.world, train, &offset));
    NEAR(offset.x, 50, 0.1f);
    OK(fwWorld_GetMoverOffset(s.world, bobber, &offset));
    NEAR(offset.z, 10, 0.1f);

    s.body.position = V(200, 64, 500);
    OK(fwPhysics_Step(s.physics, &s.body, &s.intent, s.world, 0.1f));
    NEAR(s.body.velocity.z, -30, 1);
    s.body.position = V(430, 64, 25);
    play(&s, 1);
    EXPECT(s.body.velocity.z > 450);
    s.body.position = V(730, 64, 25);
    play(&s, 1);
    EXPECT(s.body.health <= 0);
    close_stage(&s);
}

static void note_progress(void *context, float share) {
    *(float *)context = share;
}

static void files_are_read_and_written(void) {
    const char obj[] = "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n";
    fwReadDef read = fwDefaultReadDef();
    fwLevel *level;
    fwHit hit = fwDefaultHit();
    read.hasUp = true;
    read.up = FW_UP_Z;
    read.scale = 64;
    OK(fwLevel_FromBytes(obj, strlen(obj), &read, &level));
    OK(fwLevel_Trace(level, V(200, 200, 9), V(200, 200, -9), V(0, 0, 0), FW_BIT(FW_CONTENTS_SOLID), &hit));

    fwProfile *profile;
    fwNav *nav, *loaded;
    fwCompileDef def = fwDefaultCompileDef();
    float share = 0;
    def.threads = 1;
    def.progress = note_progress;
    def.context = &share;
    OK(fwProfile_FromToml("run_speed = 123", &profile));
    OK(fwNav_Compile(level, profile, &def, &nav));
    EXPECT(share > 0);
    fwProfile_Destroy(profile);
    fwLevel_Destroy(level);

    fwBytes bytes;
    OK(fwNav_Save(nav, "test.nav"));
    fwNav_Destroy(nav);
    OK(fwNav_Open("test.nav", &nav));
    remove("test.nav");
    OK(fwNav_ToBytes(nav, &bytes));
    fwNav_Destroy(nav);
    REFUSED(fwNav_FromBytes(bytes.data, bytes.count / 2, NULL, &loaded), "truncated");
    OK(fwNav_FromBytes(bytes.data, bytes.count, NULL, &loaded));
    fwBytes_Free(&bytes);
    fwBytes_Free(&bytes);
    fwProfileDef values = fwDefaultProfileDef();
    OK(fwNav_CreateProfile(loaded, &profile));
    OK(fwProfile_GetDef(profile, &values));
    NEAR(values.runSpeed, 123, 0);
    OK(fwNav_CreateLevel(loaded, &level));
    fwNav_Destroy(loaded);
    OK(fwLevel_Trace(level, V(200, 200, 9), V(200, 200, -9), V(0, 0, 0), FW_BIT(FW_CONTENTS_SOLID), &hit));
    fwProfile_Destroy(profile);
    fwLevel_Destroy(level);

    EXPECT(fwLevel_Open("missing.obj", NULL, &level) == FW_ERROR_IO && strstr(fwGetMessage(), "missing.obj"));
    EXPECT(level == NULL);
}

static void adopt(Stage *s, fwEdit *edit) {
    fwNav *old = s->nav;
    fwLevel_Destroy(s->level);
    OK(fwEdit_Build(edit, &s->level));
    OK(fwNav_Recompile(old, s->level, NULL, &s->nav));
    fwNav_Destroy(old);
    fwPhysics_Destroy(s->physics);
    OK(fwPhysics_Create(s->level, s->profile, &s->physics));
    OK(fwRouter_SetNav(s->router, s->nav));
    OK(fwWorld_SetLevel(s->world, s->level));
}

static void an_edit_bridges_a_gap(void) {
    Stage s = open_stage(platforms(640));
    fwShape bridge = fwMakeBox(V(256, 500, -16), V(640, 628, 0));
    fwEdit *edit;
    fwSolidId added = 0, found = 1;
    OK(fwEdit_Create(s.level, &edit));
    OK(fwEdit_Add(edit, &bridge, FW_CONTENTS_SOLID, 0, &added));
    OK(fwEdit_MoveBy(edit, added, V(0, -500, 0)));
    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, V(240, 64, 24)));
    play(&s, 5);
    adopt(&s, edit);
    EXPECT(play(&s, 300).status == FW_STATUS_DONE && s.body.position.x > 220);
    OK(fwAgent_MoveTo(s.agent, s.router, s.world, &s.body, far));
    EXPECT(play(&s, 300).status == FW_STATUS_DONE && s.body.position.x > 690);

    OK(fwLevel_FindSolid(s.level, V(400, 9, -9), V(409, 19, 9), FW_BIT(FW_CONTENTS_SOLID), 0, &found));
    EXPECT(found == added);
    OK(fwEdit_Remove(edit, found));
    adopt(&s, edit);
    EXPECT(why_not(&s, V(64, 64, 24), FW_TRAVEL_ALL).reason == FW_REASON_GAP_TOO_WIDE);
    fwLevel *level;
    OK(fwEdit_Remove(edit, found));
    REFUSED(fwEdit_Build(edit, &level), "removed");
    fwEdit_Destroy(edit);
    close_stage(&s);
}

void test_levels(void) {
    each_part_gives_its_link();
    a_door_opens_for_its_key();
    shapes_volumes_and_platforms_act();
    files_are_read_and_written();
    an_edit_bridges_a_gap();
}
