// The real clocks, in nanoseconds.

#pragma once
#include "base/libc.h"

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

int64_t read_clock(clockid_t clock);
int64_t real_time(void);
struct timespec as_timespec(int64_t time);
void sleep_for(int64_t span);
// Gives false if the time ran out.
bool wait_at_most(sem_t *semaphore, int64_t span);
