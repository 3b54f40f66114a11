#include "policy/hunt/readings.h"

#include <sys/resource.h>

#include "base/callers.h"
#include "base/node.h"
#include "policy/hunt/company.h"
#include "policy/hunt/delays.h"
#include "policy/hunt/family.h"

// libuv counts whole milliseconds, so a timer that is set late in one and runs early in another is
// short by nearly one, as the program's clocks tell it. To repeat, that is not left to timing: for
// their first few readings after the timer, those clocks show the earliest time that they could.
// The loop's clock stands with them, or a later timer would seem earlier still.

enum Clock { HRTIME, DATE, CLOCKS };
enum { EARLY_READINGS = 50 };

static THREAD_LOCAL struct Reading {
  int64_t latest;      // What the program was last told.
  int64_t at, effort;  // The real time of that and the thread's own, or 0 if it was not just now.
  int64_t lead;        // Of this clock over the loop's, when the early timer was set.
  bool is_measured;    // Whether that lead is of a reading that was made with the timer call.
  int64_t ceiling;
} readings[CLOCKS];

static THREAD_LOCAL struct {
  bool is_set;
  int64_t rival_due;  // Of the timer that was first until then.
  int64_t due;
  uint32_t readings_left;
  int64_t effort;  // The thread's, when the timer was set, and then when it came.
  bool stops_loop_time;
} early;

static THREAD_LOCAL int64_t loop_ms;  // The loop's latest reading, as libuv rounds it.

static int64_t read_now(enum Clock clock) {
  if (clock == HRTIME) return run_time();
  return read_clock(CLOCK_REALTIME) + company->skipped - lag_at(real_time()) + date_shift;
}

// Whether a quick machine could have done in no time what this thread has done since.
static bool is_little_since(int64_t effort) {
  int64_t most = 2 * MILLISECOND * (company->slowed_since ? SLOWDOWN : 1);
  return read_clock(CLOCK_THREAD_CPUTIME_ID) - effort < most;
}

void forget_readings(void) { readings[HRTIME].at = readings[DATE].at = 0; }

// Since the last call. To be kept waiting for a processor is no sleep: a quick machine is not.
static bool has_slept(void) {
  static THREAD_LOCAL struct Rest {
    int64_t yields, skipped, time;
  } latest;
  struct rusage usage = {0};
  getrusage(RUSAGE_THREAD, &usage);
  struct Rest before = latest;
  latest = (struct Rest){.yields = usage.ru_nvcsw, .skipped = company->skipped};
  latest.time = real_time() + latest.skipped - read_clock(CLOCK_THREAD_CPUTIME_ID);
  bool has_yielded = latest.yields != before.yields || latest.skipped != before.skipped;
  return has_yielded && latest.time - before.time >= MILLISECOND / 2;
}

static bool is_early_at_stake(void) { return early.is_set || early.readings_left > 0; }

static bool are_clocks_held(void) { return early.stops_loop_time || early.readings_left > 0; }

// No clock may hide a sleep, or more work than a quick machine does in no time.
static void release_clocks_if_due(void) {
  bool slept = has_slept();
  if (slept) {
    forget_readings();
    early.due = NEVER;
  }
  if (are_clocks_held() && (slept || !is_little_since(early.effort))) {
    early.readings_left = early.stops_loop_time = 0;
  }
}

// A reading counts as made with the timer call if a quick machine could have made it so.
static bool is_recent(const struct Reading *reading) {
  return reading->at && real_time() - reading->at < 100 * MILLISECOND &&
         is_little_since(reading->effort);
}

// Whichever of the timers from here on comes first must be no earlier than it can be. But one that
// is measured goes before those that were not, such as a runner's time-out: their leads differ by
// where in a millisecond they were set, and the failure would come and go with that.
static void take_lead(enum Clock clock) {
  struct Reading *reading = &readings[clock];
  bool is_measured = is_recent(reading);
  int64_t time = is_measured ? reading->latest : read_now(clock);
  int64_t lead = (clock == DATE ? time / MILLISECOND * MILLISECOND : time) - loop_ms;
  bool is_first = !early.is_set || (is_measured && !reading->is_measured);
  if (is_first) reading->is_measured = is_measured;
  if (is_first || lead > reading->lead) reading->lead = lead;
}

