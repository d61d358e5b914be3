// Runs work in a copy of the whole server, so that every trip starts from the same world and clock.
#pragma once

#include <stddef.h>

typedef void (*IsolatedJob)(const void *input, void *result);

// The job's result starts as zeros. Nothing else that it changes in private memory survives.
void run_isolated(IsolatedJob job, const void *input, void *result, size_t result_bytes);

// Zeroed memory that the server shares with its later copies.
void *allocate_shared(size_t bytes);

// Like fork, but the child does not outlive the server.
int fork_dependant(void);
