// The system calls that libuv and V8 make by number.

#include <stdarg.h>
#include <sys/syscall.h>

#include "base/time.h"
#include "policy/policy.h"

// As much of `struct statx` as is needed. Older C libraries lack it.
struct Status {
  char before[64];
  struct {
    int64_t seconds;
    uint32_t nanoseconds;
  } times[4];
};

static void show_file_times(struct Status *status) {
  for (size_t i = 0; i < LENGTH(status->times); i++) {
    int64_t seconds = status->times[i].seconds;
    if (seconds <= 0 || seconds >= NEVER / SECOND / 2) continue;
    int64_t time = policy.file_time(seconds * SECOND + status->times[i].nanoseconds);
    status->times[i].seconds = time / SECOND;
    status->times[i].nanoseconds = time % SECOND;
  }
}

static bool is_wait(long operation) {
  enum { WAIT = 0, WAIT_BITSET = 9, FLAGS = 128 | 256 };
  return (operation & ~FLAGS) == WAIT || (operation & ~FLAGS) == WAIT_BITSET;
}

HOOK long syscall(long number, ...) {
  long a[6];
  va_list rest;
  va_start(rest, number);
  for (size_t i = 0; i < LENGTH(a); i++) a[i] = va_arg(rest, long);
  va_end(rest);
  if (on_steered_loop() && number == SYS_close) TELL(closing, a[0]);
  if (is_watching && number == SYS_close) note_closed(a[0]);
  bool waits = number == SYS_futex && is_wait((int)a[1]);
  bool is_timed = waits && on_steered_loop() && a[3];
  if (is_timed) TELL(timed_wait, true);
  long result = REAL(syscall)(number, a[0], a[1], a[2], a[3], a[4], a[5]);
  if (is_timed) TELL(timed_wait, false);
  if (waits) TELL(woken);
#ifdef SYS_statx
  if (number == SYS_statx && result == 0 && policy.file_time) show_file_times((void *)a[4]);
#endif
  return result;
}
