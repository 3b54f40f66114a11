#include "policy/play/jobs.h"

#include "base/time.h"
#include "policy/play/steps.h"

static sem_t arrived;
static uint32_t jobs_before, unreported, unreported_lookups;

void restart_job_count(void) {
  static bool has_semaphore;
  if (!has_semaphore) has_semaphore = sem_init(&arrived, 0, 0) == 0;
  jobs_before = latest_job();
  unreported = unreported_lookups = 0;
  while (sem_trywait(&arrived) == 0) {
  }
}

// Lookups have one place in the pool's queue, which goes to the back when one starts. So it matters
// whether a thread takes a lookup before or after the next jobs are submitted. It must be after, if
// some job is to pass more older ones than the other threads could hold.
void play_submitting(struct Job *job) {
  if (!on_main_loop()) return;
  job->loop = &main_loop;
  unreported++;
  unreported_lookups += job->is_slow;
  if (job->is_slow && some_job_passes(latest_job() + 1 - jobs_before, pool_size()))
    keep_pool_locked();
}

void play_submitted(const struct Job *job) {
  bool has_room = unreported <= pool_size() && unreported_lookups <= (pool_size() + 1) / 2;
  if (job->is_slow && has_room && !keeps_pool_locked()) await_takes();
}

void play_before_report(struct PoolThread *thread) {
  enum Stage held = thread->stage = BEFORE_REPORT;
  // Whoever moves the stage on opens the gate, so steering may stop at any moment.
  if (!steering && atomic_compare_exchange_strong(&thread->stage, &held, REPORTING)) return;
  sem_post(&arrived);
  while (sem_wait(&thread->gate) != 0) {
  }
}

static void release(struct PoolThread *thread) {
  struct Job job = thread->job;
  if (!move_on(thread, BEFORE_REPORT)) return;
  unreported--;
  unreported_lookups -= job.is_slow;
  while (thread->stage == REPORTING && thread->job.serial == job.serial) sem_wait(&thread->moved);
}

// Waits until a thread holds `job`. Gives NULL if none ever will: the pool has come to rest.
static struct PoolThread *await_holder(uint32_t job) {
  for (int quiet_seconds = 0; quiet_seconds < 2; quiet_seconds += !wait_at_most(&arrived, SECOND)) {
    FOR_POOL_THREADS (thread) {
      if (thread->stage == BEFORE_REPORT && thread->job.serial == job) return thread;
      if (thread->stage == WORKING) quiet_seconds = 0;
    }
  }
  return NULL;
}

bool let_report(uint32_t job) {
  let_jobs_start();
  bool exists = job <= latest_job() - jobs_before;
  struct PoolThread *thread = exists ? await_holder(jobs_before + job) : NULL;
  if (thread) release(thread);
  return thread != NULL;
}

void let_go(void) {
  steering = false;
  let_jobs_start();
  FOR_POOL_THREADS (thread) release(thread);
}
