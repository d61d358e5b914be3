#include "stock_bot.h"

#include "game.h"
#include "support.h"

#include <limits.h>

enum { TRAVEL_KIND_INVALID = 1 };

static bool has_goal;
static Goal forced_goal;
static int late_ms = INT_MAX;
static StockMoves moves_so_far;

void stock_bot_join(void) {
    engine_execute("addbot sarge 5 free 0\n");
    if (!game_player_entity()->in_use)
        fail("the bot did not join");
}

static Goal goal_at(Vec3 position) {
    Vec3 above = {position.x, position.y, position.z + 10};
    return (Goal){
        .position = position,
        .area = botlib_reachable_area(above),
        .mins = {-15, -15, -15},
        .maxs = {15, 15, 15},
        .flags = GOAL_IS_ITEM,
    };
}

static int predict(int from_area, const Goal *goal) {
    return from_area && goal->area ? botlib_travel_time(from_area, game.player->position, goal->area) : 0;
}

StockPlan stock_bot_plan(const Item *item) {
    Goal fallback = goal_at(item->position);
    int from_area = botlib_reachable_area(game.player->position);
    StockPlan plan = {.goal = item->goal, .predicted_centiseconds = predict(from_area, &item->goal)};
    if (plan.predicted_centiseconds == 0) {
        plan.predicted_centiseconds = predict(from_area, &fallback);
        plan.is_fallback = plan.predicted_centiseconds > 0;
    }
    if (plan.is_fallback || !item->goal.area)
        plan.goal = fallback;
    return plan;
}

void stock_bot_pursue(const Goal *goal, int late_from_ms) {
    has_goal = true;
    forced_goal = *goal;
    late_ms = late_from_ms;
    game_release_input();
}

bool stock_bot_choose_goal(Word goal_stack) {
    if (has_goal)
        botlib_push_goal(goal_stack, &forced_goal);
    return has_goal;
}

void stock_bot_note_move(const MoveResult *move) {
    int kind = move->travel_kind & (TRAVEL_KINDS - 1); // higher bits hold team flags
    moves_so_far.thinks++;
    moves_so_far.failed += move->failed != 0;
    moves_so_far.blocked += move->blocked != 0;
    if (kind) {
        moves_so_far.last_kind = kind;
        moves_so_far.kinds_used |= 1U << kind;
    }
    if (game.now_ms > late_ms)
        moves_so_far.late_thinks_by_kind[move->failed ? TRAVEL_KIND_INVALID : kind]++;
}

StockMoves stock_bot_moves(void) {
    return moves_so_far;
}

int stock_bot_commonest_late_kind(const StockMoves *moves) {
    int commonest = 0;
    for (int kind = 1; kind < TRAVEL_KINDS; kind++)
        if (moves->late_thinks_by_kind[kind] > moves->late_thinks_by_kind[commonest])
            commonest = kind;
    return commonest;
}
