// The kernel stamps files by the real clock. A program is shown those stamps as the skipping clock
// read at the time, so that they still agree with `Date`.

#pragma once
#include "base/libc.h"

void note_file_change(void);
// Stamps are only as fine as the kernel's tick. Gives whether one made from now on is sure to
// differ from those made so far. Call when nothing is running.
bool stamps_are_settled(void);
// The clock is about to be this far ahead.
void note_jump(int64_t skipped);

// The program itself gives a file this time, which is shown as it is.
void note_given_time(int64_t time);
int64_t shown_file_time(int64_t stamp);
