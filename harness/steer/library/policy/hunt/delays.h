// The points of a hunt.

#pragma once
#include "policy/points.h"

// When this thread's next timer is due, as of its latest poll; 0 for never.
extern THREAD_LOCAL int64_t timer_due;

// In ms from now, or -1.
int64_t next_timer(void);
// In nanoseconds.
int64_t delay_at(struct Address address, int64_t detail);
