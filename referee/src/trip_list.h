// The trips to play on this level: read from a list, or drawn at random.
#pragma once

#include "level.h"
#include "support.h"

enum { MAX_TRIPS = 1024 };

typedef struct {
    int id;
    Vec3 start;
    Item item;
} Trip;

typedef struct {
    Trip trips[MAX_TRIPS];
    int count;
} TripList;

void trip_list_read(TripList *list, const Level *level, FILE *file);
void trip_list_draw(TripList *list, const Level *level, Random *random, int count);
