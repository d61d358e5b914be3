// The three Detour queries that are timed.
#pragma once

#include "vector.h"

#include <DetourNavMeshQuery.h>

#include <vector>

struct Pair {
    RecastPoint start, goal;
};

struct Location {
    dtPolyRef polygon = 0; // 0 off the navmesh
    RecastPoint point{};
};

class Queries {
public:
    explicit Queries(const dtNavMesh &navmesh);

    Location locate(const RecastPoint &point) const;
    // Finds the path and its corners. False unless it reaches the goal.
    bool route(const Location &start, const Location &goal);
    void walk_line(const Location &start, const Location &goal);

    RecastPoint drop_onto(dtPolyRef polygon, const RecastPoint &point) const;

private:
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> path;
    std::vector<float> corners;
};

// Nanoseconds a query: the median over the runs of the mean over the pairs.
struct QueryTimes {
    double locate, path, walk_line;
    std::vector<double> each_path; // each pair's own median
};

QueryTimes time_queries(Queries &queries, const std::vector<Pair> &pairs, int runs);
