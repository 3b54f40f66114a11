#include "policy/points.h"

#include <stdio.h>

#include "base/trace.h"

static struct Entry {
  struct Address address;
  uint32_t value;
} * entries;
static size_t entry_count;
bool calm_points_can_wait;

static int compare_addresses(const void *a, const void *b) {
  return memcmp(a, b, sizeof(struct Address));
}

static void load_schedule(void) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/schedule", run_folder);
  FILE *file = fopen(path, "re");
  if (!file) return;
  struct Entry entry;
  struct Address *at = &entry.address;
  for (size_t room = 0; fscanf(file, "%u%u%u%u%u", &at->scope, &at->kind, &at->number, &at->turn,
                               &entry.value) == 5;) {
    if (entry_count == room) entries = realloc(entries, (room = room * 2 + 16) * sizeof entry);
    if (!entries) abort();
    entries[entry_count++] = entry;
  }
  fclose(file);
  if (entries) qsort(entries, entry_count, sizeof entry, compare_addresses);
}

void open_points(void) {
  load_schedule();
  open_trace_of(getpid());
}

void begin_points(uint32_t scope) {
  find_main_loop();
  enter_scope(&main_loop, scope);
  open_points();
  trace("begin %x", scope);
  steering = true;
}

struct Address next_address(char kind) {
  return (struct Address){this_loop->scope, kind, ++this_loop->counts[(int)kind], 0};
}

uint32_t value_at(struct Address address) {
  const struct Entry *entry =
      entries ? bsearch(&address, entries, entry_count, sizeof *entry, compare_addresses) : NULL;
  return entry ? entry->value : 0;
}

uint32_t reach(struct Address at, int64_t time, int64_t detail, int64_t context) {
  uint32_t value = value_at(at), thread = this_loop ? this_loop->number : 0;
  (value == 0 && calm_points_can_wait ? trace_soon : trace)(
      "point %u %" PRId64 " %x %c %u %u %u %" PRId64 " %" PRId64, thread, time, at.scope, at.kind,
      at.number, at.turn, value, detail, context);
  return value;
}
