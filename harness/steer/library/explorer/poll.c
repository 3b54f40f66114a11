// Where a thread waits: in a loop's poll, or in a call that blocks the loop.

#include "explorer.h"

int peek(int epoll, struct epoll_event *events, int capacity, int timeout) {
  int count = REAL(epoll_wait)(epoll, events, capacity, timeout);
  return count < 0 ? 0 : count;
}

// While the loop is blocked, nothing is held for it, and its clock must move.
static int64_t begin_blocking(void) {
  this_loop->waiting = true;
  return real_time();
}

static void end_blocking(int64_t began) {
  this_loop->waiting = false;
  this_loop->last_seen = real_time();
  if (mode != SEARCH) return;
  pass_time((real_time() - began) / MILLISECOND * MILLISECOND);
  if (has_workers() || jobs_in_flight() > 0) BEYOND_CONTROL("long-callback");
}

static int poll_loop(int epoll, struct epoll_event *events, int capacity, int timeout,
                     const sigset_t *mask) {
  if (!steering || !this_loop) return REAL(epoll_pwait)(epoll, events, capacity, timeout, mask);
  if (mode == SEARCH && !on_main_loop()) {
    int count = REAL(epoll_pwait)(epoll, events, capacity, timeout, mask), saved = errno;
    if (timeout != 0) worker_was_woken();
    errno = saved;
    return count;
  }
  note_children_matter();
  if (epoll != this_loop->epoll) {
    // The private loop of `spawnSync`.
    int64_t began = begin_blocking();
    int count = REAL(epoll_pwait)(epoll, events, capacity, timeout, mask), saved = errno;
    end_blocking(began);
    end_poll(true);
    errno = saved;
    return count;
  }
  this_loop->last_seen = real_time();
  int count = (mode == SEARCH ? search_poll : hunt_poll)(epoll, events, capacity, timeout);
  this_loop->last_seen = real_time();
  return count;
}

HOOK int epoll_pwait(int epoll, struct epoll_event *events, int capacity, int timeout,
                     const sigset_t *mask) {
  return poll_loop(epoll, events, capacity, timeout, mask);
}

HOOK int epoll_wait(int epoll, struct epoll_event *events, int capacity, int timeout) {
  return poll_loop(epoll, events, capacity, timeout, NULL);
}

// The preloaded script says when `Atomics.wait` begins and ends, since V8 waits in many ways.
void note_blocking(bool begins, uint32_t timed_out_after_ms) {
  static THREAD_LOCAL int64_t began;
  if (begins) began = begin_blocking();
  // A wait that timed out took as long as it asked for, so that a schedule repeats.
  else end_blocking(timed_out_after_ms ? real_time() - timed_out_after_ms * MILLISECOND : began);
}
