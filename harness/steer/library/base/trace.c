#include "base/trace.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>

#include "base/run.h"

static int file = -1;

void open_trace_of(pid_t process) {
  char path[PATH_MAX];
  if (file >= 0) return;
  in_run_folder(path, "trace", process);
  file = set_aside(REAL(open)(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
}

// Unbuffered: the process may be killed at any moment.
void trace_text(const char *lines) {
  int saved = errno;
  if (file >= 0) REAL(write)(file, lines, strlen(lines));
  errno = saved;
}

static THREAD_LOCAL char unwritten[1024];

void flush_trace(void) {
  if (*unwritten) trace_text(unwritten);
  *unwritten = '\0';
}

static void add_line(const char *format, va_list arguments) {
  char line[8192];
  vsnprintf(line, sizeof line - 1, format, arguments);
  size_t length = strlen(strcat(line, "\n"));
  if (strlen(unwritten) + length >= sizeof unwritten) flush_trace();
  if (length < sizeof unwritten) strcat(unwritten, line);
  else trace_text(line);
}

void trace_soon(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_line(format, arguments);
  va_end(arguments);
}

void trace(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_line(format, arguments);
  va_end(arguments);
  flush_trace();
}

void mark(int what, uint32_t number) {
  int saved = errno;
  syscall(SYS_getpriority, (long)MARK, (long)what, (long)number);
  errno = saved;
}

void report_gap(const char *word, int64_t printed) {
  static const char *_Atomic said[64];
  if (!steering) return;
  for (size_t i = 0; i < LENGTH(said); i++) {
    const char *earlier = NULL;
    if (atomic_compare_exchange_strong(&said[i], &earlier, word)) break;
    if (strcmp(earlier, word) == 0) return;
  }
  trace("uncontrolled %s %" PRId64, word, printed);
}

void report_full_table(void) { report_gap("full-table", 0); }
