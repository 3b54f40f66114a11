// The poll, before which the scheduled jobs finish.

#include "player.h"

// So many polls past the schedule's last phase and poll mean that the program has left it.
enum { SPARE_BLOCKING_POLLS = 1000, SPARE_POLLS = 1000000 };

static void *wake_up;
uint32_t spare_blocking_polls;

bool prepare_wake_up(void) {
  wake_up = malloc(uv_handle_size(UV_ASYNC));
  if (!wake_up || uv_async_init(loop, wake_up, NULL) != 0) return false;
  uv_unref(wake_up);
  return true;
}

// Finishes this poll's jobs. Gives the time for which the poll may block.
static int prepare_poll(int descriptor, int timeout) {
  if (!on_loop_thread || descriptor != uv_backend_fd(loop)) return timeout;
  loop_has_run = true;
  if (!steering) return timeout;
  counts[POLL]++;
  // libuv's own `timeout` is 0 on its first try whenever it measures idle time.
  bool would_block = uv_backend_timeout(loop) != 0;
  if (counts[POLL] > last_scheduled_turn) {
    spare_blocking_polls += would_block;
    if (spare_blocking_polls > SPARE_BLOCKING_POLLS ||
        counts[POLL] - last_scheduled_turn > SPARE_POLLS)
      let_go();
  }
  for (struct Step *step; steering && (step = take_step(POLL));) {
    if (!finish_job(step->value)) let_go();
    would_block = false;
  }
  // With no event libuv would poll again. V8's own tasks wake the loop in just this way.
  if (would_block) uv_async_send(wake_up);
  just_polled = steering;
  return 0;
}

int epoll_pwait(int descriptor, struct epoll_event *events, int capacity, int timeout,
                const sigset_t *mask) {
  return REAL(epoll_pwait)(descriptor, events, capacity, prepare_poll(descriptor, timeout), mask);
}

int epoll_wait(int descriptor, struct epoll_event *events, int capacity, int timeout) {
  return REAL(epoll_wait)(descriptor, events, capacity, prepare_poll(descriptor, timeout));
}
