// Builds a tiled navmesh for the Quake III player, by Recast's watershed pipeline.
#pragma once

#include "level.h"

#include <DetourNavMesh.h>

#include <memory>

// Triangles as Recast takes them: three coordinates a vertex, and three vertices a triangle.
using TriangleSoup = std::vector<float>;

TriangleSoup to_soup(const std::vector<Triangle> &triangles);
std::unique_ptr<dtNavMesh> build_navmesh(const TriangleSoup &soup);
std::vector<dtPolyRef> all_polygons(const dtNavMesh &navmesh);
