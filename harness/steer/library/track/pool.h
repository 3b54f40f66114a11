// The thread pool. A thread takes a job under the pool's mutex, works, and locks a mutex inside the
// job's loop to report. It can be held after the take and before the report, and is busy meanwhile.

#pragma once
#include "track/pool_queue.h"

enum { MAX_POOL_THREADS = 1024 };
enum Stage { IDLE, BEFORE_WORK, WORKING, BEFORE_REPORT, REPORTING };

struct PoolThread {
  pthread_t handle;
  pid_t id;
  sem_t gate, moved;  // It waits at the first, and posts the second.
  _Atomic enum Stage stage;
  _Atomic bool runs_free;  // Nobody waits for this job any more, so it reports when it is done.
  struct Job job;
};

extern struct PoolThread pool_threads[MAX_POOL_THREADS];
extern _Atomic uint32_t pool_thread_count;
extern THREAD_LOCAL struct PoolThread *this_pool_thread;
// Set once no job is to be held any more.
extern _Atomic bool pool_is_released;

#define FOR_POOL_THREADS(thread)                                                            \
  for (struct PoolThread *thread = pool_threads; thread < pool_threads + pool_thread_count; \
       thread++)

// ---- What the hooks see ----

// libuv reads the pool's size just before it makes the pool's mutex and threads.
void pool_sees_size(const char *size);
void pool_sees_mutex_init(pthread_mutex_t *mutex);
// Whether the thread that is being made is one of those.
bool is_making_pool(void);
void enlist_pool_thread(void);

bool is_pool_mutex(const pthread_mutex_t *mutex);
int lock_pool(void);
int unlock_pool(void);
// Of any other mutex. Gives whether this thread locks it to report a steered job.
bool pool_sees_lock(pthread_mutex_t *mutex);
// Gives whether that report has now been made.
bool pool_sees_unlock(pthread_mutex_t *mutex);

// Under the pool's mutex, just before it is unlocked, one of three things has happened.
// `note_take` gives whether the job is steered; `note_submission` numbers one that is.
bool note_take(void);
bool was_cancelling(void);
void note_submission(struct Job *job);

// ---- What a policy can know and do ----

bool is_in_pool_lock(void);
bool is_pool_thread(pthread_t thread);
uint32_t jobs_in_flight(void);
uint32_t latest_job(void);
// The job that this thread is working on, or 0.
uint32_t current_job(void);
struct PoolThread *holder_of(uint32_t job);
// If this job has not been taken yet, it will not wait to start. That saves two switches of thread.
void invite(uint32_t job);
// Waits until the threads that are free have taken what they can.
void await_takes(void);
// Lets a held thread go on. Gives false if it was not at that stage.
bool move_on(struct PoolThread *thread, enum Stage from);
// Call under the pool's mutex. No thread takes a job until `let_jobs_start`.
void keep_pool_locked(void);
bool keeps_pool_locked(void);
void let_jobs_start(void);
void release_pool(void);
