#include "policy/search/search.h"

#include "base/trace.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/io.h"
#include "policy/search/jobs.h"
#include "policy/search/poll.h"
#include "policy/search/rest.h"
#include "policy/search/workers.h"
#include "track/children.h"
#include "track/locks.h"

static void begin(void) {
  static const struct Patience patience = {.nap = 20 * MILLISECOND,
                                           .callback = 2 * SECOND,
                                           .blocked = 100 * MILLISECOND,
                                           .working = NEVER,
                                           .ran_out = beyond_control};
  if (steering || !on_main_loop()) return;
  take_turns_with(&patience);
  start_clock();
  begin_points(0);
  tell_audit(MARK_BEGIN, 0);
}

// ---- Where the main thread blocks. Nothing is held for it meanwhile, and its clock must move.
// ----

static int64_t blocked_since;

static void begin_blocking(void) {
  main_loop.waiting = true;
  blocked_since = real_time();
}

// A wait that timed out took as long as it asked for, so that a schedule repeats.
static void end_blocking(uint32_t timed_out_after_ms) {
  main_loop.waiting = false;
  main_loop.last_seen = real_time();
  int64_t ms =
      timed_out_after_ms ? timed_out_after_ms : (real_time() - blocked_since) / MILLISECOND;
  pass_time(ms * MILLISECOND);
  if (has_workers() || jobs_in_flight() > 0) beyond_control("long-callback");
}

// The script says when `Atomics.wait` begins and ends, since V8 waits in many ways.
static void hear(const char *note) {
  const char *ms = after("goes on ", note);
  if (strcmp(note, "skew") == 0) {
    skew_clocks();
  } else if (strcmp(note, "sleeps") == 0) {
    sleep_whole_stalls();
  } else if (strcmp(note, "blocks") == 0) {
    if (is_searching()) begin_blocking();
  } else if (ms) {
    if (is_searching()) end_blocking(atoi(ms));
  } else if (on_steered_loop()) {
    trace("note %u %" PRId64 " %s", this_loop->number, bytes_printed(), note);
  }
}

static int poll(struct Poll poll) {
  if (!steering) return real_poll(poll);
  if (on_main_loop()) note_children_matter();
  if (on_main_loop() && poll.epoll == main_loop.epoll) return poll_main_loop(poll);
  // A worker's loop, or the private loop of `spawnSync`.
  if (on_main_loop()) begin_blocking();
  int count = real_poll(poll), saved = errno;
  if (on_main_loop()) {
    end_blocking(0);
    end_poll(true);
  } else if (poll.timeout != 0 && steering) {
    park();
  }
  errno = saved;
  return count;
}

// ---- Locks ----

static void locking(const pthread_mutex_t *mutex) {
  if (!on_main_loop()) return;
  if (!is_in_pool_lock() && owns_report_mutex(&main_loop, mutex)) offer_late_jobs();
  if (is_mailbox(mutex) && !holds_locks()) offer_worker_steps();
}

// How V8's own threads are given work.
static void signalling(void) {
  if (on_main_loop() && !is_in_pool_lock()) note_stirred();
}

// ---- Children ----

static uint64_t parents_streams[2], printed_at_spawn;

static void spawning(bool is_forked) {
  catch_up_date();
  note_company();
  printed_at_spawn = bytes_printed();
  if (!is_forked) beyond_control("child");
}

static void forked(void) {
  for (int stream = 0; stream < 2; stream++)
    parents_streams[stream] = inode_of(STDOUT_FILENO + stream);
}

// A child that shares a stream with its parent may print at any moment.
static void executing(void) {
  char line[64] = "uncontrolled child ";
  strcpy(append_number(line + strlen(line), printed_at_spawn), "\n");
  for (int stream = 0; stream < 2; stream++)
    if (parents_streams[stream] && parents_streams[stream] == inode_of(STDOUT_FILENO + stream))
      trace_text(line);
}

// Of several children that have exited, any may have done so only after this look.
static bool hides_exit(pid_t child) {
  return on_main_loop() && exit_may_overtake(child) && choose(POINT_CHOICE, 2) == 1;
}

const struct Policy search_policy = {
    .begin = begin,
    .hear = hear,
    .loop_time = search_loop_time,
    .hrtime = search_hrtime,
    .date = search_date,
    .poll = poll,
    .submitting = search_submitting,
    .submitted = search_submitted,
    .cancelled = search_cancelled,
    .before_work = search_before_work,
    .before_report = search_before_report,
    .making_thread = search_making_thread,
    .worker_made = search_worker_made,
    .joining = search_joining,
    .locking = locking,
    .signalling = signalling,
    .woke = search_woke,
    .worker_has_sent = park,
    .descriptor_made = search_descriptor_made,
    .port_taken = search_port_taken,
    .read = search_read,
    .receive = search_receive,
    .writing = search_writing,
    .written = search_written,
    .changing_file = search_changing_file,
    .reading_file = note_children_matter,
    .spawning = spawning,
    .hides_exit = hides_exit,
    .forked = forked,
    .executing = executing,
};
