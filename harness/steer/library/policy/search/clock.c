#include "policy/search/clock.h"

#include "base/callers.h"
#include "base/node.h"
#include "base/trace.h"
#include "policy/search/choices.h"

static bool is_skewed, sleeps_whole_stalls;
static _Atomic bool date_is_behind;
static THREAD_LOCAL int64_t monotonic_origin;
static THREAD_LOCAL uint32_t readings_in_a_row;
static THREAD_LOCAL bool is_virtual, just_polled, turn_is_stray, polled_since_timers;

static void start_date(void) {
  // On a whole second, since HTTP's `Date` header sets a timer for the rest of the second.
  cast->date_origin = read_clock(CLOCK_REALTIME) / SECOND * SECOND;
  // A year, a month, a day, an hour, a minute and a second, so that every field of a date differs.
  if (is_skewed) cast->date_origin += (int64_t)(398 * 86400 + 3661) * SECOND;
}

void start_clock(void) {
  monotonic_origin = (real_time() / MILLISECOND + 1) * MILLISECOND - cast->elapsed;
  if (!this_actor) start_date();
  is_virtual = true;
  uv_update_time(this_loop->handle);
}

void skew_clocks(void) { is_skewed = true; }
void sleep_whole_stalls(void) { sleeps_whole_stalls = true; }
void catch_up_date(void) { date_is_behind = true; }

void pass_time(int64_t span) {
  if (span > 0) cast->elapsed += span;
}

void stall(uint32_t ms) {
  // Enough for what the kernel has put off, such as an acknowledgement.
  enum { LONGEST_SLEEP_MS = 50 };
  bool skips = ms > LONGEST_SLEEP_MS && !sleeps_whole_stalls && !has_strangers();
  if (skips) trace("note 0 0 skipped");
  int64_t span = (skips ? LONGEST_SLEEP_MS : ms) * MILLISECOND;
  show_life(span);
  sleep_for(span);
  pass_time(ms * MILLISECOND);
}

void end_poll(bool counts_as_turn) {
  just_polled = polled_since_timers = true;
  turn_is_stray = !counts_as_turn;
  readings_in_a_row = 0;
}

static void before_loop_reading(void) {
  static THREAD_LOCAL bool has_ended;
  if (just_polled) {
    just_polled = false;
    return;
  }
  unsigned callers = near_callers(), reader = callers & (BY_RUN | BY_UPDATE_TIME);
  if (reader == BY_UPDATE_TIME) stall(search_point(POINT_TIMER_CALL, -1));
  if (reader != BY_RUN || turn_is_stray) return;
  // Node turns the loop again to close its handles, when no more JavaScript can run.
  has_ended |= (callers & BY_TEARDOWN) != 0;
  if (has_ended) return;
  stall(search_point(POINT_TIMERS_PHASE, !polled_since_timers));
  polled_since_timers = false;
}

static bool reads_virtual_time(void) {
  return is_virtual && this_loop && !(this_actor && cast->is_disbanded);
}

// An actor that is left to itself goes on from where its clock was.
static int64_t own_real_time(void) {
  static THREAD_LOCAL int64_t lead;
  if (is_virtual && this_loop) {
    lead = monotonic_origin + cast->elapsed + MILLISECOND - real_time();
    is_virtual = false;
  }
  return real_time() + (lead > 0 ? lead : 0);
}

int64_t search_loop_time(void) {
  if (!reads_virtual_time()) return own_real_time();
  if (is_searching()) before_loop_reading();
  readings_in_a_row = 0;
  return monotonic_origin + cast->elapsed;
}

// A program that only reads the clock is waiting for it to move.
static int64_t program_reading(void) {
  enum { READINGS_OF_A_BUSY_WAIT = 2000, READINGS_A_MILLISECOND = 50 };
  if (++readings_in_a_row > READINGS_OF_A_BUSY_WAIT &&
      readings_in_a_row % READINGS_A_MILLISECOND == 0)
    stall(1);
  static THREAD_LOCAL int64_t drift;
  if (is_skewed) return cast->elapsed + (drift += MILLISECOND + 37000);
  // No two readings are equal, yet together they stay below a millisecond.
  static THREAD_LOCAL int64_t last_elapsed, ticks;
  if (last_elapsed != cast->elapsed) ticks = 0;
  last_elapsed = cast->elapsed;
  if (ticks < MILLISECOND / 2) ticks += 100;
  return cast->elapsed + ticks;
}

int64_t search_hrtime(void) {
  return reads_virtual_time() ? monotonic_origin + program_reading() : own_real_time();
}

int64_t search_date(void) {
  if (!reads_virtual_time()) return read_clock(CLOCK_REALTIME);
  int64_t now = program_reading();
  if (atomic_exchange(&date_is_behind, false)) {
    int64_t origin = (read_clock(CLOCK_REALTIME) - cast->elapsed) / MILLISECOND * MILLISECOND;
    if (origin >= cast->date_origin) cast->date_origin = origin + MILLISECOND;
  }
  return cast->date_origin + now;
}
