// The points of a hunt.

#pragma once
#include "policy/points.h"

// When this thread's next timer is due, as of its latest poll; 0 for never.
extern THREAD_LOCAL int64_t timer_due;

// This loop's latest job, if nothing delays it and no other was under way; else 0.
extern THREAD_LOCAL uint32_t lone_job;

// In ms from now, or -1.
int64_t next_timer(void);
// Traces the point, and gives its value.
uint32_t hunt_point(struct Address address, int64_t detail);
// Whether a scope has had all the points of this kind that it gets, of those that may have no end.
bool has_had_enough(char kind);
// The next point of this kind, at which the loop's thread itself is paused.
void stall_at(char kind, int64_t detail);
// Does this loop's held jobs, one at a time.
void run_jobs(void);
