// What Recast is given of a level: the triangles that block a player, and the spawn points.
#pragma once

#include "bsp.h"

// Counter-clockwise, seen from outside.
using Triangle = std::array<Vector, 3>;

// Every side of every solid or player-clip brush, and the solid patches, of the world and of
// func_static models. Doors and other movers are left out.
std::vector<Triangle> collision_triangles(const Bsp &bsp);

// The floor under each spawn point.
std::vector<Vector> spawn_floors(const Bsp &bsp, const std::vector<Triangle> &triangles);
