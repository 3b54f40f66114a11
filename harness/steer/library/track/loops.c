#include "track/loops.h"

#include "base/node.h"
#include "base/time.h"

struct Loop main_loop = {.epoll = -1};
THREAD_LOCAL struct Loop *this_loop;
THREAD_LOCAL struct Birth birth;

static uintptr_t main_loop_start, main_loop_size;
static _Atomic uint32_t worker_count, live_workers;
static THREAD_LOCAL bool next_mutex_is_for_reports;

void find_main_loop(void) {
  main_loop_start = (uintptr_t)uv_default_loop();
  main_loop_size = uv_loop_size();
  main_loop.epoll = uv_backend_fd(uv_default_loop());
  main_loop.last_seen = real_time();
}

bool enlist_worker(int epoll) {
  if (!birth.key || this_loop) return false;
  struct Loop *loop = malloc(sizeof *loop);
  if (!loop) abort();
  *loop = (struct Loop){.number = ++worker_count,
                        .epoll = epoll,
                        .thread = pthread_self(),
                        .scope = birth.key,
                        .last_seen = real_time()};
  struct Loop *last = &main_loop, *next = NULL;
  for (; !atomic_compare_exchange_strong(&last->next, &next, loop); next = NULL) last = next;
  this_loop = loop;
  live_workers++;
  return true;
}

void note_thread_ends(void) {
  if (!this_loop) return;
  this_loop->waiting = true;
  live_workers--;
}

bool has_workers(void) { return live_workers > 0; }

void loop_sees_rwlock_init(void) {
  next_mutex_is_for_reports = on_worker() && !this_loop->report_mutex;
}

void loop_sees_mutex_init(void *mutex) {
  if (next_mutex_is_for_reports) this_loop->report_mutex = mutex;
  next_mutex_is_for_reports = false;
}

bool owns_report_mutex(const struct Loop *loop, const void *mutex) {
  if (loop != &main_loop) return mutex == loop->report_mutex;
  return (uintptr_t)mutex - main_loop_start < main_loop_size;
}

void enter_scope(struct Loop *loop, uint32_t scope) {
  loop->scope = scope;
  memset(loop->counts, 0, sizeof loop->counts);
}

uint32_t mix(uint32_t a, uint32_t b) {
  uint64_t bits = ((uint64_t)a << 32 | b) + 1;
  bits = (bits ^ bits >> 31) * UINT64_C(0x7fb5d329728ea185);
  bits = (bits ^ bits >> 27) * UINT64_C(0x81dadef4bc2dd44d);
  return (uint32_t)(bits >> 32) | 1;
}
