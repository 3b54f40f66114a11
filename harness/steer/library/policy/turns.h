// Other threads take turns with the loop, which makes their order repeat: a job is held until the
// loop lets it go, and the loop then waits for it. Neither waits for the other for ever.

#pragma once
#include "track/pool.h"

struct Patience {
  int64_t nap;       // How often a held thread looks at the loop.
  int64_t callback;  // How long the loop may stay away; it may be spinning until the thread acts.
  int64_t blocked;   // How long a job may sleep, or
  int64_t working;   // compute, before it is left to itself.
  void (*ran_out)(const char *word);  // May be NULL.
};

void take_turns_with(const struct Patience *patience);
// Waits a while at a gate. Gives false if the loop is blocked, and so will not open it.
bool wait_for_turn(sem_t *gate, const struct Loop *loop);
// Stays at `stage` until the loop moves it on, or cannot come to do so.
void hold_at(struct PoolThread *thread, enum Stage stage);
// Lists this loop's jobs that are held before their work or their report, oldest first.
uint32_t held_jobs(uint32_t jobs[MAX_POOL_THREADS]);
// Waits until a job that is working is held again or over.
void await_job(uint32_t job);
// Lets a job that is held at `stage` go on, and waits for it.
void advance_job(uint32_t job, enum Stage stage);
// Node joins the pool on its way out.
void stop_if_pool(pthread_t joined);
