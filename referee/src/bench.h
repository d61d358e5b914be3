// Timings of the stock bot library's queries and the engine's traces.
// They use the thread's CPU clock, and each includes the engine's dispatch of the call.
#pragma once

#include "support.h"

void bench_enable(void);
// Forwards the bot's move-to-goal call, and times it if enabled.
void bench_forward_move(const Word call[CALL_WORDS]);
// If enabled, times the queries and prints an "FW bench" line for each.
void bench_report(Random *random);
