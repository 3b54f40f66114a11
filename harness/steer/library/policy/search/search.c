#include "policy/search/search.h"

#include "base/node.h"
#include "base/trace.h"
#include "policy/search/acts.h"
#include "policy/search/children.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/io.h"
#include "policy/search/jobs.h"
#include "policy/search/poll.h"
#include "policy/search/ports.h"
#include "policy/search/rest.h"
#include "policy/search/workers.h"
#include "track/children.h"

static void leave_orphans(void) { disband("orphan"); }

static void begin(void) {
  static const struct Patience patience = {.nap = 20 * MILLISECOND,
                                           .callback = 2 * SECOND,
                                           .blocked = 100 * MILLISECOND,
                                           .working = NEVER,
                                           .ran_out = beyond_control};
  if (on_worker() && steering) begin_as_worker();
  if (steering || !on_main_loop()) return;
  if (!is_child()) make_cast();
  else if (!this_actor) return;
  take_turns_with(&patience);
  main_loop.number = number_in_cast(this_actor);
  main_loop.handle = uv_default_loop();
  begin_points(0);
  if (this_actor) begin_as_child();
  else atexit(leave_orphans);
  start_clock();
  is_searched = true;
  mark(this_actor ? MARK_ACTOR_BEGINS : MARK_BEGIN, main_loop.number);
}

// ---- Where the main thread blocks: nothing is held meanwhile, and its clock must move ----

static int64_t blocked_since;

static void begin_blocking(void) {
  disband("long-callback");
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
static bool hear_of_blocking(const char *note) {
  const char *ms = after("goes on ", note);
  bool begins = strcmp(note, "blocks") == 0;
  if (begins && this_actor) disband("long-callback");
  if (begins && is_searching()) begin_blocking();
  if (ms && is_searching()) end_blocking(atoi(ms));
  return begins || ms;
}

static void hear_of_end(void) {
  if (!this_actor) dismiss_actors();
  else if (!this_actor->is_child) before_act((struct Act){.deed = HEEDS});
}

static void hear(const char *note) {
  const char *script = after("preloads ", note);
  if (hear_of_blocking(note) || hear_of_ports(note)) return;
  if (script) keep_preload(script);
  else if (strcmp(note, "skew") == 0) skew_clocks();
  else if (strcmp(note, "sleeps") == 0) sleep_whole_stalls();
  else if (!is_searching()) return;
  else if (strcmp(note, "destroys") == 0) note_unref_work();
  else if (strcmp(note, "shares") == 0) note_sharing();
  else if (strcmp(note, "terminates") == 0) before_terminating();
  else if (strcmp(note, "ends") == 0) hear_of_end();
  else trace("note %u %" PRId64 " %s", this_loop->number, bytes_printed(), note);
}

static int poll_private_loop(struct Poll poll) {
  if (poll.timeout > 0) disband("long-callback");
  if (await_strangers()) await_actors(poll);
  bool is_timed = cast->is_disbanded || (poll.timeout != 0 && !peek(poll.epoll, poll.events, 1));
  if (is_timed) begin_blocking();
  int count = real_poll(poll), saved = errno;
  if (is_timed) end_blocking(0);
  end_poll(true);
  errno = saved;
  return count;
}

static int poll(struct Poll poll) {
  if (steering && on_worker())
    return is_worker_at_work(poll) ? poll_own_loop(poll) : real_poll(poll);
  // A child that is left to itself has no more to say.
  if (steering && !is_searching()) {
    steering = false;
    release_pool();
  }
  if (!steering) return real_poll(poll);
  is_in_private_loop = poll.epoll != main_loop.epoll;
  if (!is_in_private_loop) await_strangers();
  return is_in_private_loop ? poll_private_loop(poll) : poll_own_loop(poll);
}

// ---- Locks ----

static void locking(const pthread_mutex_t *mutex) {
  if (!is_searching()) return;
  if (!is_in_pool_lock() && owns_report_mutex(this_loop, mutex)) offer_late_jobs();
  ports_see_lock(mutex);
}

// How V8's own threads are given work.
static void signalling(void) {
  if (!is_in_pool_lock()) note_stirred();
}

const struct Policy search_policy = {
    .loaded = join_as_child,
    .begin = begin,
    .hear = hear,
    .variable = search_variable,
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
    .unlocked = ports_see_unlock,
    .descriptor_made = search_descriptor_made,
    .port_taken = search_port_taken,
    .read = search_read,
    .receive = search_receive,
    .writing = search_writing,
    .written = search_written,
    .shutting = search_shutting,
    .closing = search_closing,
    .changing_file = search_changing_file,
    .reading_file = note_children_matter,
    .spawning = search_spawning,
    .child_pipe_made = search_child_pipe_made,
    .hides_exit = search_hides_exit,
    .kill = search_kill,
    .masking_signals = search_masking_signals,
    .spawned = search_spawned,
    .forked = search_forked,
    .environment = search_environment,
};
