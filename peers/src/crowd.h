// Times DetourCrowd on errands.
#pragma once

#include "queries.h"

struct CrowdErrands {
    std::vector<RecastPoint> starts;
    // Every agent's first goal, then every agent's second, and so on. After the last they start again.
    std::vector<RecastPoint> goals;
    int warm_up_frames, frames_a_run, runs;
};

struct CrowdOutcome {
    double frame_seconds; // the median over the runs of the mean frame
    int waiting;          // agents with no whole path at the end
    std::vector<int> arrivals;
    std::vector<RecastPoint> ends;
};

CrowdOutcome time_crowd(dtNavMesh &navmesh, const CrowdErrands &errands);
