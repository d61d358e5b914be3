// The parts of a Quake III level file (IBSP 46) that hold its solids and entities.
#pragma once

#include "vector.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

struct StoredVector {
    float x, y, z;

    operator Vector() const {
        return {x, y, z};
    }
};

struct Shader {
    char name[64];
    int32_t flags, contents;
};

struct Plane {
    StoredVector normal;
    float distance;
};

struct Model {
    StoredVector mins, maxs;
    int32_t first_face, face_count, first_brush, brush_count;
};

struct Brush {
    int32_t first_side, side_count, shader;
};

struct Side {
    int32_t plane, shader;
};

struct Vertex {
    StoredVector position;
    float texture_coordinates[4];
    StoredVector normal;
    uint32_t colour;
};

struct Face {
    int32_t shader, fog, type, first_vertex, vertex_count, skipped[19], patch_width, patch_height;
};

struct Entity {
    std::map<std::string, std::string> fields;

    // Empty if the entity lacks the key.
    std::string get(const std::string &key) const;
    Vector origin() const;
};

struct Bsp {
    std::vector<Entity> entities;
    std::vector<Shader> shaders;
    std::vector<Plane> planes;
    std::vector<Model> models;
    std::vector<Brush> brushes;
    std::vector<Side> sides;
    std::vector<Vertex> vertices;
    std::vector<Face> faces;
};

Bsp read_bsp(const char *path);
