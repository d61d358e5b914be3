// Times Recast and Detour on one level. It reads requests from standard input and answers
// each with a line of JSON; README.md lists them.
#include "navmesh.h"
#include "sample.h"
#include "store.h"
#include "support.h"

#include <cstdio>
#include <fstream>
#include <iostream>

namespace {

template <class Number>
Number read_number() {
    Number number{};
    require(bool(std::cin >> number), "a request lacks a number");
    return number;
}

int read_count() {
    int count = read_number<int>();
    require(count > 0, "a count of runs or pairs must be positive");
    return count;
}

RecastPoint read_point() {
    return to_recast({read_number<float>(), read_number<float>(), read_number<float>()});
}

// Nine digits read back as the same float.
void print_point(const RecastPoint &point) {
    Vector quake = to_quake(point);
    std::printf("[%.9g,%.9g,%.9g]", quake.x, quake.y, quake.z);
}

void print_pair(const Pair &pair) {
    std::printf("[");
    print_point(pair.start);
    std::printf(",");
    print_point(pair.goal);
    std::printf("]");
}

template <class Item, class Print>
void print_list(const std::vector<Item> &items, const Print &print_item) {
    std::printf("[");
    for (size_t index = 0; index < items.size(); index++) {
        if (index > 0)
            std::printf(",");
        print_item(items[index]);
    }
    std::printf("]");
}

std::unique_ptr<dtNavMesh> answer_build(const TriangleSoup &soup, const Body &body) {
    std::unique_ptr<dtNavMesh> navmesh;
    std::vector<double> seconds(read_count());
    std::generate(seconds.begin(), seconds.end(), [&] {
        navmesh.reset(); // freeing the last one is no part of a build
        return seconds_to([&] { navmesh = build_navmesh(soup, body); });
    });
    std::printf(R"({"seconds":%.6f,"polygons":%zu})", median(seconds), all_polygons(*navmesh).size());
    return navmesh;
}

void answer_sample(const dtNavMesh &navmesh, const std::vector<Vector> &spawns) {
    auto seed = read_number<unsigned>();
    int count = read_count();
    print_list(sample_pairs(navmesh, spawns, seed, count), print_pair);
}

std::vector<Pair> read_pairs() {
    std::vector<Pair> pairs(read_count());
    std::generate(pairs.begin(), pairs.end(), [] { return Pair{read_point(), read_point()}; });
    return pairs;
}

std::string read_path() {
    std::string path;
    require(bool(std::getline(std::cin >> std::ws, path)), "a request lacks a path");
    return path;
}

void answer_lookups(const dtNavMesh &navmesh) {
    int runs = read_count();
    Queries queries(navmesh);
    LookupTimes times = time_lookups(queries, read_pairs(), runs);
    std::printf(R"({"locate_ns":%.1f,"walk_line_ns":%.1f})", times.locate, times.walk_line);
}

void answer_paths(const dtNavMesh &navmesh) {
    int runs = read_count();
    Queries queries(navmesh);
    PathTimes times = time_paths(queries, read_pairs(), runs);
    std::printf(R"({"mean_ns":%.1f,"each_ns":)", times.mean);
    print_list(times.each, [](double nanoseconds) { std::printf("%.0f", nanoseconds); });
    std::printf("}");
}

void answer_connected(const dtNavMesh &navmesh) {
    auto seed = read_number<unsigned>();
    int count = read_count();
    print_list(connected_pairs(navmesh, seed, count), print_pair);
}

void serve(const std::vector<Triangle> &triangles, const std::vector<Vector> &spawns, const Body &body) {
    std::unique_ptr<dtNavMesh> navmesh;
    for (std::string request; std::cin >> request;) {
        require(request == "build" || request == "load" || navmesh, "build or load must come first");
        if (request == "build") {
            navmesh = answer_build(to_soup(triangles), body);
        } else if (request == "load") {
            navmesh = load_navmesh(read_path());
            std::printf("null");
        } else if (request == "save") {
            save_navmesh(*navmesh, read_path());
            std::printf("null");
        } else if (request == "lookups") {
            answer_lookups(*navmesh);
        } else if (request == "sample") {
            answer_sample(*navmesh, spawns);
        } else if (request == "connected") {
            answer_connected(*navmesh);
        } else {
            require(request == "paths", "there is no such request");
            answer_paths(*navmesh);
        }
        std::printf("\n");
        std::fflush(stdout);
    }
}

void serve_bsp(const char *path) {
    Bsp bsp = read_bsp(path);
    std::vector<Triangle> triangles = collision_triangles(bsp);
    serve(triangles, spawn_floors(bsp, triangles), Body{});
}

void serve_triangles(const char *path) {
    std::ifstream file(path);
    Body body;
    require(bool(file >> body.height >> body.step), "it must start with the body's height and step");
    std::vector<Triangle> triangles;
    for (Triangle triangle{};; triangles.push_back(triangle)) {
        for (Vector &corner : triangle)
            file >> corner.x >> corner.y >> corner.z;
        if (!file)
            break;
    }
    serve(triangles, {}, body);
}

} // namespace

int main(int argument_count, char **arguments) {
    if (argument_count != 2) {
        std::fprintf(stderr, "usage: recast-peer MAP.bsp | TRIANGLES.txt\n");
        return 2;
    }
    try {
        std::string path = arguments[1];
        bool is_text = path.size() > 4 && path.substr(path.size() - 4) == ".txt";
        (is_text ? serve_triangles : serve_bsp)(arguments[1]);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "recast-peer: %s: %s\n", arguments[1], error.what());
        return 2;
    }
    return 0;
}
