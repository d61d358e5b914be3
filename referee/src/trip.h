// The rules of one trip.
#pragma once

#include "game.h"
#include "stock_bot.h"
#include "trip_list.h"

typedef enum { OUTCOME_ARRIVED, OUTCOME_NO_ROUTE, OUTCOME_DIED, OUTCOME_TIMEOUT } Outcome;

typedef struct {
    Outcome outcome;
    int elapsed_ms;
    int pickup_ms; // when the game's more generous pickup test first passed; -1 if never
    int damage;
    Vec3 end;
    char death_cause[DEATH_CAUSE_BYTES]; // empty if the player lived
    StockPlan plan;
    StockMoves moves;
} TripResult;

// Plays the trip in a copy of the server: with the agent if one is playing, else with the stock bot.
TripResult trip_play(const Trip *trip);
const char *outcome_name(Outcome outcome);
