#include "crowd.h"

#include "support.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>

namespace {

constexpr float FRAME = 1.0f / 60;
constexpr float RADIUS = 15;
constexpr float ARRIVED_WITHIN = 30;

// RecastDemo's defaults, for the Quake III player.
dtCrowdAgentParams player() {
    dtCrowdAgentParams agent{};
    agent.radius = RADIUS;
    agent.height = 56;
    agent.maxSpeed = 320;
    agent.maxAcceleration = 3200;
    agent.collisionQueryRange = RADIUS * 12;
    agent.pathOptimizationRange = RADIUS * 30;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

void use_medium_avoidance(dtCrowd &crowd) {
    dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
    sampling.adaptiveDivs = 5;
    sampling.adaptiveRings = 2;
    sampling.adaptiveDepth = 2;
    sampling.velBias = 0.5f;
    crowd.setObstacleAvoidanceParams(0, &sampling);
}

} // namespace

CrowdOutcome time_crowd(dtNavMesh &navmesh, const CrowdErrands &errands) {
    const int agents = int(errands.starts.size());
    Queries queries(navmesh);
    std::vector<Location> goals(errands.goals.size());
    std::transform(errands.goals.begin(), errands.goals.end(), goals.begin(),
                   [&](const RecastPoint &point) { return queries.locate(point); });

    dtCrowd crowd;
    require(crowd.init(agents, RADIUS, &navmesh), "Detour cannot make a crowd");
    use_medium_avoidance(crowd);
    CrowdOutcome outcome{0, 0, std::vector<int>(agents), {}};
    auto goal_of = [&](int agent) -> const Location & {
        return goals[size_t(outcome.arrivals[agent] * agents + agent) % goals.size()];
    };
    auto send = [&](int agent) {
        require(crowd.requestMoveTarget(agent, goal_of(agent).polygon, goal_of(agent).point.data()),
                "a goal is off the navmesh");
    };
    const dtCrowdAgentParams settings = player();
    for (int agent = 0; agent < agents; agent++) {
        require(crowd.addAgent(errands.starts[agent].data(), &settings) == agent, "Detour refuses an agent");
        send(agent);
    }

    auto play = [&](int frames) {
        for (int frame = 0; frame < frames; frame++) {
            crowd.update(FRAME, nullptr);
            for (int agent = 0; agent < agents; agent++) {
                if (dtVdist(crowd.getAgent(agent)->npos, goal_of(agent).point.data()) < ARRIVED_WITHIN) {
                    outcome.arrivals[agent]++;
                    send(agent);
                }
            }
        }
    };
    play(errands.warm_up_frames);
    std::vector<double> seconds(errands.runs);
    std::generate(seconds.begin(), seconds.end(),
                  [&] { return seconds_to([&] { play(errands.frames_a_run); }); });
    outcome.frame_seconds = median(seconds) / errands.frames_a_run;

    for (int index = 0; index < agents; index++) {
        const dtCrowdAgent &agent = *crowd.getAgent(index);
        outcome.waiting += agent.targetState != DT_CROWDAGENT_TARGET_VALID;
        outcome.ends.push_back({agent.npos[0], agent.npos[1], agent.npos[2]});
    }
    return outcome;
}
