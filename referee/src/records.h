// The tables that a run writes: results, details and frames. Each is optional.
#pragma once

#include "trip.h"

void records_open(void);
void records_add_trip(const Trip *trip, const TripResult *result);
// This frame's input and the state it led to. `events_before` is the player's earlier event count.
void records_add_frame(const Trip *trip, int elapsed_ms, int events_before);
