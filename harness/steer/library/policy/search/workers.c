#include "policy/search/workers.h"

#include "base/callers.h"
#include "base/trace.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/rest.h"
#include "policy/turns.h"

_Atomic uint32_t main_wake_ups;

void park(void) {
  struct Loop *worker = this_loop;
  worker->is_parked = true;
  while (worker->is_parked && !worker->is_joined && wait_for_turn(&worker->gate, &main_loop)) {
  }
  worker->is_parked = false;
}

uint32_t parked_workers(void) {
  uint32_t count = 0;
  for (struct Loop *worker = main_loop.next; worker; worker = worker->next)
    count += worker->is_parked;
  return count;
}

static struct Loop *parked_worker(uint32_t place) {
  struct Loop *worker = main_loop.next;
  while (worker && !(worker->is_parked && place-- == 0)) worker = worker->next;
  return worker;
}

// Gives false if it was not parked.
static bool step(struct Loop *worker) {
  bool was_parked = atomic_exchange(&worker->is_parked, false);
  sem_post(&worker->gate);
  return was_parked;
}

// Each parked worker may go on until it has nothing left to do, or for one step. Gives false if the
// option taken is that none does.
static bool choose_worker_step(bool may_stop) {
  enum { MAX_STEPS = 1000 };
  uint32_t count = parked_workers();
  // Where one must go on, a single step is the calm option: the main loop is prompt.
  uint32_t option = count == 0 ? 0 : choose(POINT_CHOICE, may_stop ? 2 * count + 1 : count);
  if (count == 0 || (may_stop && option == 0)) return false;
  struct Loop *worker = parked_worker((option - may_stop) % count);
  for (int steps = may_stop && option <= count ? MAX_STEPS : 1; worker && steps > 0; steps--) {
    if (!step(worker)) break;
    await_rest();
  }
  return true;
}

bool choose_worker_steps(bool has_news) {
  enum { MAX_QUIET_STEPS = 1000 };
  uint32_t wake_ups = main_wake_ups;
  for (int steps = 0; steps < MAX_QUIET_STEPS; steps++)
    if (!choose_worker_step(has_news || main_wake_ups != wake_ups)) break;
  return main_wake_ups != wake_ups;
}

void offer_worker_steps(void) {
  await_rest();
  while (choose_worker_step(true)) {
  }
}

struct Birth search_making_thread(void) {
  note_stirred();
  note_company();
  return (struct Birth){.key = 1, .printed = bytes_printed()};
}

void search_worker_made(void) {
  report_gap("worker", birth.printed);
  catch_up_date();
}

void search_joining(pthread_t thread) {
  stop_if_pool(thread);
  for (struct Loop *worker = main_loop.next; worker; worker = worker->next) {
    if (!pthread_equal(worker->thread, thread)) continue;
    worker->is_joined = true;
    step(worker);
  }
}

void search_woke(const struct Loop *loop) {
  // A port wakes its own loop for the program's sake, and V8's tasks do for their own.
  if (loop != &main_loop || (on_main_loop() && is_called_by_v8())) return;
  main_wake_ups++;
  if (on_main_loop()) note_own_news();
}
