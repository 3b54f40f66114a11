#include "policy/play/steps.h"

static struct Step *steps, *steps_end, *next_step[EVENT_KINDS];
static uint32_t counts[EVENT_KINDS], last_turn;

void load_steps(const struct Step *source, size_t count) {
  steps = realloc(steps, (count + 1) * sizeof *steps);
  if (!steps) abort();
  if (count > 0) memcpy(steps, source, count * sizeof *steps);
  steps_end = steps + count;
  last_turn = 0;
  for (int event = 0; event < EVENT_KINDS; event++) {
    counts[event] = 0;
    next_step[event] = steps_end;
  }
  for (struct Step *step = steps_end; step-- > steps;) {
    if (step->event < EVENT_KINDS) next_step[step->event] = step;
    if (step->event != TIMER_CALL && step->count > last_turn) last_turn = step->count;
  }
}

void count_event(enum Event event) { counts[event]++; }

const struct Step *take_step(enum Event event) {
  struct Step *step = next_step[event];
  if (step == steps_end || step->event != event || step->count != counts[event]) return NULL;
  next_step[event]++;
  return step;
}

uint32_t spare_polls(void) { return counts[POLL] > last_turn ? counts[POLL] - last_turn : 0; }

bool some_job_passes(uint32_t submitted, uint32_t many) {
  for (struct Step *step = steps; step < steps_end; step++) {
    if (step->event != POLL || step->value <= submitted) continue;
    uint32_t passed = step->value - 1;
    for (struct Step *earlier = steps; earlier < step; earlier++)
      passed -= earlier->event == POLL && earlier->value < step->value;
    if (passed >= many) return true;
  }
  return false;
}
