// Threads and their locks, which is all that shows of workers and of the pool.

#include "base/callers.h"
#include "policy/policy.h"
#include "track/locks.h"

struct Start {
  void *(*body)(void *);
  void *argument;
  bool is_for_pool;
  struct Birth birth;
};

static void *run_thread(void *data) {
  struct Start start = *(struct Start *)data;
  free(data);
  if (start.is_for_pool) enlist_pool_thread();
  birth = start.birth;
  TELL(woken);
  void *result = start.body(start.argument);
  note_thread_ends();
  return result;
}

HOOK int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                        void *argument) {
  struct Start *start = is_watching || policy.woken ? malloc(sizeof *start) : NULL;
  if (!start) return REAL(pthread_create)(thread, attributes, body, argument);
  *start = (struct Start){
      .body = body, .argument = argument, .is_for_pool = is_watching && is_making_pool()};
  if (on_steered_loop() && !start->is_for_pool) start->birth = ASK(making_thread, start->birth);
  int result = REAL(pthread_create)(thread, attributes, run_thread, start);
  if (result != 0) free(start);
  return result;
}

HOOK int pthread_join(pthread_t thread, void **result) {
  if (on_steered_loop()) TELL(joining, thread);
  return REAL(pthread_join)(thread, result);
}

HOOK int epoll_create1(int flags) {
  int epoll = REAL(epoll_create1)(flags);
  if (epoll >= 0 && enlist_worker(epoll)) TELL(worker_made);
  return epoll;
}

HOOK char *getenv(const char *name) {
  char *value = REAL(getenv)(name);
  if (is_watching && strcmp(name, "UV_THREADPOOL_SIZE") == 0) pool_sees_size(value);
  return (char *)ASK(variable, value, name, value);
}

HOOK int pthread_rwlock_init(pthread_rwlock_t *restrict lock,
                             const pthread_rwlockattr_t *restrict attributes) {
  loop_sees_rwlock_init();
  return REAL(pthread_rwlock_init)(lock, attributes);
}

HOOK int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
  loop_sees_mutex_init(mutex);
  pool_sees_mutex_init(mutex);
  return REAL(pthread_mutex_init)(mutex, attributes);
}

HOOK int pthread_mutex_lock(pthread_mutex_t *mutex) {
  if (!is_watching) return REAL(pthread_mutex_lock)(mutex);
  if (on_steered_loop()) TELL(locking, mutex);
  note_locking(mutex);
  if (is_pool_mutex(mutex)) return note_locked(lock_pool());
  if (pool_sees_lock(mutex)) {
    TELL(before_report, this_pool_thread);
    this_pool_thread->stage = REPORTING;
  }
  return note_locked(REAL(pthread_mutex_lock)(mutex));
}

static int unlock_after_take(void) {
  bool is_steered = note_take();
  int result = unlock_pool();
  if (is_steered) TELL(before_work, this_pool_thread);
  return result;
}

static int unlock_after_submission(void) {
  if (was_cancelling()) {
    TELL(cancelled);
    return unlock_pool();
  }
  struct Job job = {.is_slow = near_callers() & BY_LOOKUP};
  if (on_steered_loop()) TELL(submitting, &job);
  note_submission(&job);
  int result = unlock_pool();
  if (on_steered_loop()) TELL(submitted, &job);
  return result;
}

static int after_unlock(int result) {
  if (note_unlocked()) TELL(worker_has_sent);
  return result;
}

HOOK int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  if (!is_watching) return REAL(pthread_mutex_unlock)(mutex);
  if (is_pool_mutex(mutex))
    return after_unlock(this_pool_thread ? unlock_after_take() : unlock_after_submission());
  int result = REAL(pthread_mutex_unlock)(mutex);
  if (pool_sees_unlock(mutex)) {
    TELL(reported);
    sem_post(&this_pool_thread->moved);
  }
  after_unlock(result);
  if (on_steered_loop()) TELL(unlocked, mutex);
  return result;
}

HOOK int pthread_mutex_trylock(pthread_mutex_t *mutex) {
  return note_locked(REAL(pthread_mutex_trylock)(mutex));
}

HOOK int pthread_rwlock_rdlock(pthread_rwlock_t *lock) {
  return note_locked(REAL(pthread_rwlock_rdlock)(lock));
}

HOOK int pthread_rwlock_wrlock(pthread_rwlock_t *lock) {
  return note_locked(REAL(pthread_rwlock_wrlock)(lock));
}

HOOK int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
  return after_unlock(REAL(pthread_rwlock_unlock)(lock));
}

HOOK int pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                                const struct timespec *restrict end) {
  if (on_steered_loop()) TELL(timed_wait, true);
  int result = REAL(pthread_cond_timedwait)(condition, mutex, end);
  if (on_steered_loop()) TELL(timed_wait, false);
  return result;
}

HOOK int pthread_cond_signal(pthread_cond_t *condition) {
  if (on_steered_loop()) TELL(signalling);
  return REAL(pthread_cond_signal)(condition);
}
