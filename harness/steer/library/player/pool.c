// The thread pool, whose jobs report when the schedule says.
//
// A worker takes a job under the pool's mutex, works, and then locks a mutex inside the loop to
// report. It is held there. Jobs leave each lane in the order in which they were submitted, so the
// order of the takes tells which job a worker holds.

#include "callers.h"

enum { MAX_WORKERS = 1024 };
enum Lane { FAST, SLOW, LANES };

struct Worker {
  sem_t gate;
  _Atomic bool working, held;
  uint64_t take;
  enum Lane lane;
  uint32_t job;  // 0 until the loop's thread has worked it out.
};

static struct Worker workers[MAX_WORKERS];
static _Atomic int worker_count;
static THREAD_LOCAL struct Worker *this_worker;
static THREAD_LOCAL bool pool_may_be_starting, was_released;
static pthread_mutex_t *_Atomic pool_mutex;
static _Atomic uint64_t takes;
static uint64_t takes_identified;
static sem_t worker_arrived, worker_reported;

static uint8_t *job_lanes;
static uint32_t job_count, job_capacity, last_identified[LANES];
static uint32_t pool_size, unreported[LANES];
static uint64_t takes_at_start;
static THREAD_LOCAL bool keeps_pool_locked;

// libuv reads the pool's size just before it makes the pool's mutex. Starting the pool ourselves
// would find the mutex too, but a program could no longer choose the size.
char *getenv(const char *name) {
  char *value = REAL(getenv)(name);
  if (worker_count == 0 && strcmp(name, "UV_THREADPOOL_SIZE") == 0) {
    pool_may_be_starting = true;
    pool_size = value ? atoi(value) : 4;
    if (pool_size == 0) pool_size = 1;
  }
  return value;
}

int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
  if (pool_may_be_starting) pool_mutex = mutex;
  pool_may_be_starting = false;
  return REAL(pthread_mutex_init)(mutex, attributes);
}

int getaddrinfo(const char *restrict name, const char *restrict service,
                const struct addrinfo *restrict hints, struct addrinfo **restrict result) {
  if (this_worker) this_worker->lane = SLOW;
  return REAL(getaddrinfo)(name, service, hints, result);
}

static void wait_for(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0 && errno == EINTR) {}
}

static bool is_in_loop(pthread_mutex_t *mutex) {
  return loop && (uintptr_t)mutex - (uintptr_t)loop < uv_loop_size();
}

static void hold(struct Worker *worker) {
  worker->held = true;
  worker->working = false;
  // Whoever clears `held` opens the gate, so steering may stop at any moment.
  if (!steering && atomic_exchange(&worker->held, false)) return;
  sem_post(&worker_arrived);
  wait_for(&worker->gate);
  was_released = true;
}

static void release(struct Worker *worker) {
  if (!atomic_exchange(&worker->held, false)) return;
  unreported[worker->lane]--;
  sem_post(&worker->gate);
  wait_for(&worker_reported);
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
  if (this_worker && is_in_loop(mutex)) hold(this_worker);
  if (keeps_pool_locked && mutex == pool_mutex) return 0;
  return REAL(pthread_mutex_lock)(mutex);
}

static void note_take(void) {
  if (!this_worker) {
    if (worker_count == MAX_WORKERS) return;
    this_worker = &workers[worker_count];
    sem_init(&this_worker->gate, 0, 0);
    worker_count++;
  }
  this_worker->take = takes++;
  this_worker->lane = FAST;
  this_worker->job = 0;
  this_worker->working = true;
}

static enum Lane note_submission(void) {
  if (job_count == job_capacity) {
    job_capacity = job_capacity * 2 + 64;
    job_lanes = realloc(job_lanes, job_capacity);
    if (!job_lanes) abort();
  }
  enum Lane lane = find_caller(uv_getaddrinfo, 7).found ? SLOW : FAST;
  unreported[lane]++;
  return job_lanes[job_count++] = lane;
}

