#include "policy/play/play.h"

#include "base/callers.h"
#include "base/node.h"
#include "base/time.h"
#include "policy/play/jobs.h"
#include "policy/play/steps.h"

// So many polls past the schedule's end mean that the program has left it.
enum { SPARE_BLOCKING_POLLS = 1000, SPARE_POLLS = 1000000 };

static int64_t told;          // What libuv was last told.
static int64_t last_reading;  // The real time at which it was.
static int64_t skipped;       // How far the program's own clocks are ahead of the real ones.
static uint32_t passes_in_phase, spare_blocking_polls;
static bool just_polled, loop_has_run;
static void *wake_up;

// The milliseconds that the schedule puts before this reading of the loop's clock.
static uint32_t scheduled_delay(void) {
  if (just_polled) {
    just_polled = false;
    return 0;
  }
  unsigned callers = near_callers();
  if (callers & BY_RUN) {
    // Node reads the clock again to start a pass. Before 1.48, libuv may start several in one
    // phase, and a schedule counts each further one as a phase.
    passes_in_phase = callers & BY_UPDATE_TIME ? passes_in_phase + 1 : 0;
    if (passes_in_phase == 1) return 0;
    // A loop with nothing to do reads the clock, but has no phases.
    bool is_first = !loop_has_run;
    loop_has_run = true;
    if (is_first && !uv_loop_alive(uv_default_loop())) return 0;
  }
  enum Event event = callers & BY_RUN ? TIMERS_PHASE : TIMER_CALL;
  count_event(event);
  const struct Step *step = take_step(event);
  return step ? step->value : 0;
}

static int64_t loop_time(void) {
  int64_t now = real_time();
  if (!on_main_loop()) return now;
  int64_t really_passed = now - last_reading;
  int64_t passed = steering ? scheduled_delay() * MILLISECOND : really_passed;
  // To a program that looks at `Date`, a timer must not seem early.
  if (passed > really_passed) skipped += passed - really_passed;
  last_reading = now;
  return told += passed;
}

static int64_t hrtime(void) { return real_time() + (on_main_loop() ? skipped : 0); }
static int64_t date(void) { return read_clock(CLOCK_REALTIME) + (on_main_loop() ? skipped : 0); }

// This poll's jobs report first, and it never blocks.
static int poll(struct Poll poll) {
  if (!on_main_loop() || poll.epoll != uv_backend_fd(uv_default_loop())) return real_poll(poll);
  loop_has_run = true;
  if (!steering) return real_poll(poll);
  count_event(POLL);
  // libuv's own time-out is 0 on its first try whenever it measures idle time.
  bool would_block = uv_backend_timeout(uv_default_loop()) != 0;
  spare_blocking_polls += would_block && spare_polls() > 0;
  if (spare_blocking_polls > SPARE_BLOCKING_POLLS || spare_polls() > SPARE_POLLS) let_go();
  for (const struct Step *step; steering && (step = take_step(POLL));) {
    if (!let_report(step->value)) let_go();
    would_block = false;
  }
  // With no event libuv would poll again. V8's own tasks wake the loop in just this way.
  if (would_block) uv_async_send(wake_up);
  just_polled = steering;
  poll.timeout = 0;
  return real_poll(poll);
}

// The counts start here. No job may be under way.
static bool follow(const uint32_t *numbers, size_t count) {
  if (!wake_up) {
    find_main_loop();
    uv_update_time(uv_default_loop());
    // Its clock must pass through this library.
    wake_up = last_reading ? malloc(uv_handle_size(UV_ASYNC)) : NULL;
    if (!wake_up || uv_async_init(uv_default_loop(), wake_up, NULL) != 0) return false;
    uv_unref(wake_up);
  }
  load_steps((const struct Step *)numbers, count / 3);
  restart_job_count();
  spare_blocking_polls = 0;
  return steering = true;
}

// Node joins its threads on the way out, and would wait for a held one for ever.
static void joining(pthread_t thread) {
  (void)thread;
  if (on_main_loop()) let_go();
}

const struct Policy play_policy = {
    .follow = follow,
    .loop_time = loop_time,
    .hrtime = hrtime,
    .date = date,
    .poll = poll,
    .submitting = play_submitting,
    .submitted = play_submitted,
    .before_report = play_before_report,
    .joining = joining,
};
