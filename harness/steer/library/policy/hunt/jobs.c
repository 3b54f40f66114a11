#include "policy/hunt/jobs.h"

#include "base/trace.h"
#include "policy/hunt/delays.h"
#include "policy/hunt/family.h"
#include "policy/hunt/waiting.h"
#include "policy/turns.h"

// Taking turns is slow, and so many jobs have no order that a program could count on.
enum { FLOOD = 64 };

void hunt_submitting(struct Job *job) {
  struct Address address = next_address(POINT_JOB_START);
  int64_t timer = next_timer();
  job->loop = this_loop;
  job->start_delay = hunt_point(address, timer);
  address.kind = POINT_JOB_REPORT;
  job->report_delay = hunt_point(address, timer);
  // A late job waits for nobody, and nobody for it.
  job->waits_to_start = job->start_delay == 0 && jobs_in_flight() < FLOOD;
  bool is_alone = jobs_in_flight() == 0 && job->start_delay == 0 && job->report_delay == 0;
  lone_job = is_alone ? latest_job() + 1 : 0;
  this_member->pool_size = pool_size();
  this_member->jobs++;
  note_progress();
}

// If one left the queue, later takes could not be told apart.
void hunt_cancelled(void) {
  if (!has_queued_job(this_loop)) return;
  report_gap("cancelled-job", 0);
  company->cannot_skip = true;
  release_pool();
}

// The clock that skips lets the other jobs finish first. So must a replay, where a busy machine has
// made them take longer than the delay.
static void outlast_others(void) {
  int64_t end = real_time() + 500 * MILLISECOND;
  while (has_busy_job(this_member) && !pool_is_released && real_time() < end)
    pause_for(MILLISECOND);
}

static void rest_for(uint32_t ms) {
  if (ms == 0 || pool_is_released) return;
  this_member->resting_jobs++;
  pause_for(ms * MILLISECOND);
  if (manner == ON_REAL_CLOCK) outlast_others();
  this_member->resting_jobs--;
  step_away();
}

void hunt_before_work(struct PoolThread *thread) {
  if (!thread->job.waits_to_start) return rest_for(thread->job.start_delay);
  this_member->resting_jobs++;
  hold_at(thread, BEFORE_WORK);
  this_member->resting_jobs--;
}

void hunt_before_report(struct PoolThread *thread) {
  if (thread->job.report_delay == 0) return;
  thread->runs_free = true;
  sem_post(&thread->moved);
  rest_for(thread->job.report_delay);
}

void hunt_reported(void) {
  this_member->jobs--;
  company->wakings++;
}
