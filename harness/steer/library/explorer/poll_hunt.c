// A poll in a hunt: run the jobs that are not late, and show the descriptors that are not held.

#include "explorer.h"

#include <inttypes.h>

int64_t next_timer(const struct Loop *loop) {
  // A callback may have set an earlier timer since the poll. libuv tells if nothing else is due.
  int fresh = mode == HUNT && loop == &main_loop ? uv_backend_timeout(uv_default_loop()) : 0;
  if (fresh != 0) return fresh;
  return loop->timer_due == 0 ? -1 : (loop->timer_due - real_time()) / MILLISECOND;
}

static void run_jobs(void) {
  uint32_t jobs[MAX_EVENTS];
  // A poll must not be kept for long from its timers by a flood of jobs.
  int64_t end = real_time() + 20 * MILLISECOND;
  while (real_time() < end && held_jobs(this_loop, jobs) > 0) finish_job(jobs[0]);
}

// Only what comes from another process or through the network stack can be late.
static bool can_be_late(const struct Descriptor *entry) {
  return entry->nature == TCP || entry->nature == DATAGRAMS || entry->nature == CHILD_PIPE;
}

// Leaves the events that may be seen now, and gives their number.
static int drop_held(struct epoll_event *events, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    struct Descriptor *entry = describe(events[i].data.fd);
    if (!can_be_late(entry) || !hold_descriptor(entry)) events[kept++] = events[i];
  }
  count = kept;
  kept = 0;
  for (int i = 0; i < count; i++) {
    struct Descriptor *entry = describe(events[i].data.fd);
    if (entry->nature == SIGNALS && is_exit_held()) continue;
    if (entry->is_held)
      trace("shown %" PRId64 " %" PRIx32 " %" PRIu32 " %" PRIu32 , real_time() / 1000,
            entry->scope, entry->number, entry->readiness);
    entry->is_held = false;
    events[kept++] = events[i];
  }
  return kept;
}

// The events were ready before the stall, and what becomes ready during it waits for the next poll.
static void stall_after(const struct epoll_event *events, int count) {
  bool is_useful = false;
  for (int i = 0; i < count; i++) is_useful |= known_nature(events[i].data.fd) != WAKE_UP;
  if (is_useful) sleep_for(next_point(this_loop, POINT_AFTER_POLL, next_timer(this_loop)) * MILLISECOND);
}

int hunt_poll(int epoll, struct epoll_event *events, int capacity, int timeout) {
  struct Loop *loop = this_loop;
  // libuv tries once without waiting, so 0 says nothing about the next timer.
  int wanted = timeout == 0 && on_main_loop() ? uv_backend_timeout(uv_default_loop()) : timeout;
  if (wanted != 0) loop->timer_due = wanted < 0 ? 0 : real_time() + wanted * MILLISECOND;
  int64_t end = timeout < 0 ? NEVER : real_time() + timeout * MILLISECOND;
  run_jobs();
  int ready = peek(epoll, events, capacity, 0), count = drop_held(events, ready);
  for (int64_t now; count == 0 && (now = real_time()) < end;) {
    loop->waiting = true;
    // A held descriptor would end the wait at once.
    if (ready > 0) sleep_for(MILLISECOND / 2);
    int wait = ready > 0 ? 0 : end == NEVER ? -1 : (int)((end - now - 1) / MILLISECOND + 1);
    ready = peek(epoll, events, capacity, wait);
    loop->waiting = false;
    loop->last_seen = real_time();
    count = drop_held(events, ready);
  }
  stall_after(events, count);
  // A timer that fires late may share its phase with the next.
  if (count == 0 && timeout > 0) sleep_for(next_point(loop, POINT_TIMERS_PHASE, -1) * MILLISECOND);
  end_poll(true);
  return count;
}
