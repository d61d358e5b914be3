// The binary interface between ioq3ded and OpenArena 0.8.8's game module on Linux x86-64.
// Only what the referee uses has a name; `skipped` fields keep the offsets right.
#pragma once

#include <stdint.h>

typedef intptr_t Word;

// Calls from the engine to the game.
enum { GAME_INIT = 0, GAME_RUN_FRAME = 8, GAME_CONSOLE_COMMAND = 9, GAME_BOT_FRAME = 10 };

// Calls from the game to the engine and its bot library.
enum {
    CALL_PRINT = 0,
    CALL_SET_VARIABLE = 5,
    CALL_GET_VARIABLE = 7,
    CALL_COMMAND_WORD = 9,
    CALL_OPEN_FILE = 10,
    CALL_READ_FILE = 11,
    CALL_CLOSE_FILE = 13,
    CALL_EXECUTE = 14,
    CALL_LOCATE_ENTITIES = 15,
    CALL_TRACE = 24,
    CALL_LINK_ENTITY = 30,
    CALL_USER_COMMAND = 211,
    CALL_AREA_INFO = 302,
    CALL_AAS_READY = 304,
    CALL_POINT_AREA = 307,
    CALL_AREA_HAS_LINKS = 315,
    CALL_TRAVEL_TIME = 316,
    CALL_PUSH_GOAL = 527,
    CALL_CHOOSE_FAR_ITEM = 535,
    CALL_CHOOSE_NEAR_ITEM = 536,
    CALL_ITEM_MISSING = 538,
    CALL_NEXT_ITEM_GOAL = 539,
    CALL_MOVE_TO_GOAL = 549,
    CALL_REACHABLE_AREA = 553,
    CALL_NEXT_CAMP_SPOT = 567,
};

enum {
    CALL_WORDS = 16, // a call's number and its arguments
    MAX_ENTITIES = 1024,
    ENTITY_BYTES = 952,
    ENTITY_WORLD = 1022,
    ENTITY_NONE = 1023,
    ENTITY_TYPE_ITEM = 2,
    ENTITY_TYPE_MOVER = 4,
    CONTENTS_BLOCKING_PLAYER = 0x2010001,
    PLAYER_TIMER_FLAGS = 32 | 64 | 256, // landing, knockback and water jump
    WEAPON_MACHINE_GUN = 2,
    GOAL_IS_ITEM = 1,
    TRAVEL_KINDS = 32,
    // The bot library's default set: it has bobbing platforms, and lacks rocket jumps and the grapple.
    DEFAULT_TRAVEL_FLAGS = 0x011C0FBE,
};

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    int time_ms;
    int angles[3]; // pitch, yaw and roll, in 65,536ths of a turn
    int buttons;
    unsigned char weapon;
    signed char forward, right, up;
} UserCommand;

typedef struct {
    int skipped_0[3];
    int flags;
    int timer_ms;
    Vec3 position;
    Vec3 velocity;
    int skipped_1;
    int gravity;
    int skipped_2;
    int angle_offsets[3]; // added to a command's angles
    int ground_entity;
    int skipped_3[9];
    int event_count;
    int recent_events[2];
    int skipped_4[8];
    float pitch, yaw;
    int skipped_5[6];
    int health;
    int skipped_6[31];
    int powerups[16];
    int skipped_7[23];
} Player;

// The start of an entity: the whole is ENTITY_BYTES long.
typedef struct {
    int skipped_0;
    int type;
    int skipped_1[38];
    int model;
    int skipped_2[68];
    Vec3 mins, maxs;
    int skipped_3[7];
    Vec3 position;
    int skipped_4[4];
    void *skipped_5;
    int in_use;
    const char *class_name;
    char skipped_6[160];
    const char *target_name;
    char skipped_7[212];
    int water_level;
} Entity;

typedef struct {
    Vec3 position;
    int area;
    Vec3 mins, maxs;
    int entity;
    int number;
    int flags;
    int skipped;
} Goal;

typedef struct {
    int failed;
    int skipped_0;
    int blocked;
    int skipped_1;
    int travel_kind;
    int skipped_2[8];
} MoveResult;

typedef struct {
    int skipped_0[2];
    float fraction;
    Vec3 end;
    Vec3 normal;
    int skipped_1[5];
} Trace;

typedef struct {
    int skipped[10];
    Vec3 centre;
} AreaInfo;

_Static_assert(sizeof(UserCommand) == 24, "UserCommand does not match the engine's");
_Static_assert(sizeof(Player) == 468, "Player does not match the engine's");
_Static_assert(sizeof(Goal) == 56, "Goal does not match the engine's");
_Static_assert(sizeof(Trace) == 56, "Trace does not match the engine's");
