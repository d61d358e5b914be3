#include "engine.h"

#include "support.h"

#include <string.h>

// The engine always reads CALL_WORDS words, so the rest are padded with zeros.
#define CALL(...) engine_forward((const Word[CALL_WORDS]){__VA_ARGS__})

static EngineEntry engine;

void engine_connect(EngineEntry entry) {
    engine = entry;
}

Word engine_forward(const Word call[CALL_WORDS]) {
    return engine(call[0], call[1], call[2], call[3], call[4], call[5], call[6], call[7], call[8], call[9],
                  call[10], call[11], call[12], call[13], call[14], call[15]);
}

void engine_get_variable(const char *name, char *value, int capacity) {
    CALL(CALL_GET_VARIABLE, (Word)name, (Word)value, capacity);
}

void engine_set_variable(const char *name, const char *value) {
    CALL(CALL_SET_VARIABLE, (Word)name, (Word)value);
}

void engine_execute(const char *command) {
    const Word at_once = 0;
    CALL(CALL_EXECUTE, at_once, (Word)command);
}

bool engine_command_is(const char *name) {
    char word[64] = "";
    CALL(CALL_COMMAND_WORD, 0, (Word)word, sizeof word);
    return strcmp(word, name) == 0;
}

void engine_read_text(const char *path, char *text, int capacity) {
    const Word for_reading = 0;
    int file = 0;
    int size = (int)CALL(CALL_OPEN_FILE, (Word)path, (Word)&file, for_reading);
    if (size <= 0 || size >= capacity)
        fail("the game's %s is missing or too long", path);
    CALL(CALL_READ_FILE, (Word)text, size, file);
    CALL(CALL_CLOSE_FILE, file);
    text[size] = '\0';
}

void engine_link_entity(Entity *entity) {
    CALL(CALL_LINK_ENTITY, (Word)entity);
}

Trace engine_trace(Vec3 start, Vec3 mins, Vec3 maxs, Vec3 end) {
    const Word ignored_entity = 0; // the player
    Trace trace = {0};
    CALL(CALL_TRACE, (Word)&trace, (Word)&start, (Word)&mins, (Word)&maxs, (Word)&end, ignored_entity,
         CONTENTS_BLOCKING_PLAYER);
    return trace;
}

bool botlib_ready(void) {
    return CALL(CALL_AAS_READY) != 0;
}

int botlib_point_area(Vec3 point) {
    return (int)CALL(CALL_POINT_AREA, (Word)&point);
}

int botlib_reachable_area(Vec3 point) {
    return (int)CALL(CALL_REACHABLE_AREA, (Word)&point, 0);
}

bool botlib_area_info(int area, AreaInfo *info) {
    return CALL(CALL_AREA_INFO, area, (Word)info) != 0;
}

bool botlib_area_has_links(int area) {
    return CALL(CALL_AREA_HAS_LINKS, area) != 0;
}

int botlib_travel_time(int from_area, Vec3 from, int to_area) {
    return (int)CALL(CALL_TRAVEL_TIME, from_area, (Word)&from, to_area, DEFAULT_TRAVEL_FLAGS);
}

void botlib_push_goal(Word goal_stack, const Goal *goal) {
    CALL(CALL_PUSH_GOAL, goal_stack, (Word)goal);
}

int botlib_next_item_goal(int previous, const char *display_name, Goal *goal) {
    return (int)CALL(CALL_NEXT_ITEM_GOAL, previous, (Word)display_name, (Word)goal);
}
