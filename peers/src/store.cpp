#include "store.h"

#include "support.h"

#include <DetourAlloc.h>

#include <fstream>

// The file holds the navmesh's parameters, then each tile's size and data.
void save_navmesh(const dtNavMesh &navmesh, const std::string &path) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char *>(navmesh.getParams()), sizeof(dtNavMeshParams));
    for (int slot = 0; slot < navmesh.getMaxTiles(); slot++) {
        const dtMeshTile *tile = navmesh.getTile(slot);
        if (tile->header) {
            file.write(reinterpret_cast<const char *>(&tile->dataSize), sizeof tile->dataSize);
            file.write(reinterpret_cast<const char *>(tile->data), tile->dataSize);
        }
    }
    require(bool(file.flush()), "cannot write the navmesh");
}

std::unique_ptr<dtNavMesh> load_navmesh(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    dtNavMeshParams params{};
    auto navmesh = std::make_unique<dtNavMesh>();
    require(file.read(reinterpret_cast<char *>(&params), sizeof params) &&
                dtStatusSucceed(navmesh->init(&params)),
            "cannot read the navmesh");
    for (int size = 0; file.read(reinterpret_cast<char *>(&size), sizeof size);) {
        auto *data = static_cast<unsigned char *>(dtAlloc(size, DT_ALLOC_PERM));
        require(data && file.read(reinterpret_cast<char *>(data), size) &&
                    dtStatusSucceed(navmesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
                "cannot read a tile of the navmesh");
    }
    return navmesh;
}
