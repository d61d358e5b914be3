// Small helpers: failing, settings, distances and random numbers.
#pragma once

#include "abi.h"

#include <stdio.h>

// Prints the reason and ends the process.
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

// An environment variable, or NULL if it is unset or empty.
const char *setting(const char *name);
const char *required_setting(const char *name);
int positive_setting(const char *name);

// Opens the file that a setting names. NULL if it names none.
FILE *open_setting(const char *name, const char *mode);

float distance_squared(Vec3 a, Vec3 b);

// Rounds as a trip list does, so that a trip read back from one is the same trip.
Vec3 round_as_listed(Vec3 point);

typedef struct {
    uint64_t state;
} Random;

// Each map has its own sequence, so its trips do not depend on which other maps are played.
Random random_for_map(uint64_t seed, const char *map);
int random_below(Random *random, int limit);
