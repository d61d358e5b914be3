// Points in Quake's axes (z up) and in Recast's (y up).
#pragma once

#include <array>

struct Vector {
    double x, y, z;
};

inline Vector operator+(const Vector &a, const Vector &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector operator-(const Vector &a, const Vector &b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector operator*(const Vector &a, double scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}

inline double dot(const Vector &a, const Vector &b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector cross(const Vector &a, const Vector &b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

using RecastPoint = std::array<float, 3>;

inline RecastPoint to_recast(const Vector &point) {
    return {float(point.x), float(point.z), float(-point.y)};
}

inline Vector to_quake(const RecastPoint &point) {
    return {point[0], -point[2], point[1]};
}
