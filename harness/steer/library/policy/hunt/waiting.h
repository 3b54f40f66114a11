// How a thread waits for a time on the run's clock, which may jump meanwhile.

#pragma once
#include "policy/hunt/company.h"

// Says that this thread is a loop: from now on the clock does not jump while it is busy.
void enlist_loop(void);
// Until the earlier time of `wait`, or until `descriptor`, unless it is -1, can be read.
void await(struct Wait wait, int descriptor);
// A delay of ours.
void pause_for(int64_t span);
// A thread that is not a loop counts as busy after a pause, until it calls this.
void step_away(void);
void note_timed_wait(bool begins);
