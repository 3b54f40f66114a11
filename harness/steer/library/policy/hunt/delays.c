#include "policy/hunt/delays.h"

#include "base/node.h"
#include "policy/hunt/waiting.h"
#include "policy/turns.h"

THREAD_LOCAL int64_t timer_due;
THREAD_LOCAL uint32_t lone_job;

int64_t next_timer(void) {
  // A callback may have set an earlier timer since the poll. libuv tells if nothing else is due.
  int fresh = this_loop->handle ? uv_backend_timeout(this_loop->handle) : 0;
  if (fresh != 0) return fresh;
  return timer_due == 0 ? -1 : (timer_due - run_time()) / MILLISECOND;
}

uint32_t hunt_point(struct Address address, int64_t detail) {
  return reach(address, run_time() / 1000, detail, jobs_in_flight());
}

bool has_had_enough(char kind) { return this_loop->counts[(int)kind] >= 100; }

void run_jobs(void) {
  uint32_t jobs[MAX_POOL_THREADS];
  if (lone_job) {
    invite(lone_job);
    await_takes();
    await_job(lone_job);
    lone_job = 0;
  }
  // A poll must not be kept for long from its timers by a flood of jobs.
  int64_t end = real_time() + 20 * MILLISECOND;
  while (real_time() < end && held_jobs(jobs) > 0) advance_job(jobs[0], BEFORE_WORK);
}

void stall_at(char kind, int64_t detail) {
  // On either clock, jobs wait for a short stall and not for a long one.
  enum { LONG_MS = 50 };
  uint32_t ms = hunt_point(next_address(kind), detail);
  if (ms == 0) return;
  if (ms >= LONG_MS) run_jobs();
  pause_for(ms * MILLISECOND);
  this_loop->last_seen = real_time();
}
