#include "policy/turns.h"

#include "base/procfs.h"
#include "base/time.h"

static const struct Patience *patience;

void take_turns_with(const struct Patience *given) { patience = given; }

bool wait_for_turn(sem_t *gate, const struct Loop *loop) {
  if (loop->waiting || !steering) return false;
  if (wait_at_most(gate, patience->nap)) return true;
  if (real_time() - loop->last_seen < patience->callback) return true;
  if (patience->ran_out) patience->ran_out("long-callback");
  return false;
}

void hold_at(struct PoolThread *thread, enum Stage stage) {
  while (thread->stage == stage) {
    if (!pool_is_released && !thread->runs_free && wait_for_turn(&thread->gate, thread->job.loop))
      continue;
    enum Stage expected = stage;
    if (atomic_compare_exchange_strong(&thread->stage, &expected, stage + 1))
      thread->runs_free = true;
  }
}

static int compare_numbers(const void *a, const void *b) {
  uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

uint32_t held_jobs(uint32_t jobs[MAX_POOL_THREADS]) {
  if (jobs_in_flight() == 0 || pool_is_released) return 0;
  await_takes();
  uint32_t count = 0;
  FOR_POOL_THREADS (thread) {
    enum Stage stage = thread->stage;
    if ((stage == BEFORE_WORK || stage == BEFORE_REPORT) && thread->job.loop == this_loop &&
        !thread->runs_free)
      jobs[count++] = thread->job.serial;
  }
  qsort(jobs, count, sizeof *jobs, compare_numbers);
  return count;
}

static int64_t processor_time(const struct PoolThread *thread) {
  clockid_t clock;
  return pthread_getcpuclockid(thread->handle, &clock) == 0 ? read_clock(clock) : 0;
}

void await_job(uint32_t job) {
  struct PoolThread *thread = holder_of(job);
  if (!thread) return;
  int64_t asleep = 0, began = -1;
  while (thread->job.serial == job && !thread->runs_free &&
         (thread->stage == WORKING || thread->stage == REPORTING)) {
    if (wait_at_most(&thread->moved, MILLISECOND)) continue;
    if (began < 0) began = processor_time(thread);
    asleep = is_asleep(getpid(), thread->id) ? asleep + MILLISECOND : 0;
    if (asleep < patience->blocked && processor_time(thread) - began < patience->working) continue;
    if (patience->ran_out) patience->ran_out("blocked-job");
    thread->runs_free = true;
    sem_post(&thread->gate);
  }
}

void advance_job(uint32_t job, enum Stage stage) {
  struct PoolThread *thread = holder_of(job);
  if (thread && move_on(thread, stage)) await_job(job);
}

void stop_if_pool(pthread_t joined) {
  if (!is_pool_thread(joined)) return;
  steering = false;
  release_pool();
}
