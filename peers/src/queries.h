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

// Times are nanoseconds a query: the median over the runs of the mean over the pairs.
struct LookupTimes {
    double locate, walk_line;
};

struct PathTimes {
    double mean;
    std::vector<double> each; // each pair's own median
};

LookupTimes time_lookups(Queries &queries, const std::vector<Pair> &pairs, int runs);
PathTimes time_paths(Queries &queries, const std::vector<Pair> &pairs, int runs);
