// The real game module: loading it, stepping it, and controlling its one player.
#pragma once

#include "engine.h"

enum { DEATH_CAUSE_BYTES = 32 };

typedef struct {
    char map[64];
    int now_ms;
    int frame_ms;
    int entity_count;
    Player *player;      // client 0, the only one
    UserCommand command; // the player's latest input, whoever gave it
    char death_cause[DEATH_CAUSE_BYTES];
} Game;

extern Game game;

// Loads the module, and has it make its engine calls through `interceptor`.
void game_load(const char *path, EngineEntry interceptor);
Word game_forward(int call, int first, int second, int third);
void game_locate_entities(char *entities, int count, int entity_bytes, Player *player);
Entity *game_entity(int number);
Entity *game_player_entity(void);
void game_step(void);

// Holds this input in place of the stock bot's, until the next one or until released.
void game_set_input(int forward, int right, int up, float pitch, float yaw, int buttons);
void game_release_input(void);
// The command to run in place of the one that the stock bot proposes.
const UserCommand *game_choose_command(const UserCommand *proposed);

// Puts the player at rest, facing yaw 0, with no input.
void game_place_player(Vec3 position);
// Notes the cause of death if this console line announces one.
void game_read_console(const char *line);
