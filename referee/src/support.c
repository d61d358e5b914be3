#include "support.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("FW error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(1);
}

const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *required_setting(const char *name) {
    const char *value = setting(name);
    if (!value)
        fail("%s is not set", name);
    return value;
}

int positive_setting(const char *name) {
    int value = atoi(required_setting(name));
    if (value < 1)
        fail("%s must be a positive number", name);
    return value;
}

FILE *open_setting(const char *name, const char *mode) {
    const char *path = setting(name);
    if (!path)
        return NULL;
    FILE *file = fopen(path, mode);
    if (!file)
        fail("cannot open %s", path);
    return file;
}

float distance_squared(Vec3 a, Vec3 b) {
    Vec3 gap = {a.x - b.x, a.y - b.y, a.z - b.z};
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
}

static float round_to_three_places(float value) {
    char text[64];
    snprintf(text, sizeof text, "%.3f", value);
    return strtof(text, NULL);
}

Vec3 round_as_listed(Vec3 point) {
    return (Vec3){round_to_three_places(point.x), round_to_three_places(point.y),
                  round_to_three_places(point.z)};
}

Random random_for_map(uint64_t seed, const char *map) {
    const uint64_t fnv_prime = 0x100000001B3U;
    for (const char *letter = map; *letter; letter++)
        seed = (seed ^ (uint64_t)*letter) * fnv_prime;
    return (Random){seed};
}

// SplitMix64.
int random_below(Random *random, int limit) {
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return (int)((bits ^ (bits >> 31)) % (uint64_t)limit);
}
