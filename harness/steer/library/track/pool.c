#include "track/pool.h"

#include "base/callers.h"
#include "base/time.h"

struct PoolThread pool_threads[MAX_POOL_THREADS];
_Atomic uint32_t pool_thread_count;
THREAD_LOCAL struct PoolThread *this_pool_thread;
_Atomic bool pool_is_released;

static _Atomic uint32_t in_flight, invited;
static uint32_t serial;
static pthread_mutex_t *_Atomic pool_mutex;
static sem_t taken;
static THREAD_LOCAL uint32_t threads_to_make;
static THREAD_LOCAL bool holds_mutex, keeps_mutex, is_cancelling, is_invited;

void pool_sees_size(const char *size) {
  // The program may read the variable too, but not from within `pthread_once`.
  if (pool_mutex || !is_called_beside(REAL(pthread_once))) return;
  threads_to_make = size ? (uint32_t)atoi(size) : 4;
  if (threads_to_make == 0) threads_to_make = 1;
  if (threads_to_make > MAX_POOL_THREADS) threads_to_make = MAX_POOL_THREADS;
}

void pool_sees_mutex_init(pthread_mutex_t *mutex) {
  if (threads_to_make == 0 || pool_mutex) return;
  set_pool_size(threads_to_make);
  sem_init(&taken, 0, 0);
  pool_mutex = mutex;
}

bool is_making_pool(void) {
  if (threads_to_make == 0 || !pool_mutex) return false;
  threads_to_make--;
  return true;
}

void enlist_pool_thread(void) {
  struct PoolThread *thread = this_pool_thread = &pool_threads[pool_thread_count++];
  thread->handle = pthread_self();
  thread->id = thread_id();
  sem_init(&thread->gate, 0, 0);
  sem_init(&thread->moved, 0, 0);
}

bool is_pool_mutex(const pthread_mutex_t *mutex) { return mutex == pool_mutex; }

int lock_pool(void) {
  holds_mutex = true;
  int result = keeps_mutex ? 0 : REAL(pthread_mutex_lock)(pool_mutex);
  if (this_pool_thread && this_pool_thread->job.is_slow) note_lookup_left();
  return result;
}

int unlock_pool(void) {
  holds_mutex = false;
  int result = keeps_mutex ? 0 : REAL(pthread_mutex_unlock)(pool_mutex);
  if (this_pool_thread && !is_invited) sem_post(&taken);
  return result;
}

static bool is_reporting_under(const pthread_mutex_t *mutex, enum Stage stage) {
  const struct PoolThread *thread = this_pool_thread;
  return thread && thread->stage == stage && owns_report_mutex(thread->job.loop, mutex);
}

bool pool_sees_lock(pthread_mutex_t *mutex) {
  is_cancelling |= holds_mutex && !this_pool_thread;
  return is_reporting_under(mutex, WORKING);
}

bool pool_sees_unlock(pthread_mutex_t *mutex) {
  if (!is_reporting_under(mutex, REPORTING)) return false;
  note_job_over(&this_pool_thread->job);
  in_flight--;
  this_pool_thread->stage = IDLE;
  if (is_invited) sem_post(&taken);
  is_invited = false;
  return true;
}

bool note_take(void) {
  struct PoolThread *thread = this_pool_thread;
  if (!take_job(&thread->job) || !thread->job.loop || pool_is_released) return false;
  thread->runs_free = !thread->job.waits_to_start;
  is_invited = thread->job.serial == invited;
  thread->stage = thread->job.waits_to_start && !is_invited ? BEFORE_WORK : WORKING;
  return true;
}

bool was_cancelling(void) {
  bool was = is_cancelling;
  is_cancelling = false;
  return was;
}

void note_submission(struct Job *job) {
  if (job->loop) {
    job->serial = ++serial;
    in_flight++;
  }
  queue_job(job);
}

bool is_in_pool_lock(void) { return holds_mutex; }
uint32_t jobs_in_flight(void) { return in_flight; }
uint32_t latest_job(void) { return serial; }

bool is_pool_thread(pthread_t handle) {
  FOR_POOL_THREADS (thread)
    if (pthread_equal(thread->handle, handle)) return true;
  return false;
}

uint32_t current_job(void) {
  return this_pool_thread && this_pool_thread->stage == WORKING ? this_pool_thread->job.serial : 0;
}

struct PoolThread *holder_of(uint32_t job) {
  FOR_POOL_THREADS (thread)
    if (thread->stage != IDLE && thread->job.serial == job) return thread;
  return NULL;
}

void invite(uint32_t job) { invited = job; }

void await_takes(void) {
  for (int64_t end = real_time() + 2 * SECOND; !pool_is_released && real_time() < end;) {
    while (sem_trywait(&taken) == 0) {
    }
    REAL(pthread_mutex_lock)(pool_mutex);
    bool is_settled = !take_is_due();
    REAL(pthread_mutex_unlock)(pool_mutex);
    if (is_settled) return;
    wait_at_most(&taken, MILLISECOND);
  }
}

bool move_on(struct PoolThread *thread, enum Stage from) {
  while (sem_trywait(&thread->moved) == 0) {
  }
  bool moved = atomic_compare_exchange_strong(&thread->stage, &from, from + 1);
  if (moved) sem_post(&thread->gate);
  return moved;
}

void keep_pool_locked(void) { keeps_mutex = true; }
bool keeps_pool_locked(void) { return keeps_mutex; }

void let_jobs_start(void) {
  if (keeps_mutex) REAL(pthread_mutex_unlock)(pool_mutex);
  keeps_mutex = false;
}

void release_pool(void) {
  pool_is_released = true;
  FOR_POOL_THREADS (thread) sem_post(&thread->gate);
}
