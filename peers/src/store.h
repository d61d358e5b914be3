// Keeps a navmesh in a file, so that timing queries need not wait for Recast.
#pragma once

#include <DetourNavMesh.h>

#include <memory>
#include <string>

void save_navmesh(const dtNavMesh &navmesh, const std::string &path);
std::unique_ptr<dtNavMesh> load_navmesh(const std::string &path);
