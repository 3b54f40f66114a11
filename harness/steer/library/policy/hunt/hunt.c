#include "policy/hunt/hunt.h"

#include <stdio.h>

#include "base/callers.h"
#include "base/procfs.h"
#include "base/time.h"
#include "base/trace.h"
#include "policy/hunt/delays.h"
#include "policy/hunt/poll.h"
#include "policy/turns.h"

static THREAD_LOCAL uint32_t child_key;

static void note_descent(uint32_t scope, uint32_t from) { trace("descends %x %x", scope, from); }

// A process is known by its place in the tree: which spawn of which test led to it, and how many
// Nodes that spawn, which may be a shell, has started before.
static uint32_t claim_key(uint32_t *spawn) {
  char link[PATH_MAX], text[16] = "0";
  for (pid_t process = getpid(); process > 1; process = parent_of(process))
    if (readlink(in_run_folder(link, "child", process), text, sizeof text - 1) > 0) break;
  *spawn = strtoul(text, NULL, 10);
  for (uint32_t earlier = 0;; earlier++) {
    in_run_folder(link, "claim", (uint64_t)*spawn << 32 | earlier);
    if (REAL(symlink)(".", link) == 0 || errno != EEXIST) return mix(*spawn, earlier);
  }
}

static void begin(void) {
  static const struct Patience patience = {.nap = 2 * MILLISECOND,
                                           .callback = 50 * MILLISECOND,
                                           .blocked = 3 * MILLISECOND,
                                           .working = 2 * MILLISECOND};
  if (steering || !on_main_loop()) return;
  uint32_t spawn;
  take_turns_with(&patience);
  begin_points(claim_key(&spawn));
  note_descent(main_loop.scope, spawn);
}

static void hear(const char *note) {
  const char *scope = after("scope ", note);
  if (!on_steered_loop()) return;
  if (scope) enter_scope(this_loop, strtoul(scope, NULL, 16));
  trace("note %u %" PRId64 " %s", this_loop->number, real_time() / 1000, note);
}

static int64_t loop_time(void) {
  if (on_steered_loop() && (near_callers() & (BY_RUN | BY_UPDATE_TIME)) == BY_UPDATE_TIME)
    sleep_for(delay_at(next_address(POINT_TIMER_CALL), next_timer()));
  return real_time();
}

static int poll(struct Poll poll) {
  if (!steering) return real_poll(poll);
  // Nothing is held for a loop that is blocked in the private one of `spawnSync`.
  bool is_own = poll.epoll == this_loop->epoll;
  this_loop->waiting = !is_own;
  this_loop->last_seen = real_time();
  int count = is_own ? poll_own_loop(poll) : real_poll(poll);
  this_loop->waiting = false;
  this_loop->last_seen = real_time();
  return count;
}

static void submitting(struct Job *job) {
  struct Address address = next_address(POINT_JOB_START);
  int64_t timer = next_timer();
  job->loop = this_loop;
  job->start_delay = delay_at(address, timer) / MILLISECOND;
  address.kind = POINT_JOB_REPORT;
  job->report_delay = delay_at(address, timer) / MILLISECOND;
  // A late job waits for nobody, and nobody for it.
  job->waits_to_start = job->start_delay == 0;
}

static void cancelled(void) {
  if (!has_queued_job(this_loop)) return;
  report_gap("cancelled-job", 0);
  release_pool();
}

static void before_work(struct PoolThread *thread) {
  hold_at(thread, BEFORE_WORK);
  if (!pool_is_released) sleep_for(thread->job.start_delay * MILLISECOND);
}

static void before_report(struct PoolThread *thread) {
  if (thread->job.report_delay == 0) return;
  thread->runs_free = true;
  sem_post(&thread->moved);
  if (!pool_is_released) sleep_for(thread->job.report_delay * MILLISECOND);
}

static struct Birth making_thread(void) {
  uint32_t key = mix(mix(this_loop->scope, POINT_WORKER_PAUSE), ++this_loop->counts[THREADS_MADE]);
  note_descent(key, this_loop->scope);
  return (struct Birth){.key = key};
}

static void worker_has_sent(void) { sleep_for(delay_at(next_address(POINT_WORKER_PAUSE), -1)); }

static void descriptor_made(struct Descriptor *entry) {
  if (this_loop && entry->nature != WAKE_UP && entry->nature != SIGNALS) give_address(entry);
}

static void spawning(bool is_forked) {
  (void)is_forked;
  child_key = mix(this_loop->scope, ++this_loop->counts[CHILDREN_MADE]);
  note_descent(child_key, this_loop->scope);
}

// Held from the start, so that it does not matter whether another child is quicker.
static void child_pipe_made(struct Descriptor *entry) { hold_descriptor(entry); }

static void forked(void) {
  char link[PATH_MAX], text[16];
  append_number(text, child_key);
  REAL(symlink)(text, in_run_folder(link, "child", getpid()));
}

const struct Policy hunt_policy = {
    .begin = begin,
    .hear = hear,
    .loop_time = loop_time,
    .poll = poll,
    .submitting = submitting,
    .cancelled = cancelled,
    .before_work = before_work,
    .before_report = before_report,
    .making_thread = making_thread,
    .joining = stop_if_pool,
    .worker_has_sent = worker_has_sent,
    .descriptor_made = descriptor_made,
    .spawning = spawning,
    .child_pipe_made = child_pipe_made,
    .forked = forked,
};
