// Time. In a search, the main thread's clocks stand still until the loop waits or the schedule
// stalls it, and every virtual millisecond is also slept, so that no other clock is outrun. In a
// hunt they are real, and a stall is a sleep.

#include "explorer.h"

#include <inttypes.h>
#include <sys/time.h>
#include <unwind.h>

static bool is_virtual, is_skewed;
static _Atomic int64_t elapsed;  // Virtual nanoseconds since the program began.
static int64_t monotonic_origin, date_origin;
static _Atomic bool date_is_behind;
static void *libuv_reader;  // The function in which libuv reads the system's clocks.
static uint32_t readings_in_a_row;
static THREAD_LOCAL bool just_polled;
static bool turn_is_stray, polled_since_timers;

static int64_t read_clock(clockid_t clock) {
  struct timespec time;
  REAL(clock_gettime)(clock, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

static struct timespec as_timespec(int64_t time) {
  return (struct timespec){.tv_sec = time / SECOND, .tv_nsec = time % SECOND};
}

int64_t real_time(void) { return read_clock(CLOCK_MONOTONIC); }
int64_t virtual_ms(void) { return elapsed / MILLISECOND; }

void sleep_for(int64_t nanoseconds) {
  if (nanoseconds <= 0) return;
  struct timespec end = as_timespec(real_time() + nanoseconds);
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {}
}

bool wait_at_most(sem_t *semaphore, int64_t nanoseconds) {
  int saved = errno, result;
  struct timespec end = as_timespec(read_clock(CLOCK_REALTIME) + nanoseconds);
  while ((result = sem_timedwait(semaphore, &end)) != 0 && errno == EINTR) {}
  errno = saved;
  return result == 0;
}

void start_clock(void) {
  monotonic_origin = (real_time() / MILLISECOND + 1) * MILLISECOND;
  // On a whole second, since HTTP's `Date` header sets a timer for the rest of the second.
  date_origin = read_clock(CLOCK_REALTIME) / SECOND * SECOND;
  // A year, a month, a day, an hour, a minute and a second, so that every field of a date differs.
  if (is_skewed) date_origin += (int64_t)(398 * 86400 + 3661) * SECOND;
  is_virtual = true;
  uv_update_time(uv_default_loop());
}

// For the control run, whose output shows whether the clocks reach it. Loop time is left alone.
void skew_clocks(void) { is_skewed = true; }

// For time that has really passed.
void pass_time(int64_t nanoseconds) {
  if (nanoseconds > 0) elapsed += nanoseconds;
}

// A file's time stamp or another process can show that `Date` has stood still. It is a wall clock,
// which may be stepped, so it alone catches up.
void catch_up_date(void) { date_is_behind = true; }

void end_poll(bool counts_as_turn) {
  just_polled = true;
  if (!on_main_loop()) return;
  turn_is_stray = !counts_as_turn;
  polled_since_timers = true;
  readings_in_a_row = 0;
}

static void stall(uint32_t ms) {
  sleep_for(ms * MILLISECOND);
  if (mode == SEARCH) pass_time(ms * MILLISECOND);
}

// libuv's own readings are within this many frames of `uv_run`. One made by JavaScript has V8's
// frames in between, which are more, or have no unwind tables at all.
enum { NEAR_FRAMES = 12 };

// Node turns the loop again to close its handles, when no more JavaScript can run.
static bool has_ended(void) {
  static THREAD_LOCAL bool ended;
  if (!ended && free_environment) ended = find_caller(free_environment, NEAR_FRAMES).found;
  return ended;
}

static void before_loop_reading(void) {
  if (just_polled) {
    just_polled = false;
    return;
  }
  struct Caller run = find_caller(uv_run, NEAR_FRAMES);
  if (!run.found && run.through_update_time) {
    stall(next_point(this_loop, POINT_TIMER_CALL, next_timer(this_loop)));
  } else if (mode == SEARCH && run.found && !run.through_update_time && !turn_is_stray &&
             !has_ended()) {
    stall(next_point(this_loop, POINT_TIMERS_PHASE, !polled_since_timers));
    polled_since_timers = false;
  }
}

// A program that only reads the clock is waiting for it to move.
static int64_t program_reading(void) {
  enum { READINGS_OF_A_BUSY_WAIT = 2000, READINGS_A_MILLISECOND = 50 };
  if (++readings_in_a_row > READINGS_OF_A_BUSY_WAIT &&
      readings_in_a_row % READINGS_A_MILLISECOND == 0)
    stall(1);
  static int64_t drift;
  if (is_skewed) return elapsed + (drift += MILLISECOND + 37000);
  // No two readings are equal, yet together they stay below a millisecond.
  static int64_t last_elapsed, ticks;
  if (last_elapsed != elapsed) ticks = 0;
  last_elapsed = elapsed;
  if (ticks < MILLISECOND / 2) ticks += 100;
  return elapsed + ticks;
}

// Told that the coarse clock is fine enough, libuv takes loop time, and only that, from it.
HOOK int clock_getres(clockid_t clock, struct timespec *resolution) {
  if (mode != PASSIVE && clock == CLOCK_MONOTONIC_COARSE) clock = CLOCK_MONOTONIC;
  return REAL(clock_getres)(clock, resolution);
}

HOOK int clock_gettime(clockid_t clock, struct timespec *time) {
  if (mode == PASSIVE) return REAL(clock_gettime)(clock, time);
  void *caller = __builtin_return_address(0);
  bool reads_virtual_time = is_virtual && on_main_loop();
  if (clock == CLOCK_MONOTONIC_COARSE) {
    if (!libuv_reader && on_main_loop()) libuv_reader = _Unwind_FindEnclosingFunction(caller);
    if (is_searching() || is_hunting()) before_loop_reading();
    if (reads_virtual_time) readings_in_a_row = 0;
    *time = as_timespec(reads_virtual_time ? monotonic_origin + elapsed : real_time());
    return 0;
  }
  // `hrtime`. V8 keeps the real clock, from which it computes the deadlines of timed waits.
  if (reads_virtual_time && clock == CLOCK_MONOTONIC &&
      _Unwind_FindEnclosingFunction(caller) == libuv_reader) {
    *time = as_timespec(monotonic_origin + program_reading());
    return 0;
  }
  return REAL(clock_gettime)(clock, time);
}

// Where `Date` comes from.
HOOK int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  if (!is_virtual || !on_main_loop() || zone) return REAL(gettimeofday)(time, zone);
  int64_t now = program_reading();
  if (atomic_exchange(&date_is_behind, false)) {
    int64_t origin = (read_clock(CLOCK_REALTIME) - elapsed) / MILLISECOND * MILLISECOND;
    if (origin >= date_origin) date_origin = origin + MILLISECOND;
  }
  now += date_origin;
  *time = (struct timeval){.tv_sec = now / SECOND, .tv_usec = now % SECOND / 1000};
  return 0;
}