static void at_timer_call(void) {
  int64_t rival = next_timer(), rival_due = rival > 0 ? loop_ms + rival * MILLISECOND : NEVER;
  stall_at(POINT_TIMER_CALL, rival);
  bool is_wanted = hunt_point(next_address(POINT_EARLY_TIMER), rival) != 0;
  if (is_wanted || is_early_at_stake()) release_clocks_if_due();
  if (early.readings_left == 0) loop_ms = run_time() / MILLISECOND * MILLISECOND;
  for (int clock = 0; clock < CLOCKS && (is_wanted || early.is_set); clock++) take_lead(clock);
  if (is_wanted && !early.is_set) {
    early.is_set = true;
    early.due = NEVER;
    early.rival_due = rival_due;
  }
  early.stops_loop_time = is_wanted;
  if (is_wanted) early.effort = read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void note_poll_over(int timeout, bool is_prompt) {
  if (!is_prompt) forget_readings();
  has_slept();  // The wait of a poll is accounted for here.
  if (timeout != 0) early.readings_left = early.stops_loop_time = 0;
  if (!early.is_set) return;
  if (timeout > 0) early.due = loop_ms + timeout * MILLISECOND;
  if (run_time() < early.due) return;
  early.is_set = early.stops_loop_time = false;
  if (early.due < loop_ms) early.due = loop_ms;
  if (early.due >= early.rival_due) return;
  loop_ms = early.due;
  early.readings_left = EARLY_READINGS;
  early.effort = read_clock(CLOCK_THREAD_CPUTIME_ID);
  readings[HRTIME].ceiling = early.due + readings[HRTIME].lead - MILLISECOND * 9 / 10;
  readings[DATE].ceiling = early.due + readings[DATE].lead - MILLISECOND / 10;
}

int64_t hunt_loop_time(void) {
  if (!on_steered_loop()) return run_time();
  // The loop's time is that from which the leads were taken.
  if ((near_callers() & (BY_RUN | BY_UPDATE_TIME)) == BY_UPDATE_TIME) {
    at_timer_call();
    return loop_ms;
  }
  if (is_early_at_stake()) release_clocks_if_due();
  // A short timer must not be due before the loop has waited for it, or its length stays unknown.
  if (!are_clocks_held()) loop_ms = run_time() / MILLISECOND * MILLISECOND;
  return loop_ms;
}

static int64_t program_reading(enum Clock clock, char kind) {
  struct Reading *reading = &readings[clock];
  bool is_point = !has_had_enough(kind);
  if (is_point) stall_at(kind, next_timer());
  if (is_point || is_early_at_stake()) release_clocks_if_due();
  int64_t now = read_now(clock);
  if (early.readings_left > 0) {
    early.readings_left--;
    if (reading->ceiling < reading->latest) reading->ceiling = reading->latest;
    if (now > reading->ceiling) now = reading->ceiling += 1000;
  }
  reading->at = is_point ? real_time() : 0;
  if (is_point) reading->effort = read_clock(CLOCK_THREAD_CPUTIME_ID);
  return reading->latest = now;
}

// libuv and V8 read it too, as often as they happen to. V8 keeps the real clock: it would take a
// skipped second for an idle one, and spend it on collecting garbage.
int64_t hunt_hrtime(void) {
  unsigned callers = near_callers();
  if (callers & BY_PLATFORM) return real_time();
  bool is_programs = on_steered_loop() && platform_time && !(callers & BY_RUN);
  return is_programs ? program_reading(HRTIME, POINT_HRTIME_READING) : run_time();
}

int64_t hunt_date(void) {
  return on_steered_loop() ? program_reading(DATE, POINT_DATE_READING) : read_now(DATE);
}

void set_date_of_scope(void) {
  struct Address address = {this_loop->scope, POINT_DATE, 1, 0};
  if (value_at(address) == 0) return;
  date_shift += hunt_point(address, -1) * SECOND - read_now(DATE);
  readings[DATE].latest = 0;
}
