#include "level.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace {

constexpr int CONTENTS_SOLID = 0x1;
constexpr int CONTENTS_PLAYER_CLIP = 0x10000;
constexpr int FACE_IS_PATCH = 2;
constexpr int PATCH_STEPS = 4; // quads along each side of a block of 3x3 control points
constexpr double WORLD_RADIUS = 262144;
constexpr double PLANE_THICKNESS = 0.01;

using Polygon = std::vector<Vector>;
using Triangles = std::vector<Triangle>;

bool blocks_player(const Bsp &bsp, int shader) {
    return (bsp.shaders.at(shader).contents & (CONTENTS_SOLID | CONTENTS_PLAYER_CLIP)) != 0;
}

void add_unless_degenerate(Triangles &triangles, const Vector &a, const Vector &b, const Vector &c) {
    Vector normal = cross(b - a, c - a);
    if (dot(normal, normal) > 0.01)
        triangles.push_back({a, b, c});
}

Polygon huge_square_on(const Plane &plane) {
    Vector normal = plane.normal;
    Vector centre = normal * (plane.distance / dot(normal, normal));
    Vector across = cross(std::fabs(normal.z) < 0.9 ? Vector{0, 0, 1} : Vector{1, 0, 0}, normal);
    across = across * (WORLD_RADIUS / std::sqrt(dot(across, across)));
    Vector along = cross(normal, across);
    return {centre - across - along, centre + across - along, centre + across + along,
            centre - across + along};
}

Polygon part_behind(const Polygon &polygon, const Plane &plane) {
    Polygon kept;
    for (size_t corner = 0; corner < polygon.size(); corner++) {
        Vector from = polygon[corner];
        Vector to = polygon[(corner + 1) % polygon.size()];
        double from_height = dot(from, plane.normal) - plane.distance;
        double to_height = dot(to, plane.normal) - plane.distance;
        if (from_height <= PLANE_THICKNESS)
            kept.push_back(from);
        auto [lower, higher] = std::minmax(from_height, to_height);
        if (lower < -PLANE_THICKNESS && higher > PLANE_THICKNESS)
            kept.push_back(from + (to - from) * (from_height / (from_height - to_height)));
    }
    return kept;
}

void add_brush(Triangles &triangles, const Bsp &bsp, const Brush &brush, const Vector &shift) {
    auto plane_of = [&](int side) { return bsp.planes.at(bsp.sides.at(brush.first_side + side).plane); };
    for (int side = 0; side < brush.side_count; side++) {
        Polygon face = huge_square_on(plane_of(side));
        for (int other = 0; other < brush.side_count; other++)
            if (other != side)
                face = part_behind(face, plane_of(other));
        for (size_t corner = 2; corner < face.size(); corner++)
            add_unless_degenerate(triangles, face[0] + shift, face[corner - 1] + shift, face[corner] + shift);
    }
}

std::array<double, 3> bezier_weights(int step) {
    double share = double(step) / PATCH_STEPS;
    return {(1 - share) * (1 - share), 2 * share * (1 - share), share * share};
}

// One block of 3x3 control points, whose first is the vertex `first`.
void add_patch_block(Triangles &triangles, const Bsp &bsp, int first, int width, const Vector &shift) {
    auto control = [&](int column, int row) { return bsp.vertices.at(first + row * width + column); };
    auto point_at = [&](int across, int down) {
        auto column_weights = bezier_weights(across);
        auto row_weights = bezier_weights(down);
        Vector point = shift;
        for (int column = 0; column < 3; column++)
            for (int row = 0; row < 3; row++)
                point = point + control(column, row).position * (column_weights[column] * row_weights[row]);
        return point;
    };
    Vector outward = control(1, 1).normal;
    for (int across = 0; across < PATCH_STEPS; across++) {
        for (int down = 0; down < PATCH_STEPS; down++) {
            std::array<Vector, 4> quad{point_at(across, down), point_at(across + 1, down),
                                       point_at(across + 1, down + 1), point_at(across, down + 1)};
            if (dot(cross(quad[2] - quad[0], quad[3] - quad[1]), outward) < 0)
                std::swap(quad[1], quad[3]);
            add_unless_degenerate(triangles, quad[0], quad[1], quad[2]);
            add_unless_degenerate(triangles, quad[0], quad[2], quad[3]);
        }
    }
}

void add_patch(Triangles &triangles, const Bsp &bsp, const Face &patch, const Vector &shift) {
    int width = patch.patch_width;
    for (int row = 0; row + 2 < patch.patch_height; row += 2)
        for (int column = 0; column + 2 < width; column += 2)
            add_patch_block(triangles, bsp, patch.first_vertex + row * width + column, width, shift);
}

void add_model(Triangles &triangles, const Bsp &bsp, const Model &model, const Vector &shift) {
    for (int index = 0; index < model.brush_count; index++) {
        const Brush &brush = bsp.brushes.at(model.first_brush + index);
        if (blocks_player(bsp, brush.shader))
            add_brush(triangles, bsp, brush, shift);
    }
    for (int index = 0; index < model.face_count; index++) {
        const Face &face = bsp.faces.at(model.first_face + index);
        if (face.type == FACE_IS_PATCH && blocks_player(bsp, face.shader))
            add_patch(triangles, bsp, face, shift);
    }
}

// The height at which a vertical line through the point meets the triangle, if that faces up.
std::optional<double> floor_height(const Triangle &triangle, const Vector &point) {
    const auto &[a, b, c] = triangle;
    Vector normal = cross(b - a, c - a);
    if (normal.z <= 1e-6 || cross(b - a, point - a).z < 0 || cross(c - b, point - b).z < 0 ||
        cross(a - c, point - c).z < 0)
        return std::nullopt;
    return point.z - dot(normal, point - a) / normal.z;
}

// The highest floor under the centre or a corner of a player's box; the point itself if there is none.
Vector floor_below(const Triangles &triangles, const Vector &point) {
    const Vector feet[] = {{0, 0, 0}, {14, 14, 0}, {14, -14, 0}, {-14, 14, 0}, {-14, -14, 0}};
    std::optional<double> highest;
    for (const Triangle &triangle : triangles) {
        for (const Vector &foot : feet) {
            std::optional<double> height = floor_height(triangle, point + foot);
            if (height && *height <= point.z + 1)
                highest = std::max(highest, height);
        }
    }
    return {point.x, point.y, highest.value_or(point.z)};
}

} // namespace

std::vector<Triangle> collision_triangles(const Bsp &bsp) {
    Triangles triangles;
    add_model(triangles, bsp, bsp.models.at(0), {});
    for (const Entity &entity : bsp.entities) {
        std::string model = entity.get("model");
        if (entity.get("classname") == "func_static" && model.size() > 1 && model[0] == '*')
            add_model(triangles, bsp, bsp.models.at(std::stoi(model.substr(1))), entity.origin());
    }
    return triangles;
}

std::vector<Vector> spawn_floors(const Bsp &bsp, const std::vector<Triangle> &triangles) {
    const std::set<std::string> spawn_classes{
        "info_player_deathmatch", "info_player_start",  "info_player_team1",  "info_player_team2",
        "team_CTF_redspawn",      "team_CTF_bluespawn", "team_CTF_redplayer", "team_CTF_blueplayer"};
    std::vector<Vector> floors;
    for (const Entity &entity : bsp.entities)
        if (spawn_classes.count(entity.get("classname")) != 0)
            floors.push_back(floor_below(triangles, entity.origin()));
    return floors;
}
