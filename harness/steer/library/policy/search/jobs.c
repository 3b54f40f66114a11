#include "policy/search/jobs.h"

#include "base/trace.h"
#include "policy/search/choices.h"

// Each process counts its own jobs.
static uint32_t name_of(uint32_t job) { return main_loop.number * 1000000 + job; }

static bool has_started(uint32_t job) {
  struct PoolThread *thread = holder_of(job);
  return !thread || thread->stage != BEFORE_WORK;
}

static void start_job(uint32_t job) {
  await_takes();
  advance_job(job, BEFORE_WORK);
}

void choose_early_work(char kind) {
  uint32_t jobs[MAX_POOL_THREADS];
  for (;;) {
    uint32_t count = 0;
    for (uint32_t i = 0, held = held_jobs(jobs); i < held; i++)
      if (!has_started(jobs[i])) jobs[count++] = jobs[i];
    uint32_t option = choose(kind, count + 1);
    if (option == 0) return;
    start_job(jobs[option - 1]);
  }
}

void finish_job(uint32_t job) {
  advance_job(job, BEFORE_WORK);
  advance_job(job, BEFORE_REPORT);
  mark(MARK_REPORTED, name_of(job));
  trace("reported %u %" PRId64, name_of(job), virtual_ms());
}

void search_submitting(struct Job *job) {
  if (is_searching()) note_company();
  if (is_searching()) job->loop = this_loop;
  job->waits_to_start = true;
}

void search_submitted(const struct Job *job) {
  if (job->crowds_lookups) beyond_control("crowded-lookups");
  if (!job->loop) return;
  // A job that is held would keep another thread's job from starting.
  if (has_workers() && jobs_in_flight() > pool_thread_count) disband("crowded-pool");
  trace("submitted %u", name_of(job->serial));
  mark(MARK_SUBMITTED, name_of(job->serial));
  note_own_news();
  if (choose(POINT_EARLY_JOB, 2) == 1) start_job(job->serial);
}

// Later takes could not be told apart.
void search_cancelled(void) {
  beyond_control("cancelled-job");
  release_pool();
}

void search_before_work(struct PoolThread *thread) {
  mark(MARK_TAKEN, name_of(thread->job.serial));
  hold_at(thread, BEFORE_WORK);
}

void search_before_report(struct PoolThread *thread) {
  thread->stage = BEFORE_REPORT;
  sem_post(&thread->moved);
  hold_at(thread, BEFORE_REPORT);
}
