// The spawn points and items of the running level.
#pragma once

#include "abi.h"

typedef struct {
    Vec3 position;
    char class_name[48];
    Goal goal; // the bot library's goal for the item; zeros if it has none
} Item;

typedef struct {
    Vec3 spawns[MAX_ENTITIES];
    int spawn_count;
    Item items[MAX_ENTITIES];
    int item_count;
} Level;

void level_find_spawns_and_items(Level *level);
// Call once the bot library has had some frames to link its items.
void level_match_goals(Level *level);
