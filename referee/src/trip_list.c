#include "trip_list.h"

#include "game.h"
#include "isolate.h"

#include <stdlib.h>
#include <string.h>

enum { SETTLE_LIMIT_MS = 5000 };

static void append(TripList *list, const Trip *trip) {
    if (list->count == MAX_TRIPS)
        fail("a map may have at most %d trips", MAX_TRIPS);
    list->trips[list->count++] = *trip;
}

static Goal goal_of_listed_item(const Level *level, const Item *listed) {
    for (int index = level->item_count - 1; index >= 0; index--) {
        const Item *item = &level->items[index];
        if (distance_squared(item->position, listed->position) < 1 &&
            strcmp(item->class_name, listed->class_name) == 0)
            return item->goal;
    }
    return (Goal){0};
}

void trip_list_read(TripList *list, const Level *level, FILE *file) {
    char line[1024];
    while (fgets(line, sizeof line, file)) {
        char map[64];
        Trip trip = {0};
        Item *item = &trip.item;
        int fields =
            sscanf(line, "%63s %d %f %f %f %f %f %f %47s", map, &trip.id, &trip.start.x, &trip.start.y,
                   &trip.start.z, &item->position.x, &item->position.y, &item->position.z, item->class_name);
        if (fields != 9 || strcmp(map, game.map) != 0)
            continue;
        item->goal = goal_of_listed_item(level, item);
        append(list, &trip);
    }
}

// A standing player keeps a small vertical velocity for ever, so rest is not quite zero.
static bool player_is_at_rest(void) {
    const float rest_speed = 2;
    return game.player->ground_entity != ENTITY_NONE &&
           distance_squared(game.player->velocity, (Vec3){0}) < rest_speed * rest_speed;
}

// Where a player spawned here comes to rest; the spawn itself if it never does.
static void find_resting_place(const void *input, void *result) {
    const Vec3 *spawn = input;
    Vec3 *place = result;
    *place = *spawn;
    game_place_player(*spawn);
    for (int elapsed_ms = 0; elapsed_ms < SETTLE_LIMIT_MS; elapsed_ms += game.frame_ms) {
        game_step();
        if (game.player->health <= 0)
            return;
        if (player_is_at_rest()) {
            *place = game.player->position;
            return;
        }
    }
}

void trip_list_draw(TripList *list, const Level *level, Random *random, int count) {
    int pair_count = level->spawn_count * level->item_count;
    if (pair_count == 0)
        return;

    static Vec3 starts[MAX_ENTITIES];
    for (int index = 0; index < level->spawn_count; index++) {
        run_isolated(find_resting_place, &level->spawns[index], &starts[index], sizeof starts[index]);
        starts[index] = round_as_listed(starts[index]);
    }

    // No pair is drawn twice until all have been drawn.
    int *undrawn = calloc((size_t)pair_count, sizeof *undrawn);
    if (!undrawn)
        fail("out of memory");
    int undrawn_count = 0;
    for (int id = 0; id < count; id++) {
        if (undrawn_count == 0) {
            for (int pair = 0; pair < pair_count; pair++)
                undrawn[pair] = pair;
            undrawn_count = pair_count;
        }
        int slot = random_below(random, undrawn_count);
        int drawn = undrawn[slot];
        undrawn[slot] = undrawn[--undrawn_count];
        Trip trip = {id, starts[drawn / level->item_count], level->items[drawn % level->item_count]};
        append(list, &trip);
    }
    free(undrawn);
}
