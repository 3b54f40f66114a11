// What this process was asked to do.

#pragma once
#include <limits.h>

#include "base/libc.h"

// Whether this is a Node whose threads and descriptors are kept track of.
extern bool is_watching;
// Set just before the program; cleared when the process starts to end, or leaves its schedule.
extern _Atomic bool steering;
// Holds the schedule and the traces. Empty if there is none.
extern char run_folder[PATH_MAX - 64];

// The path of `name` and `number` in that folder. Safe between `fork` and `exec`.
const char *in_run_folder(char path[PATH_MAX], const char *name, uint64_t number);
