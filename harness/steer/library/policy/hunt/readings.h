// The clocks as a program reads them: a pause may come before a reading, and a timer may be early.

#pragma once
#include "base/libc.h"

int64_t hunt_loop_time(void);
int64_t hunt_hrtime(void);
int64_t hunt_date(void);

// Sets `Date` if the schedule has a date for the scope that this loop has just entered.
void set_date_of_scope(void);
// A loop's poll, whose time-out in ms may be -1, has ended. It `is_prompt` if it waited for nobody.
void note_poll_over(int timeout, bool is_prompt);
// The thread has been blocked, so no reading so far was just before anything.
void forget_readings(void);
