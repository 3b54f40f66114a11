// The clocks, and the poll in which a loop waits for them.

#include <sys/time.h>
#include <unwind.h>

#include "base/node.h"
#include "base/time.h"
#include "hooks/start.h"
#include "policy/policy.h"

static void *_Atomic libuv_reader;  // The function in which libuv reads the system's clocks.

static bool is_in_libuv_reader(void *address) {
  static THREAD_LOCAL struct Answer {
    void *address;
    bool is_in;
  } answers[31];
  static THREAD_LOCAL bool is_asking;
  if (is_asking) libuv_reader = _Unwind_FindEnclosingFunction(address);
  if (is_asking) return false;
  if (!libuv_reader) {
    is_asking = true;
    uv_hrtime();
    is_asking = false;
  }
  struct Answer *answer = &answers[(uintptr_t)address % LENGTH(answers)];
  if (answer->address != address)
    *answer = (struct Answer){address, _Unwind_FindEnclosingFunction(address) == libuv_reader};
  return answer->is_in;
}

// Told that the coarse clock is fine enough, libuv takes loop time, and only that, from it.
HOOK int clock_getres(clockid_t clock, struct timespec *resolution) {
  start_if_node();
  if (policy.loop_time && clock == CLOCK_MONOTONIC_COARSE) clock = CLOCK_MONOTONIC;
  return REAL(clock_getres)(clock, resolution);
}

HOOK int clock_gettime(clockid_t clock, struct timespec *time) {
  void *caller = __builtin_return_address(0);
  start_if_node();
  if (policy.loop_time && clock == CLOCK_MONOTONIC_COARSE) {
    *time = as_timespec(policy.loop_time());
  } else if (policy.hrtime && clock == CLOCK_MONOTONIC && is_in_libuv_reader(caller)) {
    *time = as_timespec(policy.hrtime());
  } else {
    return REAL(clock_gettime)(clock, time);
  }
  return 0;
}

// Where `Date` comes from. C libraries differ on the type of `zone`.
HOOK int hook_gettimeofday(struct timeval *time, void *zone) __asm__("gettimeofday");
int hook_gettimeofday(struct timeval *time, void *zone) {
  start_if_node();
  if (!policy.date || zone) return REAL(gettimeofday)(time, zone);
  int64_t now = policy.date();
  *time = (struct timeval){.tv_sec = now / SECOND, .tv_usec = now % SECOND / 1000};
  return 0;
}

HOOK int epoll_pwait(int epoll, struct epoll_event *events, int capacity, int timeout,
                     const sigset_t *mask) {
  struct Poll poll = {epoll, events, capacity, timeout, mask};
  return this_loop ? ASK(poll, real_poll(poll), poll) : real_poll(poll);
}

HOOK int epoll_wait(int epoll, struct epoll_event *events, int capacity, int timeout) {
  struct Poll poll = {epoll, events, capacity, timeout, NULL};
  return this_loop && policy.poll ? policy.poll(poll)
                                  : REAL(epoll_wait)(epoll, events, capacity, timeout);
}