// The slow lane has one place in the pool's queue, which goes to the back when a lookup starts. So
// it matters whether a worker takes a lookup before or after the next jobs are submitted. It must
// be after, if some job is to pass more older ones than the other workers could hold.
static bool lookups_must_start_late(void) {
  for (struct Step *step = steps; step < steps_end; step++) {
    if (step->event != POLL || step->value <= job_count) continue;
    uint32_t passed = step->value - 1;
    for (struct Step *earlier = steps; earlier < step; earlier++)
      passed -= earlier->event == POLL && earlier->value < step->value;
    if (passed >= pool_size) return true;
  }
  return false;
}

static void await_start_of_all_jobs(void) {
  bool have_room = unreported[FAST] + unreported[SLOW] <= pool_size &&
                   unreported[SLOW] <= (pool_size + 1) / 2;
  int64_t deadline = real_time(CLOCK_MONOTONIC) + 2 * SECOND;
  while (have_room && takes - takes_at_start < job_count && real_time(CLOCK_MONOTONIC) < deadline)
    nanosleep(&(struct timespec){.tv_nsec = MILLISECOND / 20}, NULL);
}

static void let_jobs_start(void) {
  if (keeps_pool_locked) REAL(pthread_mutex_unlock)(pool_mutex);
  keeps_pool_locked = false;
}

static pthread_t first_thread;

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  bool is_lookup = false;
  if (mutex == pool_mutex) {
    if (!pthread_equal(pthread_self(), first_thread)) note_take();
    else if (steering) is_lookup = note_submission() == SLOW;
    keeps_pool_locked = keeps_pool_locked || (is_lookup && lookups_must_start_late());
    if (keeps_pool_locked) return 0;
  }
  int result = REAL(pthread_mutex_unlock)(mutex);
  if (is_lookup) await_start_of_all_jobs();
  if (was_released && is_in_loop(mutex)) {
    was_released = false;
    sem_post(&worker_reported);
  }
  return result;
}

// Numbers the job of the oldest take that has no number yet, if its worker is at the gate.
static bool identify_next_take(void) {
  for (struct Worker *worker = workers; worker < workers + worker_count; worker++) {
    if (!worker->held || worker->take != takes_identified) continue;
    uint32_t job = last_identified[worker->lane] + 1;
    while (job <= job_count && job_lanes[job - 1] != worker->lane) job++;
    worker->job = last_identified[worker->lane] = job;
    takes_identified++;
    return true;
  }
  return false;
}

// Waits until a worker holds `job`. Gives NULL if none ever will: the pool has come to rest.
static struct Worker *await_holder(uint32_t job) {
  if (job > job_count) return NULL;
  for (int quiet_seconds = 0; quiet_seconds < 2;) {
    while (identify_next_take()) {}
    for (struct Worker *worker = workers; worker < workers + worker_count; worker++) {
      if (worker->held && worker->job == job) return worker;
      if (worker->working) quiet_seconds = 0;
    }
    int64_t then = real_time(CLOCK_REALTIME) + SECOND;
    struct timespec deadline = {.tv_sec = then / SECOND, .tv_nsec = then % SECOND};
    if (sem_timedwait(&worker_arrived, &deadline) != 0 && errno == ETIMEDOUT) quiet_seconds++;
  }
  return NULL;
}

// Lets a job report to the loop. Gives false if the program has no such job.
bool finish_job(uint32_t job) {
  let_jobs_start();
  struct Worker *worker = await_holder(job);
  if (worker) release(worker);
  return worker != NULL;
}

// Gives the clock and the pool back, so that a program that has left its schedule still ends.
void let_go(void) {
  steering = false;
  let_jobs_start();
  for (int i = 0; i < worker_count; i++) release(&workers[i]);
}

// Node joins its threads on the way out, and would wait for a held worker for ever.
int pthread_join(pthread_t thread, void **result) {
  if (on_loop_thread) let_go();
  return REAL(pthread_join)(thread, result);
}

void restart_job_count(void) {
  job_count = last_identified[FAST] = last_identified[SLOW] = 0;
  unreported[FAST] = unreported[SLOW] = 0;
  takes_identified = takes_at_start = takes;
  while (sem_trywait(&worker_arrived) == 0) {}
}

__attribute__((constructor)) static void start(void) {
  first_thread = pthread_self();
  sem_init(&worker_arrived, 0, 0);
  sem_init(&worker_reported, 0, 0);
}
