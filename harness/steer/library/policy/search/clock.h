// The clocks of the main thread and its actors stand still until all wait, or the schedule stalls
// one. That time is also slept, so that no other clock is outrun; of a long stall that nobody can
// time, only the start.

#pragma once
#include "base/libc.h"

void start_clock(void);
// For the control run, whose output shows whether the clocks reach it. Loop time is left alone.
void skew_clocks(void);
// For a program that may hold `Date` against the time stamp of a file.
void sleep_whole_stalls(void);
// For time that has really passed.
void pass_time(int64_t span);
void stall(uint32_t ms);
void end_poll(bool counts_as_turn);
// A file's time stamp or another process can show that `Date` has stood still. It is a wall clock,
// which may be stepped, so it alone catches up.
void catch_up_date(void);

int64_t search_loop_time(void);
int64_t search_hrtime(void);
int64_t search_date(void);
