#include "queries.h"

#include "support.h"

namespace {

constexpr int MAX_SEARCH_NODES = 16384;
constexpr int MAX_PATH_POLYGONS = 4096;
constexpr float LOCATE_HALF_EXTENTS[3] = {32, 48, 32};

// The median over the runs. A pass that is not timed warms the caches.
template <class Ask>
double mean_nanoseconds(size_t count, int runs, const Ask &ask) {
    auto ask_all = [&] {
        for (size_t index = 0; index < count; index++)
            ask(index);
    };
    ask_all();
    std::vector<double> seconds(runs);
    std::generate(seconds.begin(), seconds.end(), [&] { return seconds_to(ask_all); });
    return median(seconds) * 1e9 / double(count);
}

struct Ends {
    Location start, goal;
};

std::vector<Ends> located(const Queries &queries, const std::vector<Pair> &pairs) {
    std::vector<Ends> ends(pairs.size());
    std::transform(pairs.begin(), pairs.end(), ends.begin(), [&](const Pair &pair) {
        return Ends{queries.locate(pair.start), queries.locate(pair.goal)};
    });
    return ends;
}

} // namespace

Queries::Queries(const dtNavMesh &navmesh) : path(MAX_PATH_POLYGONS), corners(3 * MAX_PATH_POLYGONS) {
    require(dtStatusSucceed(query.init(&navmesh, MAX_SEARCH_NODES)), "Detour cannot make a query");
}

Location Queries::locate(const RecastPoint &point) const {
    Location found;
    query.findNearestPoly(point.data(), LOCATE_HALF_EXTENTS, &filter, &found.polygon, found.point.data());
    return found;
}

bool Queries::route(const Location &start, const Location &goal) {
    int length = 0;
    dtStatus status = query.findPath(start.polygon, goal.polygon, start.point.data(), goal.point.data(),
                                     &filter, path.data(), &length, MAX_PATH_POLYGONS);
    // Detour calls a partial path a success too.
    if (dtStatusFailed(status) || path[length - 1] != goal.polygon)
        return false;
    int corner_count = 0;
    return dtStatusSucceed(query.findStraightPath(start.point.data(), goal.point.data(), path.data(), length,
                                                  corners.data(), nullptr, nullptr, &corner_count,
                                                  MAX_PATH_POLYGONS));
}

void Queries::walk_line(const Location &start, const Location &goal) {
    float fraction = 0;
    RecastPoint normal{};
    int length = 0;
    query.raycast(start.polygon, start.point.data(), goal.point.data(), &filter, &fraction, normal.data(),
                  path.data(), &length, MAX_PATH_POLYGONS);
}

RecastPoint Queries::drop_onto(dtPolyRef polygon, const RecastPoint &point) const {
    RecastPoint dropped{};
    query.closestPointOnPoly(polygon, point.data(), dropped.data(), nullptr);
    return dropped;
}

LookupTimes time_lookups(Queries &queries, const std::vector<Pair> &pairs, int runs) {
    std::vector<Ends> ends = located(queries, pairs);
    auto locate = [&](size_t index) { queries.locate(pairs[index].start); };
    auto walk_line = [&](size_t index) { queries.walk_line(ends[index].start, ends[index].goal); };
    return {mean_nanoseconds(pairs.size(), runs, locate), mean_nanoseconds(pairs.size(), runs, walk_line)};
}

PathTimes time_paths(Queries &queries, const std::vector<Pair> &pairs, int runs) {
    std::vector<Ends> ends = located(queries, pairs);
    auto route = [&](size_t index) {
        require(queries.route(ends[index].start, ends[index].goal), "Detour cannot route one of the pairs");
    };
    PathTimes times{mean_nanoseconds(pairs.size(), runs, route), std::vector<double>(pairs.size())};

    // A run visits every pair, so that no path is timed straight after itself with warm caches.
    double clock_cost = mean_nanoseconds(pairs.size(), runs, [](size_t) { cpu_seconds(); });
    std::vector<std::vector<double>> samples(pairs.size());
    for (int run = 0; run < runs; run++)
        for (size_t index = 0; index < pairs.size(); index++)
            samples[index].push_back(std::max(0.0, seconds_to([&] { route(index); }) * 1e9 - clock_cost));
    std::transform(samples.begin(), samples.end(), times.each.begin(), median);
    return times;
}
