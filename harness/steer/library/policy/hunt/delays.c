#include "policy/hunt/delays.h"

#include "base/node.h"
#include "base/time.h"
#include "track/pool.h"

THREAD_LOCAL int64_t timer_due;

int64_t next_timer(void) {
  // A callback may have set an earlier timer since the poll. libuv tells if nothing else is due.
  int fresh = on_main_loop() ? uv_backend_timeout(uv_default_loop()) : 0;
  if (fresh != 0) return fresh;
  return timer_due == 0 ? -1 : (timer_due - real_time()) / MILLISECOND;
}

int64_t delay_at(struct Address address, int64_t detail) {
  return reach(address, real_time() / 1000, detail, jobs_in_flight()) * MILLISECOND;
}
