#include "game.h"

#include "support.h"

#include <dlfcn.h>
#include <string.h>

Game game;

static Word (*game_entry)(int call, ...);
static char *entity_array;
static bool input_is_held;

void game_load(const char *path, EngineEntry interceptor) {
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!module)
        fail("%s", dlerror());
    void (*connect)(EngineEntry) = dlsym(module, "dllEntry");
    game_entry = dlsym(module, "vmMain");
    if (!connect || !game_entry)
        fail("%s is not a game module", path);
    connect(interceptor);
}

Word game_forward(int call, int first, int second, int third) {
    return game_entry(call, first, second, third, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

void game_locate_entities(char *entities, int count, int entity_bytes, Player *player) {
    if (entity_bytes != ENTITY_BYTES)
        fail("the game module is not OpenArena 0.8.8 for x86-64");
    entity_array = entities;
    game.entity_count = count;
    game.player = player;
}

Entity *game_entity(int number) {
    void *entity = entity_array + (size_t)number * ENTITY_BYTES;
    return entity;
}

Entity *game_player_entity(void) {
    return game_entity(0);
}

void game_step(void) {
    // Haste, flight and the battle suit would change the physics.
    memset(game.player->powerups, 0, sizeof game.player->powerups);
    // The same two calls, in the same order, as a dedicated server's frame.
    game_forward(GAME_BOT_FRAME, game.now_ms, 0, 0);
    game.now_ms += game.frame_ms;
    game_forward(GAME_RUN_FRAME, game.now_ms, 0, 0);
}

static int to_command_angle(double degrees) {
    return (int)(degrees * 65536 / 360 + (degrees < 0 ? -0.5 : 0.5));
}

void game_set_input(int forward, int right, int up, float pitch, float yaw, int buttons) {
    const int *offsets = game.player->angle_offsets;
    game.command = (UserCommand){
        .angles = {to_command_angle(pitch) - offsets[0], to_command_angle(yaw) - offsets[1], 0},
        .buttons = buttons,
        .weapon = WEAPON_MACHINE_GUN,
        .forward = (signed char)forward,
        .right = (signed char)right,
        .up = (signed char)up,
    };
    input_is_held = true;
}

void game_release_input(void) {
    input_is_held = false;
}

const UserCommand *game_choose_command(const UserCommand *proposed) {
    if (input_is_held) {
        game.command.time_ms = game.now_ms;
        return &game.command;
    }
    game.command = *proposed;
    return proposed;
}

void game_place_player(Vec3 position) {
    Player *player = game.player;
    player->position = position;
    player->velocity = (Vec3){0};
    memset(player->angle_offsets, 0, sizeof player->angle_offsets);
    player->timer_ms = 0;
    player->flags &= ~PLAYER_TIMER_FLAGS;
    game_player_entity()->position = position;
    engine_link_entity(game_player_entity());
    game_set_input(0, 0, 0, 0, 0, 0);
}

void game_read_console(const char *line) {
    const char *cause = strstr(line, " by MOD_");
    if (cause)
        sscanf(cause, " by MOD_%31s", game.death_cause);
}
