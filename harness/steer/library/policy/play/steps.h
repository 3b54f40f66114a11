// The steps of an `s1` schedule, and how far the run has come in them.

#pragma once
#include "base/libc.h"

// The codes come from `codes.rs`.
enum Event {
  TIMER_CALL = STEP_TIMER_CALL,
  TIMERS_PHASE = STEP_TIMERS_PHASE,
  POLL = STEP_POLL,
  EVENT_KINDS
};

// At the `count`-th event of a kind, `value` milliseconds pass or job `value` finishes.
struct Step {
  uint32_t event, count, value;
};

// They are sorted by event and count.
void load_steps(const struct Step *source, size_t count);
void count_event(enum Event event);
// Takes a step that belongs to the latest event of this kind, if one is left.
const struct Step *take_step(enum Event event);
// How many polls there have been since the schedule's last phase and poll.
uint32_t spare_polls(void);
// Whether some job after the first `submitted` is to finish before `many` older ones.
bool some_job_passes(uint32_t submitted, uint32_t many);
