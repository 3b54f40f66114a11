#include "policy/search/workers.h"

#include "base/callers.h"
#include "base/trace.h"
#include "policy/search/acts.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/ports.h"
#include "policy/search/rest.h"
#include "policy/turns.h"

enum { NO_ACTOR = MAX_ACTORS + 1 };

static _Atomic bool is_anything_shared;
static THREAD_LOCAL bool has_polled;

struct Birth search_making_thread(void) {
  note_stirred();
  note_company();
  // Node makes other threads for a time-out of `vm`, and for a debugger.
  struct Actor *actor = is_worker_announced() ? add_actor(false) : NULL;
  if (actor) {
    actor->process = getpid();
    actor->prints = true;
    note_inbox_of(actor);
    mark(MARK_ACTOR_MADE, number_in_cast(actor));
  }
  return (struct Birth){.key = number_in_cast(actor) ?: NO_ACTOR, .printed = bytes_printed()};
}

static void at_end(void *unused) {
  (void)unused;
  if (is_searched) report_gap("worker", birth.printed);
  leave_cast();
}

void search_worker_made(void) {
  catch_up_date();
  if (birth.key == NO_ACTOR) {
    report_gap("worker", birth.printed);
    return disband(NULL);
  }
  if (is_anything_shared) report_gap("shared", birth.printed);
  this_actor = &cast->actors[birth.key - 1];
  this_actor->thread = thread_id();
  this_loop->number = birth.key;
  mark(MARK_ACTOR_STARTS, birth.key);
  at_thread_exit(at_end, NULL);
  // One that is terminated before it has started ends with another code.
  before_act((struct Act){.deed = HEEDS});
}

void begin_as_worker(void) {
  if (!this_actor || !this_loop->handle) return;
  before_act((struct Act){.deed = HEEDS});
  is_searched = true;
  start_clock();
  mark(MARK_ACTOR_BEGINS, birth.key);
  note_script_delivered();
}

bool is_worker_at_work(struct Poll poll) {
  if (!this_actor || this_loop->waiting) return false;
  bool is_ending = near_callers() & BY_TEARDOWN;
  // Its first poll brings its script, which was to be preceded by ours.
  if (!is_searched && has_polled) {
    report_gap("worker", birth.printed);
    disband(NULL);
  }
  if (is_ending) before_act((struct Act){.deed = ENDS});
  if (is_ending || cast->is_disbanded) {
    is_searched = false;
    this_loop->waiting = true;
  }
  if (!is_searched) has_polled = peek(poll.epoll, poll.events, poll.capacity) > 0;
  return is_searched;
}

void search_joining(pthread_t thread) {
  stop_if_pool(thread);
  for (struct Loop *worker = main_loop.next; worker; worker = worker->next) {
    if (!pthread_equal(worker->thread, thread) || worker->is_joined) continue;
    worker->is_joined = true;
    if (worker->scope == NO_ACTOR) continue;
    if (is_present(&cast->actors[worker->scope - 1])) disband("worker");
    mark(MARK_ACTOR_GONE, worker->scope);
  }
}

void note_sharing(void) {
  is_anything_shared = true;
  FOR_ACTORS (actor)
    if (!actor->is_child && is_present(actor)) report_gap("shared", actor->printed_at_birth);
}

// A worker's script asks for this, which comes here only if it shares the process's variables.
const char *search_variable(const char *name, const char *value) {
  if (on_worker() && strcmp(name, "LOOP_LITMUS_WATCH") == 0) note_sharing();
  return value;
}

void before_terminating(void) { before_act((struct Act){.deed = STOPS, .with = all_workers()}); }

void search_woke(struct Loop *loop) {
  // A port wakes its own loop for the program's sake, and V8's tasks do for their own.
  if (loop == this_loop && is_called_by_v8()) return;
  loop->wake_ups++;
  if (loop == this_loop) note_own_news();
}
