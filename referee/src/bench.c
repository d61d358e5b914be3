#include "bench.h"

#include "game.h"
#include "isolate.h"

#include <stdlib.h>
#include <time.h>

enum { MAX_MOVES = 1 << 16, MAX_AREAS = 1 << 16, MAX_GOALS = 200, QUERIES = 4096, ROUNDS = 15 };

typedef struct {
    int count;
    float nanoseconds[MAX_MOVES];
} MoveTimes;

typedef struct {
    int number;
    Vec3 centre;
} Area;

typedef struct {
    const Area *from;
    const Area *to;
    Vec3 nearby;
} Query;

static const Vec3 player_mins = {-15, -15, -24};
static const Vec3 player_maxs = {15, 15, 32};

static MoveTimes *move_times; // shared, as moves happen in the trips' processes
static Area areas[MAX_AREAS];
static int area_count;
static int goal_count;
static Query queries[QUERIES];

static double cpu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void bench_enable(void) {
    move_times = allocate_shared(sizeof *move_times);
}

void bench_forward_move(const Word call[CALL_WORDS]) {
    if (!move_times || move_times->count == MAX_MOVES) {
        engine_forward(call);
        return;
    }
    double start = cpu_nanoseconds();
    engine_forward(call);
    move_times->nanoseconds[move_times->count++] = (float)(cpu_nanoseconds() - start);
}

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

// Sorts the samples, and prints them less `overhead`.
static void report(const char *name, float *samples, int count, double overhead) {
    if (count <= 0)
        return;
    qsort(samples, (size_t)count, sizeof *samples, compare_floats);
    double sum = 0;
    for (int index = 0; index < count; index++)
        sum += samples[index];
    fprintf(stderr, "FW bench %s %s n %d median_ns %.0f mean_ns %.0f max_ns %.0f\n", game.map, name, count,
            samples[count / 2] - overhead, sum / count - overhead, samples[count - 1] - overhead);
}

// Returns the median cost of reading the clock.
static double time_clock(void) {
    static float samples[QUERIES];
    for (int index = 0; index < QUERIES; index++) {
        double start = cpu_nanoseconds();
        samples[index] = (float)(cpu_nanoseconds() - start);
    }
    report("clock_pair", samples, QUERIES, 0);
    return samples[QUERIES / 2];
}

static void find_linked_areas(void) {
    AreaInfo info = {0};
    for (int number = 1; area_count < MAX_AREAS && botlib_area_info(number, &info); number++)
        if (botlib_area_has_links(number))
            areas[area_count++] = (Area){number, info.centre};
    if (area_count == 0)
        fail("the map has no linked area to time queries on");
    goal_count = area_count < MAX_GOALS ? area_count : MAX_GOALS;
}

// Goals are spread evenly over the areas.
static const Area *goal_area(int goal) {
    return &areas[goal * area_count / goal_count];
}

// Trips ran in other processes, so this one has routed to none of these goals yet.
static void time_new_goals(Random *random, double clock_cost) {
    float samples[MAX_GOALS] = {0};
    int count = 0;
    for (int goal = 0; goal < goal_count; goal++) {
        const Area *from = &areas[random_below(random, area_count)];
        const Area *to = goal_area(goal);
        double start = cpu_nanoseconds();
        int travel_time = botlib_travel_time(from->number, from->centre, to->number);
        double elapsed = cpu_nanoseconds() - start;
        if (travel_time > 1) // 0 is no route, and 1 the same area
            samples[count++] = (float)elapsed;
    }
    report("route_first_query", samples, count > 0, clock_cost);
    report("route_new_goal", samples + 1, count - 1, clock_cost);
}

static float jitter(Random *random, float coordinate) {
    const int reach = 32;
    return coordinate + (float)(random_below(random, 2 * reach + 1) - reach);
}

static void draw_queries(Random *random) {
    for (int index = 0; index < QUERIES; index++) {
        Query *query = &queries[index];
        query->from = &areas[random_below(random, area_count)];
        query->to = goal_area(random_below(random, goal_count));
        query->nearby.x = jitter(random, query->from->centre.x);
        query->nearby.y = jitter(random, query->from->centre.y);
        query->nearby.z = jitter(random, query->from->centre.z);
    }
}

static double time_one_round(void (*ask)(const Query *)) {
    double start = cpu_nanoseconds();
    for (int index = 0; index < QUERIES; index++)
        ask(&queries[index]);
    return (cpu_nanoseconds() - start) / QUERIES;
}

static void time_queries(const char *name, void (*ask)(const Query *)) {
    float samples[ROUNDS];
    time_one_round(ask); // warms the caches
    for (int round = 0; round < ROUNDS; round++)
        samples[round] = (float)time_one_round(ask);
    report(name, samples, ROUNDS, 0);
}

static void ask_nothing(const Query *query) {
    (void)query;
    botlib_ready();
}

static void ask_travel_time(const Query *query) {
    botlib_travel_time(query->from->number, query->from->centre, query->to->number);
}

static void ask_point_area(const Query *query) {
    botlib_point_area(query->from->centre);
}

static void ask_short_trace(const Query *query) {
    engine_trace(query->from->centre, player_mins, player_maxs, query->nearby);
}

static void ask_long_trace(const Query *query) {
    engine_trace(query->from->centre, player_mins, player_maxs, query->to->centre);
}

// For whoever times another library on the same queries, and checks that it does the same work.
static void log_queries(void) {
    for (int index = 0; index < QUERIES; index++) {
        const Query *query = &queries[index];
        const Vec3 from = query->from->centre;
        const Vec3 ends[] = {query->nearby, query->to->centre};
        fprintf(stderr, "FW query %.9g %.9g %.9g", from.x, from.y, from.z);
        for (int end = 0; end < 2; end++)
            fprintf(stderr, " %.9g %.9g %.9g %.9g", ends[end].x, ends[end].y, ends[end].z,
                    engine_trace(from, player_mins, player_maxs, ends[end]).fraction);
        fprintf(stderr, "\n");
    }
}

void bench_report(Random *random) {
    if (!move_times)
        return;
    find_linked_areas();
    double clock_cost = time_clock();
    report("BotMoveToGoal", move_times->nanoseconds, move_times->count, clock_cost);
    time_new_goals(random, clock_cost);
    draw_queries(random);
    time_queries("empty_syscall", ask_nothing);
    time_queries("route_warm", ask_travel_time);
    time_queries("point_area", ask_point_area);
    time_queries("box_trace_short", ask_short_trace);
    time_queries("box_trace_long", ask_long_trace);
    log_queries();
}
