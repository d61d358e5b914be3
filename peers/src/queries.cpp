#include "queries.h"

#include "support.h"

namespace {

constexpr int MAX_SEARCH_NODES = 16384;
constexpr int MAX_PATH_POLYGONS = 4096;
constexpr float LOCATE_HALF_EXTENTS[3] = {32, 48, 32};

template <class Work>
double median_nanoseconds(int runs, const Work &work) {
    std::vector<double> seconds(runs);
    std::generate(seconds.begin(), seconds.end(), [&] { return seconds_to(work); });
    return median(seconds) * 1e9;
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

QueryTimes time_queries(Queries &queries, const std::vector<Pair> &pairs, int runs) {
    std::vector<Location> starts;
    std::vector<Location> goals;
    for (const Pair &pair : pairs) {
        starts.push_back(queries.locate(pair.start));
        goals.push_back(queries.locate(pair.goal));
        require(queries.route(starts.back(), goals.back()), "Detour cannot route one of the pairs");
    }

    auto mean_over_pairs = [&](const auto &ask) {
        auto ask_all = [&] {
            for (size_t index = 0; index < pairs.size(); index++)
                ask(index);
        };
        return median_nanoseconds(runs, ask_all) / double(pairs.size());
    };
    auto route = [&](size_t index) { queries.route(starts[index], goals[index]); };
    QueryTimes times{};
    times.locate = mean_over_pairs([&](size_t index) { queries.locate(pairs[index].start); });
    times.path = mean_over_pairs(route);
    times.walk_line = mean_over_pairs([&](size_t index) { queries.walk_line(starts[index], goals[index]); });

    // A run visits every pair, so that no path is timed straight after itself with warm caches.
    double clock_cost = mean_over_pairs([](size_t) { cpu_seconds(); });
    std::vector<std::vector<double>> samples(pairs.size());
    for (int run = 0; run < runs; run++)
        for (size_t index = 0; index < pairs.size(); index++)
            samples[index].push_back(std::max(0.0, seconds_to([&] { route(index); }) * 1e9 - clock_cost));
    times.each_path.resize(pairs.size());
    std::transform(samples.begin(), samples.end(), times.each_path.begin(), median);
    return times;
}
