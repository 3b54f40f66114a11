// Whether everyone else has come to rest. What a thread or a child will do of its own accord must
// have been done before a poll chooses what to see, or the choice would depend on the machine.

#pragma once

// A thread other than the pool's may have been given work.
void note_stirred(void);
// Waits until every other thread and descendant sleeps.
void await_rest(void);
