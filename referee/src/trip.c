#include "trip.h"

#include "agent.h"
#include "isolate.h"
#include "records.h"

#include <string.h>

enum { HOLD_MS = 1000, TIME_LIMIT_MS = 60000 };

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {
        [OUTCOME_ARRIVED] = "arrived",
        [OUTCOME_NO_ROUTE] = "no_route",
        [OUTCOME_DIED] = "died",
        [OUTCOME_TIMEOUT] = "timeout",
    };
    return names[outcome];
}

// Whether the player's origin, measured from the item's, lies in a box.
static bool player_is_within(Vec3 item, Vec3 low, Vec3 high) {
    Vec3 player = game.player->position;
    Vec3 offset = {player.x - item.x, player.y - item.y, player.z - item.z};
    return offset.x >= low.x && offset.x <= high.x && offset.y >= low.y && offset.y <= high.y &&
           offset.z >= low.z && offset.z <= high.z;
}

static bool game_would_pick_up(Vec3 item) {
    return player_is_within(item, (Vec3){-50, -36, -36}, (Vec3){44, 36, 36});
}

static bool player_touches(Vec3 item) {
    const float item_half_size = 15;
    const float reach = item_half_size + 15; // the player's half-width
    const float feet = 24;
    const float head = game_player_entity()->maxs.z; // lower when crouching
    return player_is_within(item, (Vec3){-reach, -reach, -item_half_size - head},
                            (Vec3){reach, reach, item_half_size + feet});
}

// Lets the bot finish its setup. The hold ends a frame early, so that the trip opens with a think.
static void hold_at(Vec3 start) {
    for (int held_ms = game.frame_ms; held_ms < HOLD_MS; held_ms += game.frame_ms) {
        game_place_player(start);
        game_step();
    }
}

static Outcome run_to_the_end(const Trip *trip, TripResult *result) {
    const Player *player = game.player;
    records_add_frame(trip, 0, player->event_count);
    for (;;) {
        if (player->health <= 0)
            return OUTCOME_DIED;
        if (result->pickup_ms < 0 && game_would_pick_up(trip->item.position))
            result->pickup_ms = result->elapsed_ms;
        if (player_touches(trip->item.position))
            return OUTCOME_ARRIVED;
        if (result->elapsed_ms >= TIME_LIMIT_MS)
            return OUTCOME_TIMEOUT;
        if (agent_is_playing() && !agent_drive(result->elapsed_ms))
            return OUTCOME_TIMEOUT;

        int health_before = player->health;
        int events_before = player->event_count;
        game_step();
        result->elapsed_ms += game.frame_ms;
        int health_lost = health_before - game.player->health;
        if (health_lost > 1) // health above the maximum wears off a point at a time
            result->damage += health_lost;
        records_add_frame(trip, result->elapsed_ms, events_before);
    }
}

static void play(const void *input, void *output) {
    const Trip *trip = input;
    TripResult *result = output;
    hold_at(trip->start);
    result->plan = stock_bot_plan(&trip->item);
    result->pickup_ms = -1;
    if (agent_is_playing())
        agent_begin_trip(trip);
    else
        stock_bot_pursue(&result->plan.goal, game.now_ms + TIME_LIMIT_MS / 2);

    result->outcome = run_to_the_end(trip, result);
    result->end = game.player->position;
    result->moves = stock_bot_moves();
    if (result->outcome == OUTCOME_DIED)
        memcpy(result->death_cause, game.death_cause, sizeof result->death_cause);

    if (agent_is_playing()) {
        agent_end_trip(outcome_name(result->outcome), result->elapsed_ms);
    } else if (result->outcome != OUTCOME_ARRIVED && result->plan.predicted_centiseconds == 0) {
        // The stock bot sets off even without a route, and is credited if it gets there.
        result->outcome = OUTCOME_NO_ROUTE;
        result->elapsed_ms = 0;
    }
}

TripResult trip_play(const Trip *trip) {
    TripResult result = {0};
    run_isolated(play, trip, &result, sizeof result);
    return result;
}
