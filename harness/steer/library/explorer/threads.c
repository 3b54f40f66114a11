// Threads and their locks. A worker thread is known by the loop that it makes. In a search it runs
// only while the main loop polls, a step at a time: each step ends when it wakes another loop.

#include "explorer.h"

#include <inttypes.h>

struct Worker {
  struct Loop loop;
  sem_t gate;
  _Atomic bool is_parked, is_joined;
};

static struct Worker workers[MAX_LOOPS];
static _Atomic uint32_t worker_count, live_workers;
static _Atomic bool stirred;
_Atomic uint32_t main_wake_ups;

enum { MAX_MAILBOXES = 256 };
static const void *_Atomic mailboxes[MAX_MAILBOXES];
static _Atomic uint32_t mailbox_count;

static THREAD_LOCAL const void *latest_lock;
static THREAD_LOCAL struct Worker *this_worker;
// Some releases of V8 keep a mutex locked for as long as a worker runs. Those are `locks_kept`.
static THREAD_LOCAL uint32_t locks_held, locks_kept, key_if_worker;
static THREAD_LOCAL int64_t printed_at_start;
static THREAD_LOCAL bool owes_pause, next_mutex_is_for_reports;

bool has_workers(void) { return live_workers > 0; }

// Whether a thread other than the pool's may have been given work since the last call.
bool take_stirred(void) { return atomic_exchange(&stirred, false); }

bool owns_report_mutex(const struct Loop *loop, const void *mutex) {
  if (loop != &main_loop) return mutex == loop->report_mutex;
  return (uintptr_t)mutex - (uintptr_t)uv_default_loop() < uv_loop_size();
}

// ---- Waiting for the loop ----

bool wait_for_turn(sem_t *gate, const struct Loop *loop) {
  if (loop->waiting || !steering) return false;
  if (wait_at_most(gate, (mode == SEARCH ? 20 : 2) * MILLISECOND)) return true;
  // The loop may be spinning until this thread has done something.
  const int64_t patience = mode == SEARCH ? 2 * SECOND : 50 * MILLISECOND;
  if (real_time() - loop->last_seen < patience) return true;
  BEYOND_CONTROL("long-callback");
  return false;
}

static void park(void) {
  this_worker->is_parked = true;
  while (this_worker->is_parked && !this_worker->is_joined &&
         wait_for_turn(&this_worker->gate, &main_loop)) {}
  this_worker->is_parked = false;
}

uint32_t parked_workers(uint32_t *numbers) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < worker_count && i < MAX_LOOPS; i++)
    if (workers[i].is_parked) numbers[count++] = i;
  return count;
}

bool step_worker(uint32_t number) {
  bool was_parked = atomic_exchange(&workers[number].is_parked, false);
  sem_post(&workers[number].gate);
  return was_parked;
}

static void pause_worker(void) {
  owes_pause = false;
  if (mode == SEARCH) park();
  else sleep_for(next_point(this_loop, POINT_WORKER_PAUSE, -1) * MILLISECOND);
}

// A mailbox is a mutex under which a worker has woken another loop, as a port's is. A later message
// may find the loop awake already, and then shows only as a lock.
static bool is_mailbox(const void *mutex) {
  for (uint32_t i = 0; i < mailbox_count && i < MAX_MAILBOXES; i++)
    if (mailboxes[i] == mutex) return true;
  return false;
}

// A worker holds a port's lock now, so it pauses when it has let go of all its locks.
void note_wake_up(const struct Loop *woken) {
  // A port wakes its own loop for the program's sake, and V8's tasks do for their own.
  if (is_searching() && woken == &main_loop && !is_called_within("PerIsolatePlatformData")) {
    main_wake_ups++;
    note_own_news();
  }
  if (!this_worker || !steering || !woken || woken == this_loop) return;
  main_wake_ups += woken == &main_loop;
  owes_pause = true;
  if (woken != &main_loop || locks_held == locks_kept || is_mailbox(latest_lock)) return;
  uint32_t place = mailbox_count++;
  if (place < MAX_MAILBOXES) mailboxes[place] = latest_lock;
}

void worker_was_woken(void) {
  if (this_worker && steering && mode == SEARCH) park();
}

// ---- Making and joining threads ----

struct Start {
  void *(*body)(void *);
  void *argument;
  bool is_for_pool;
  uint32_t key;
  int64_t printed;
};

static void *run_thread(void *data) {
  struct Start start = *(struct Start *)data;
  free(data);
  if (start.is_for_pool) enlist_pool_thread();
  key_if_worker = start.key;
  printed_at_start = start.printed;
  void *result = start.body(start.argument);
  if (this_worker) {
    this_loop->waiting = true;
    live_workers--;
  }
  return result;
}

