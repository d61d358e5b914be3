// The module that the engine loads as its game. It loads the real one, forwards calls both ways,
// and plays the level's trips on the console command `fw_run`.
#include "agent.h"
#include "bench.h"
#include "records.h"

#include <stdarg.h>
#include <stdlib.h>

#define EXPORTED __attribute__((visibility("default")))

enum { WARM_UP_MS = 1000, GAME_RANDOM_SEED = 1 };

static bool console_is_muted;

static Word intercept_engine_call(Word number, ...) {
    Word call[CALL_WORDS] = {number};
    va_list arguments;
    va_start(arguments, number);
    for (int index = 1; index < CALL_WORDS; index++)
        call[index] = va_arg(arguments, Word);
    va_end(arguments);

    switch ((int)number) {
    case CALL_LOCATE_ENTITIES:
        game_locate_entities((char *)call[1], (int)call[2], (int)call[3], (Player *)call[4]);
        break;
    case CALL_PRINT:
        game_read_console((const char *)call[1]);
        if (console_is_muted)
            return 0;
        break;
    case CALL_USER_COMMAND:
        call[2] = (Word)game_choose_command((const UserCommand *)call[2]);
        break;
    case CALL_CHOOSE_FAR_ITEM:
        return stock_bot_choose_goal(call[1]);
    case CALL_CHOOSE_NEAR_ITEM: // nothing may draw the bot away from its goal
    case CALL_ITEM_MISSING:
    case CALL_NEXT_CAMP_SPOT:
        return 0;
    case CALL_MOVE_TO_GOAL:
        bench_forward_move(call);
        stock_bot_note_move((const MoveResult *)call[1]);
        return 0;
    default:
        break;
    }
    return engine_forward(call);
}

// Puts on record the variables that the results depend on, and that networking is off.
static void log_variables(void) {
    static const char *const names[] = {"net_enabled", "dedicated",   "g_gametype",
                                        "pmove_fixed", "pmove_float", "g_speed",
                                        "g_gravity",   "dmflags",     "bot_thinktime"};
    fprintf(stderr, "FW cvars %s frame_ms=%d", game.map, game.frame_ms);
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char value[64];
        engine_get_variable(names[index], value, sizeof value);
        fprintf(stderr, " %s=%s", names[index], value);
    }
    fputc('\n', stderr);
}

static void prepare_level(Level *level) {
    engine_get_variable("mapname", game.map, sizeof game.map);
    engine_set_variable("bot_thinktime", "100");
    game.frame_ms = positive_setting("FW_FRAME_MS");
    level_find_spawns_and_items(level);
    // Meanwhile the bot library links its items, and doors get their triggers.
    for (int elapsed_ms = 0; elapsed_ms < WARM_UP_MS; elapsed_ms += game.frame_ms)
        game_step();
    if (!botlib_ready())
        fail("the map has no usable .aas file");
    level_match_goals(level);
    console_is_muted = true;
    stock_bot_join();
    log_variables();
}

static void play_level(void) {
    static Level level;
    static TripList list;
    prepare_level(&level);

    const char *seed = setting("FW_SEED");
    Random random = random_for_map(seed ? strtoull(seed, NULL, 10) : 1, game.map);
    FILE *listed = open_setting("FW_REPLAY", "r");
    if (listed) {
        trip_list_read(&list, &level, listed);
        fclose(listed);
    } else {
        trip_list_draw(&list, &level, &random, positive_setting("FW_COUNT"));
    }

    records_open();
    if (setting("FW_BENCH"))
        bench_enable();
    if (setting("FW_AGENT"))
        agent_start(setting("FW_AGENT"));
    for (int index = 0; index < list.count; index++) {
        TripResult result = trip_play(&list.trips[index]);
        records_add_trip(&list.trips[index], &result);
    }
    if (agent_is_playing())
        agent_stop();
    bench_report(&random);
    if (fflush(NULL) != 0)
        fail("cannot write the results");
    fprintf(stderr, "FW done %s\n", game.map);
}

EXPORTED void dllEntry(EngineEntry engine) {
    engine_connect(engine);
    game_load(required_setting("FW_GAME"), intercept_engine_call);
}

// No call to the game has more than three arguments.
EXPORTED Word vmMain(int call, int first, int second, int third) {
    if (call == GAME_CONSOLE_COMMAND && engine_command_is("fw_run")) {
        play_level();
        return true;
    }
    if (call == GAME_INIT)
        second = GAME_RANDOM_SEED; // in place of the wall clock
    if (call == GAME_RUN_FRAME)
        game.now_ms = first;
    return game_forward(call, first, second, third);
}
