#include "base/time.h"

int64_t read_clock(clockid_t clock) {
  struct timespec time = {0};
  REAL(clock_gettime)(clock, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

int64_t real_time(void) { return read_clock(CLOCK_MONOTONIC); }

struct timespec as_timespec(int64_t time) {
  return (struct timespec){.tv_sec = time / SECOND, .tv_nsec = time % SECOND};
}

void sleep_for(int64_t span) {
  if (span <= 0) return;
  struct timespec end = as_timespec(real_time() + span);
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {
  }
}

bool wait_at_most(sem_t *semaphore, int64_t span) {
  int saved = errno, result;
  struct timespec end = as_timespec(read_clock(CLOCK_REALTIME) + span);
  while ((result = sem_timedwait(semaphore, &end)) != 0 && errno == EINTR) {
  }
  errno = saved;
  return result == 0;
}
