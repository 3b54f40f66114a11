// The schedule that is read, and the trace that is written. Strategies live in Rust: here a point
// only looks up its value and says that it was reached.

#include "explorer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/syscall.h>

struct Entry {
  uint32_t scope, kind, number, turn, value;
};

static struct Entry *entries;
static size_t entry_count;
static int trace_file = -1;

static int compare_addresses(const void *a, const void *b) {
  return memcmp(a, b, offsetof(struct Entry, value));
}

void load_schedule(const char *folder) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/schedule", folder);
  FILE *file = fopen(path, "re");
  if (!file) return;
  struct Entry entry;
  for (size_t room = 0; fscanf(file, "%" SCNu32 "%" SCNu32 "%" SCNu32 "%" SCNu32 "%" SCNu32,
                               &entry.scope, &entry.kind, &entry.number, &entry.turn,
                               &entry.value) == 5;) {
    if (entry_count == room) entries = realloc(entries, (room = room * 2 + 16) * sizeof entry);
    if (!entries) abort();
    entries[entry_count++] = entry;
  }
  fclose(file);
  if (entries) qsort(entries, entry_count, sizeof entry, compare_addresses);
}

void open_trace(const char *folder) {
  // Far up, so that the program's own descriptors keep their numbers.
  enum { FIRST_SPARE_DESCRIPTOR = 900 };
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/trace.%d", folder, getpid());
  int file = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (file < 0) return;
  trace_file = fcntl(file, F_DUPFD_CLOEXEC, FIRST_SPARE_DESCRIPTOR);
  if (trace_file < 0) trace_file = file;
  else close(file);
}

// A line at a time, unbuffered: the process may be killed at any moment.
void trace(const char *format, ...) {
  if (trace_file < 0) return;
  int saved = errno;
  char line[8192];
  va_list arguments;
  va_start(arguments, format);
  size_t length = vsnprintf(line, sizeof line - 1, format, arguments);
  va_end(arguments);
  if (length > sizeof line - 2) length = sizeof line - 2;
  line[length++] = '\n';
  syscall(SYS_write, trace_file, line, length);
  errno = saved;
}

int64_t bytes_printed(void) { return lseek(STDOUT_FILENO, 0, SEEK_CUR); }

uint32_t point(const struct Loop *loop, char kind, uint32_t number, uint32_t turn, int64_t detail) {
  struct Entry address = {.scope = loop->scope, .kind = kind, .number = number, .turn = turn};
  const struct Entry *entry =
      entries ? bsearch(&address, entries, entry_count, sizeof address, compare_addresses) : NULL;
  uint32_t value = entry ? entry->value : 0;
  int saved = errno;
  // A search wants to know how much had been printed; a hunt, what else was under way.
  int64_t time = mode == SEARCH ? virtual_ms() : real_time() / 1000;
  int64_t context = mode == SEARCH ? bytes_printed() : jobs_in_flight();
  trace("point %" PRIu32 " %" PRId64 " %" PRIx32 " %c %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRId64
        " %" PRId64,
        loop->number, time, loop->scope, kind, number, turn, value, detail, context);
  errno = saved;
  return value;
}

uint32_t next_point(struct Loop *loop, char kind, int64_t detail) {
  return point(loop, kind, ++loop->counts[(int)kind], 0, detail);
}

uint32_t choose(char kind, uint32_t options) {
  if (options < 2) return 0;
  uint32_t option = next_point(&main_loop, kind, options);
  if (option < options) return option;
  trace("astray");
  return 0;
}
