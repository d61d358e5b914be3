#include "level.h"

#include "game.h"
#include "support.h"

#include <string.h>

enum {
    SPAWN_LIFT = 9, // the game spawns a player this far above the spawn point
    MAX_GOAL_DISTANCE = 48,
};

// A named item is hidden until a script gives it, and flags do not appear in a free-for-all.
static bool is_visible_item(const Entity *entity) {
    return entity->type == ENTITY_TYPE_ITEM && !entity->target_name &&
           strncmp(entity->class_name, "team_", strlen("team_")) != 0;
}

void level_find_spawns_and_items(Level *level) {
    for (int number = 0; number < game.entity_count; number++) {
        const Entity *entity = game_entity(number);
        if (!entity->in_use || !entity->class_name)
            continue;
        if (strcmp(entity->class_name, "info_player_deathmatch") == 0) {
            Vec3 spawn = entity->position;
            spawn.z += SPAWN_LIFT;
            level->spawns[level->spawn_count++] = spawn;
        } else if (is_visible_item(entity)) {
            Item *item = &level->items[level->item_count++];
            item->position = round_as_listed(entity->position);
            snprintf(item->class_name, sizeof item->class_name, "%s", entity->class_name);
        }
    }
}

// Each item keeps the nearest goal of its class.
static void offer_goal(Level *level, const char *class_name, const Goal *goal) {
    for (int index = 0; index < level->item_count; index++) {
        Item *item = &level->items[index];
        float nearest = item->goal.number ? distance_squared(item->goal.position, item->position)
                                          : MAX_GOAL_DISTANCE * MAX_GOAL_DISTANCE;
        if (strcmp(item->class_name, class_name) == 0 &&
            distance_squared(goal->position, item->position) < nearest)
            item->goal = *goal;
    }
}

void level_match_goals(Level *level) {
    // The bot library looks items up by the display names in its own configuration.
    static char config[1 << 16];
    engine_read_text("botfiles/items.c", config, sizeof config);
    for (const char *entry = strstr(config, "iteminfo"); entry; entry = strstr(entry + 1, "iteminfo")) {
        char class_name[48];
        char display_name[80];
        if (sscanf(entry, "iteminfo \"%47[^\"]\" { name \"%79[^\"]", class_name, display_name) != 2)
            continue;
        Goal goal = {0};
        int cursor = -1;
        while ((cursor = botlib_next_item_goal(cursor, display_name, &goal)) > 0)
            offer_goal(level, class_name, &goal);
    }
}
