// The game's own bot. Its whole AI runs; only its choice of goal is replaced.
#pragma once

#include "level.h"

#include <stdbool.h>

typedef struct {
    Goal goal;
    int predicted_centiseconds; // 0 if the bot library has no route
    bool is_fallback;           // only the area at the item had a route, not the library's goal for it
} StockPlan;

// How the bot moved, to explain its failures. Kinds are the bot library's travel types.
typedef struct {
    int thinks;
    int failed;
    int blocked;
    int last_kind;
    unsigned kinds_used; // a bit a kind
    int late_thinks_by_kind[TRAVEL_KINDS];
} StockMoves;

void stock_bot_join(void);
// Plans from where the player is now.
StockPlan stock_bot_plan(const Item *item);
// Hands the player to the bot. Moves after `late_from_ms`, on the game's clock, count as late.
void stock_bot_pursue(const Goal *goal, int late_from_ms);
// Answers the AI's request for a long-term goal.
bool stock_bot_choose_goal(Word goal_stack);

void stock_bot_note_move(const MoveResult *move);
StockMoves stock_bot_moves(void);
int stock_bot_commonest_late_kind(const StockMoves *moves);
