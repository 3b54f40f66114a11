#include "policy/search/choices.h"

#include "base/trace.h"
#include "track/children.h"
#include "track/pool.h"

THREAD_LOCAL bool is_searched;
THREAD_LOCAL const void *batch_without_news;

// Actors take turns, so one count of each kind does for all.
uint32_t search_point(char kind, int64_t detail) {
  struct Address address = {.kind = kind, .number = ++cast->points[(int)kind]};
  return reach(address, virtual_ms(), detail, bytes_printed());
}

uint32_t choose(char kind, uint32_t options) {
  if (options < 2) return 0;
  uint32_t option = search_point(kind, options);
  if (option < options) return option;
  trace("astray");
  return 0;
}

static _Atomic int64_t printed_when_last_alone;

void note_company(void) {
  bool is_alone = jobs_in_flight() == 0 && !has_children() && !has_workers();
  if (is_alone) printed_when_last_alone = bytes_printed();
}

void beyond_control(const char *word) { report_gap(word, printed_when_last_alone); }
void beyond_control_from_now(const char *word) { report_gap(word, bytes_printed()); }

static bool has_free_children(void) { return has_children() && has_strangers(); }

void note_children_matter(void) {
  if (has_free_children()) beyond_control_from_now("brief-child");
}

void note_meddling(void) {
  if (has_free_children()) beyond_control_from_now("child");
}

// V8 could have woken that poll behind a descriptor, and it would then find this news too. libuv
// keeps the events on its stack, so the callbacks of the poll all run below them.
void note_own_news(void) {
  if ((uintptr_t)__builtin_frame_address(0) < (uintptr_t)batch_without_news)
    beyond_control_from_now("late-wake-up");
}
