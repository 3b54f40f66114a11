// The steps of a schedule, and how far the run has come in them.

#include "player.h"

struct Step *steps, *steps_end;
uint32_t counts[EVENT_KINDS];
uint32_t last_scheduled_turn;
static struct Step *next_step[EVENT_KINDS];

void load_schedule(const struct Step *source, size_t count) {
  steps = realloc(steps, (count + 1) * sizeof *steps);
  if (!steps) abort();
  if (count > 0) memcpy(steps, source, count * sizeof *steps);
  steps_end = steps + count;
  last_scheduled_turn = 0;
  for (int event = 0; event < EVENT_KINDS; event++) {
    counts[event] = 0;
    next_step[event] = steps_end;
  }
  for (struct Step *step = steps_end; step-- > steps;) {
    if (step->event < EVENT_KINDS) next_step[step->event] = step;
    if (step->event != TIMER_CALL && step->count > last_scheduled_turn)
      last_scheduled_turn = step->count;
  }
}

// Takes a step that belongs to the current event of this kind, if one is left.
struct Step *take_step(enum Event event) {
  struct Step *step = next_step[event];
  if (step == steps_end || step->event != event || step->count != counts[event]) return NULL;
  next_step[event]++;
  return step;
}