HOOK int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                        void *argument) {
  struct Start *start = mode == PASSIVE ? NULL : malloc(sizeof *start);
  if (!start) return REAL(pthread_create)(thread, attributes, body, argument);
  *start = (struct Start){.body = body, .argument = argument, .is_for_pool = is_making_pool()};
  if (steering && this_loop && !start->is_for_pool) {
    start->key = mix(mix(this_loop->scope, POINT_WORKER_PAUSE), ++this_loop->counts[THREADS_MADE]);
    note_descent(start->key, this_loop->scope);
    start->printed = bytes_printed();
    stirred = true;
  }
  int result = REAL(pthread_create)(thread, attributes, run_thread, start);
  if (result != 0) free(start);
  return result;
}

HOOK int epoll_create1(int flags) {
  int epoll = REAL(epoll_create1)(flags);
  if (!key_if_worker || this_worker || epoll < 0) return epoll;
  BEYOND_CONTROL_AFTER(printed_at_start, "worker");
  uint32_t number = worker_count++;
  if (number >= MAX_LOOPS) return epoll;
  this_worker = &workers[number];
  sem_init(&this_worker->gate, 0, 0);
  this_loop = &this_worker->loop;
  this_loop->number = number + 1;
  this_loop->epoll = epoll;
  this_loop->thread = pthread_self();
  this_loop->last_seen = real_time();
  enter_scope(this_loop, key_if_worker);
  live_workers++;
  catch_up_date();
  return epoll;
}

// A new loop makes one read-write lock, and then the mutex under which jobs are reported to it.
HOOK int pthread_rwlock_init(pthread_rwlock_t *restrict lock,
                             const pthread_rwlockattr_t *restrict attributes) {
  next_mutex_is_for_reports = this_worker && !this_loop->report_mutex;
  return REAL(pthread_rwlock_init)(lock, attributes);
}

HOOK int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
  if (next_mutex_is_for_reports) this_loop->report_mutex = mutex;
  next_mutex_is_for_reports = false;
  pool_sees_mutex_init(mutex);
  return REAL(pthread_mutex_init)(mutex, attributes);
}

HOOK int pthread_join(pthread_t thread, void **result) {
  if (!steering || !this_loop) return REAL(pthread_join)(thread, result);
  // Node joins the pool on its way out. Workers are joined at any time.
  if (is_pool_thread(thread)) {
    steering = false;
    release_pool();
  }
  for (uint32_t i = 0; i < worker_count && i < MAX_LOOPS; i++) {
    if (!pthread_equal(workers[i].loop.thread, thread)) continue;
    workers[i].is_joined = true;
    step_worker(i);
  }
  return REAL(pthread_join)(thread, result);
}

// ---- Locks ----

void note_script_begins(void) { locks_kept = locks_held; }

static int note_locked(int result) {
  locks_held += result == 0;
  return result;
}

static int note_unlocked(int result) {
  if (locks_held > 0) locks_held--;
  if (locks_kept > locks_held) locks_kept = locks_held;
  if (owes_pause && locks_held == locks_kept) pause_worker();
  return result;
}

HOOK int pthread_mutex_lock(pthread_mutex_t *mutex) {
  if (mode == PASSIVE) return REAL(pthread_mutex_lock)(mutex);
  if (is_searching() && !is_in_pool_lock() && owns_report_mutex(&main_loop, mutex))
    offer_late_jobs();
  if (steering && this_loop && has_workers() && is_mailbox(mutex)) {
    if (this_worker) owes_pause = true;
    else if (mode == SEARCH && locks_held == locks_kept) offer_worker_steps();
  }
  latest_lock = mutex;
  pool_sees_lock(mutex);
  return note_locked(REAL(pthread_mutex_lock)(mutex));
}

HOOK int pthread_mutex_trylock(pthread_mutex_t *mutex) {
  return note_locked(REAL(pthread_mutex_trylock)(mutex));
}

HOOK int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  return mode == PASSIVE ? REAL(pthread_mutex_unlock)(mutex) : note_unlocked(pool_unlock(mutex));
}

HOOK int pthread_rwlock_rdlock(pthread_rwlock_t *lock) {
  return note_locked(REAL(pthread_rwlock_rdlock)(lock));
}

HOOK int pthread_rwlock_wrlock(pthread_rwlock_t *lock) {
  return note_locked(REAL(pthread_rwlock_wrlock)(lock));
}

HOOK int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
  return note_unlocked(REAL(pthread_rwlock_unlock)(lock));
}

// Some builds of glibc also keep an older kind of condition variable, which `dlsym` would give.
#define REAL_CONDITION(name)                                    \
  ({                                                            \
    static _Atomic(void *) current;                             \
    if (!current) current = dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.2"); \
    if (!current) current = dlsym(RTLD_NEXT, #name);            \
    (__typeof__(&name))(void *)current;                         \
  })

// How V8's own threads are given work.
HOOK int pthread_cond_signal(pthread_cond_t *condition) {
  if (is_searching() && !is_in_pool_lock()) stirred = true;
  return REAL_CONDITION(pthread_cond_signal)(condition);
}
