// The locks that a thread holds, which say when a worker has sent a message and may be paused.

#pragma once
#include "track/loops.h"

// Some releases of V8 keep a mutex locked for as long as a worker runs. Those do not count.
void note_script_begins(void);
bool holds_locks(void);

void note_locking(const void *mutex);
// Takes the result of the attempt, and gives it back.
int note_locked(int result);
// Gives whether a worker has just let go of its last lock after it sent a message.
bool note_unlocked(void);

// This thread has written to the descriptor that wakes a loop.
void note_wake_up(const struct Loop *woken);
// A mailbox is a mutex under which a worker has woken the main loop, as a port's is. A later
// message may find the loop awake already, and then shows only as a lock.
bool is_mailbox(const void *mutex);
