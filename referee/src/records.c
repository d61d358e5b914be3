#include "records.h"

static FILE *results;
static FILE *details;
static FILE *frames;

static FILE *open_table(const char *setting_name, const char *header) {
    FILE *table = open_setting(setting_name, "w");
    if (table)
        fprintf(table, "map\ttrip\t%s\n", header);
    return table;
}

void records_open(void) {
    results = open_table("FW_OUT", "start_x\tstart_y\tstart_z\tgoal_x\tgoal_y\tgoal_z\tgoal_class\t"
                                   "stock_route\tstock_predicted_s\toutcome\tseconds");
    details = open_table("FW_DETAIL", "death\tlast_travel\tlate_travel\ttravel_mask\tthinks\tfailed\t"
                                      "blocked\tdamage\tpickup_ms\tbotlib_item\tfallback_goal\t"
                                      "end_x\tend_y\tend_z");
    frames = open_table("FW_TRACE", "ms\tforward\tright\tup\tbuttons\tpitch\tyaw\tx\ty\tz\tvx\tvy\tvz\t"
                                    "ground\tpm_flags\tpm_time\twaterlevel\tnormal_z\tgravity\tevents");
}

static void write_vector(FILE *table, Vec3 vector, int decimals) {
    fprintf(table, "\t%.*f\t%.*f\t%.*f", decimals, vector.x, decimals, vector.y, decimals, vector.z);
}

static void write_result(const Trip *trip, const TripResult *result) {
    int predicted = result->plan.predicted_centiseconds;
    fprintf(results, "%s\t%d", game.map, trip->id);
    write_vector(results, trip->start, 3);
    write_vector(results, trip->item.position, 3);
    fprintf(results, "\t%s\t%d\t%.2f", trip->item.class_name, predicted > 0, predicted / 100.0);
    fprintf(results, "\t%s\t%.2f\n", outcome_name(result->outcome), result->elapsed_ms / 1000.0);
}

static void write_detail(const Trip *trip, const TripResult *result) {
    const StockMoves *moves = &result->moves;
    fprintf(details, "%s\t%d\t%s", game.map, trip->id, result->death_cause[0] ? result->death_cause : "-");
    fprintf(details, "\t%d\t%d\t%u", moves->last_kind, stock_bot_commonest_late_kind(moves),
            moves->kinds_used);
    fprintf(details, "\t%d\t%d\t%d", moves->thinks, moves->failed, moves->blocked);
    fprintf(details, "\t%d\t%d", result->damage, result->pickup_ms);
    fprintf(details, "\t%d\t%d", trip->item.goal.area > 0, result->plan.is_fallback);
    write_vector(details, result->end, 0);
    fputc('\n', details);
}

void records_add_trip(const Trip *trip, const TripResult *result) {
    if (results)
        write_result(trip, result);
    if (details)
        write_detail(trip, result);
}

static double commanded_degrees(int axis) {
    return (short)(game.command.angles[axis] + game.player->angle_offsets[axis]) * (360.0 / 65536);
}

// 0 in the air.
static float floor_normal_z(void) {
    const Entity *body = game_player_entity();
    Vec3 position = game.player->position;
    Vec3 below = {position.x, position.y, position.z - 0.25F};
    Trace trace = engine_trace(position, body->mins, body->maxs, below);
    return trace.fraction < 1 ? trace.normal.z : 0;
}

// A bit for each event number that fits, which covers those of movement.
static int events_since(int events_before) {
    int mask = 0;
    for (int index = events_before; index < game.player->event_count; index++) {
        int event = game.player->recent_events[index & 1];
        if (event < 31)
            mask |= 1 << event;
    }
    return mask;
}

void records_add_frame(const Trip *trip, int elapsed_ms, int events_before) {
    if (!frames)
        return;
    const UserCommand *command = &game.command;
    const Player *player = game.player;
    fprintf(frames, "%s\t%d\t%d", game.map, trip->id, elapsed_ms);
    fprintf(frames, "\t%d\t%d\t%d\t%d", command->forward, command->right, command->up, command->buttons);
    fprintf(frames, "\t%.9g\t%.9g", commanded_degrees(0), commanded_degrees(1));
    fprintf(frames, "\t%.9g\t%.9g\t%.9g", player->position.x, player->position.y, player->position.z);
    fprintf(frames, "\t%.9g\t%.9g\t%.9g", player->velocity.x, player->velocity.y, player->velocity.z);
    fprintf(frames, "\t%d\t%d\t%d", player->ground_entity, player->flags, player->timer_ms);
    fprintf(frames, "\t%d\t%.4f", game_player_entity()->water_level, floor_normal_z());
    fprintf(frames, "\t%d\t%d\n", player->gravity, events_since(events_before));
}
