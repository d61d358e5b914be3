// An outside program that drives the player. README.md gives the protocol.
#pragma once

#include "trip_list.h"

#include <stdbool.h>

void agent_start(const char *shell_command);
bool agent_is_playing(void);
void agent_begin_trip(const Trip *trip);
// Sends the state and takes the answer as the player's input. False if the agent gives up.
bool agent_drive(int elapsed_ms);
void agent_end_trip(const char *outcome, int elapsed_ms);
void agent_stop(void);
