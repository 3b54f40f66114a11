// The loop's clock, which moves only where the schedule says.

#include "callers.h"

static int64_t loop_time;     // What libuv is told, in nanoseconds.
static int64_t last_reading;  // The real time at which it was last told.
static int64_t skipped;       // How far the program's own clocks are ahead of the real ones.
void *libuv_reader;           // The function in which libuv reads the system's clocks.
static uint32_t passes_in_phase;
bool just_polled, loop_has_run;

int64_t real_time(clockid_t clock) {
  struct timespec time;
  REAL(clock_gettime)(clock, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

// The milliseconds that the schedule puts before this reading of the loop's clock.
static uint32_t scheduled_delay(void) {
  if (just_polled) {
    just_polled = false;
    return 0;
  }
  struct Search run = find_caller(uv_run, NEAR_FRAMES);
  if (run.found && run.through_update_time) {
    // Node reads the clock again to start a pass. Before 1.48, libuv may start several in one
    // phase, and a schedule counts each further one as a phase.
    if (++passes_in_phase == 1) return 0;
  } else if (run.found) {
    passes_in_phase = 0;
  }
  if (run.found && !loop_has_run) {
    loop_has_run = true;
    // A loop with nothing to do reads the clock, but has no phases.
    if (!uv_loop_alive(loop)) return 0;
  }
  enum Event event = run.found ? TIMERS_PHASE : TIMER_CALL;
  counts[event]++;
  struct Step *step = take_step(event);
  return step ? step->value : 0;
}

static int64_t read_loop_clock(void) {
  int64_t now = real_time(CLOCK_MONOTONIC);
  int64_t really_passed = now - last_reading;
  int64_t passed = steering ? scheduled_delay() * MILLISECOND : really_passed;
  // To a program that looks at `Date`, a timer must not seem early.
  if (passed > really_passed) skipped += passed - really_passed;
  last_reading = now;
  return loop_time += passed;
}

// Told that the coarse clock is fine enough, libuv takes loop time, and only that, from it.
int clock_getres(clockid_t clock, struct timespec *resolution) {
  return REAL(clock_getres)(clock == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : clock, resolution);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  void *caller = __builtin_return_address(0);
  int64_t now;
  if (on_loop_thread && clock == CLOCK_MONOTONIC_COARSE) {
    if (!libuv_reader) libuv_reader = _Unwind_FindEnclosingFunction(caller);
    now = read_loop_clock();
  } else if (on_loop_thread && clock == CLOCK_MONOTONIC &&
             _Unwind_FindEnclosingFunction(caller) == libuv_reader) {
    // `hrtime`. V8 keeps the real clock, from which it computes the deadlines of timed waits.
    now = real_time(clock) + skipped;
  } else {
    return REAL(clock_gettime)(clock == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : clock, time);
  }
  *time = (struct timespec){.tv_sec = now / SECOND, .tv_nsec = now % SECOND};
  return 0;
}

// Where `Date` comes from.
int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  if (!on_loop_thread || zone) return REAL(gettimeofday)(time, zone);
  int64_t now = real_time(CLOCK_REALTIME) + skipped;
  *time = (struct timeval){.tv_sec = now / SECOND, .tv_usec = now % SECOND / 1000};
  return 0;
}
