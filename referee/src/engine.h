// Typed calls into the engine and its bot library.
#pragma once

#include "abi.h"

#include <stdbool.h>

typedef Word (*EngineEntry)(Word call, ...);

void engine_connect(EngineEntry entry);
Word engine_forward(const Word call[CALL_WORDS]);

void engine_get_variable(const char *name, char *value, int capacity);
void engine_set_variable(const char *name, const char *value);
void engine_execute(const char *command);
bool engine_command_is(const char *name);
// Reads a file of the game's archives as a string.
void engine_read_text(const char *path, char *text, int capacity);
void engine_link_entity(Entity *entity);
// Sweeps a box through all that blocks the player.
Trace engine_trace(Vec3 start, Vec3 mins, Vec3 maxs, Vec3 end);

// In the bot library, area 0 means none.
bool botlib_ready(void);
int botlib_point_area(Vec3 point);
int botlib_reachable_area(Vec3 point);
bool botlib_area_info(int area, AreaInfo *info);
bool botlib_area_has_links(int area);
// In hundredths of a second; 0 if there is no route.
int botlib_travel_time(int from_area, Vec3 from, int to_area);
void botlib_push_goal(Word goal_stack, const Goal *goal);
// Start with `previous` at -1, and pass each answer back while it is positive.
int botlib_next_item_goal(int previous, const char *display_name, Goal *goal);
