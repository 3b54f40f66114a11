// The thread pool. A thread takes a job under the pool's mutex, works, and locks a mutex inside the
// job's loop to report. It can be held after the take and before the report, and is busy meanwhile.

#include "explorer.h"
#include "pool_queue.h"

#include <inttypes.h>

enum { MAX_THREADS = 1024 };
enum Stage { IDLE, BEFORE_WORK, WORKING, BEFORE_REPORT, REPORTING };

struct Thread {
  pthread_t handle;
  pid_t id;
  sem_t gate, moved;
  _Atomic enum Stage stage;
  _Atomic bool runs_free;  // Nobody waits for this job any more, so it reports when it is done.
  struct Job job;
};

static struct Thread threads[MAX_THREADS];
static _Atomic uint32_t thread_count, in_flight;
static uint32_t pool_size, threads_to_make, serial;
static pthread_mutex_t *_Atomic pool_mutex;
static _Atomic bool is_released;
static sem_t taken;
static THREAD_LOCAL struct Thread *this_thread;
static THREAD_LOCAL bool may_be_starting, is_starting, holds_pool_mutex, is_cancelling;

// libuv reads the pool's size just before it makes the pool's mutex and threads.
HOOK char *getenv(const char *name) {
  char *value = REAL(getenv)(name);
  if (mode != PASSIVE && !pool_mutex && strcmp(name, "UV_THREADPOOL_SIZE") == 0) {
    may_be_starting = true;
    pool_size = value ? (uint32_t)atoi(value) : 4;
    if (pool_size == 0) pool_size = 1;
    if (pool_size > MAX_THREADS) pool_size = MAX_THREADS;
  }
  return value;
}

void pool_sees_mutex_init(pthread_mutex_t *mutex) {
  if (!may_be_starting) return;
  may_be_starting = false;
  is_starting = true;
  threads_to_make = pool_size;
  set_pool_size(pool_size);
  sem_init(&taken, 0, 0);
  pool_mutex = mutex;
}

bool is_making_pool(void) {
  if (!is_starting) return false;
  is_starting = --threads_to_make > 0;
  return true;
}

void enlist_pool_thread(void) {
  this_thread = &threads[thread_count++];
  this_thread->handle = pthread_self();
  this_thread->id = gettid();
  sem_init(&this_thread->gate, 0, 0);
  sem_init(&this_thread->moved, 0, 0);
}

bool is_in_pool_lock(void) { return holds_pool_mutex; }
uint32_t jobs_in_flight(void) { return in_flight; }
uint32_t latest_job(void) { return serial; }

uint32_t current_job(void) {
  return this_thread && this_thread->stage == WORKING ? this_thread->job.serial : 0;
}

bool is_pool_thread(pthread_t handle) {
  for (uint32_t i = 0; i < thread_count; i++)
    if (pthread_equal(threads[i].handle, handle)) return true;
  return false;
}

bool is_pool_thread_id(pid_t id) {
  for (uint32_t i = 0; i < thread_count; i++)
    if (threads[i].id == id) return true;
  return false;
}

void release_pool(void) {
  is_released = true;
  for (uint32_t i = 0; i < thread_count; i++) sem_post(&threads[i].gate);
}

// ---- On a pool thread ----

// Stays at `stage` until the loop moves it on, or cannot come to do so.
static void hold_at(enum Stage stage) {
  struct Thread *thread = this_thread;
  while (thread->stage == stage) {
    if (!is_released && !thread->runs_free && wait_for_turn(&thread->gate, thread->job.loop))
      continue;
    enum Stage expected = stage;
    if (atomic_compare_exchange_strong(&thread->stage, &expected, stage + 1))
      thread->runs_free = true;
  }
}

static void before_work(void) {
  struct Job *job = &this_thread->job;
  if (job->start_delay == 0) hold_at(BEFORE_WORK);
  if (!is_released) sleep_for(job->start_delay * MILLISECOND);
}

static void before_report(void) {
  struct Job *job = &this_thread->job;
  if (mode == SEARCH) {
    this_thread->stage = BEFORE_REPORT;
    sem_post(&this_thread->moved);
    hold_at(BEFORE_REPORT);
    return;
  }
  if (job->report_delay > 0) {
    this_thread->runs_free = true;
    sem_post(&this_thread->moved);
    if (!is_released) sleep_for(job->report_delay * MILLISECOND);
  }
  this_thread->stage = REPORTING;
}

void pool_sees_lock(pthread_mutex_t *mutex) {
  if (mutex == pool_mutex) {
    holds_pool_mutex = true;
  } else if (holds_pool_mutex && !this_thread) {
    is_cancelling = true;
  } else if (this_thread && this_thread->stage == WORKING &&
             owns_report_mutex(this_thread->job.loop, mutex)) {
    before_report();
  }
}

// ---- At the pool's mutex ----

static struct Job new_job(void) {
  enum { FRAMES_TO_A_LOOKUP = 9 };
  struct Job job = {.is_slow = find_caller(uv_getaddrinfo, FRAMES_TO_A_LOOKUP).found ||
                               find_caller(uv_getnameinfo, FRAMES_TO_A_LOOKUP).found};
  if (!is_searching() && !is_hunting()) return job;
  job.loop = this_loop;
  job.serial = ++serial;
  uint32_t number = ++this_loop->counts[POINT_JOB_START];
  if (mode == HUNT) {
    job.start_delay = point(this_loop, POINT_JOB_START, number, 0, next_timer(this_loop));
    job.report_delay = point(this_loop, POINT_JOB_REPORT, number, 0, next_timer(this_loop));
  } else {
    trace("submitted %" PRIu32, job.serial);
    note_own_news();
  }
  in_flight++;
  return job;
}

static int unlock_after_take(void) {
  struct Thread *thread = this_thread;
  bool is_ours = take_job(&thread->job) && thread->job.loop && !is_released;
  if (is_ours) {
    // A late job waits for nobody, and nobody for it.
    thread->runs_free = thread->job.start_delay > 0;
    thread->stage = thread->runs_free ? WORKING : BEFORE_WORK;
  }
  int result = REAL(pthread_mutex_unlock)(pool_mutex);
  sem_post(&taken);
  if (is_ours) before_work();
  return result;
}

static int unlock_after_submission(void) {
  if (is_cancelling) {
    // Which job left the queue cannot be seen, so later takes could not be told apart.
    is_cancelling = false;
    BEYOND_CONTROL("cancelled-job");
    release_pool();
    return REAL(pthread_mutex_unlock)(pool_mutex);
  }
  struct Job job = new_job();
  submit_job(job);
  bool is_order_open = lookups_vie_with_other_jobs();
  int result = REAL(pthread_mutex_unlock)(pool_mutex);
  if (is_order_open) BEYOND_CONTROL("crowded-lookups");
  if (job.loop && mode == SEARCH && choose(POINT_EARLY_JOB, 2) == 1) start_job(job.serial);
  return result;
}

int pool_unlock(pthread_mutex_t *mutex) {
  if (mutex == pool_mutex) {
    holds_pool_mutex = false;
    return this_thread ? unlock_after_take() : unlock_after_submission();
  }
  int result = REAL(pthread_mutex_unlock)(mutex);
  if (this_thread && this_thread->stage == REPORTING &&
      owns_report_mutex(this_thread->job.loop, mutex)) {
    in_flight--;
    note_job_over(&this_thread->job);
    this_thread->stage = IDLE;
    sem_post(&this_thread->moved);
  }
  return result;
}

// ---- On a loop's thread ----

// Waits until the threads that are free have taken what they can.
static void await_takes(void) {
  for (int64_t end = real_time() + 2 * SECOND; !is_released && real_time() < end;) {
    while (sem_trywait(&taken) == 0) {}
    REAL(pthread_mutex_lock)(pool_mutex);
    bool is_settled = !take_is_due();
    REAL(pthread_mutex_unlock)(pool_mutex);
    if (is_settled) return;
    wait_at_most(&taken, MILLISECOND);
  }
}

static int compare_numbers(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

uint32_t held_jobs(const struct Loop *loop, uint32_t *jobs) {
  if (in_flight == 0 || is_released) return 0;
  await_takes();
  uint32_t count = 0;
  for (struct Thread *thread = threads; thread < threads + thread_count; thread++) {
    enum Stage stage = thread->stage;
    if ((stage == BEFORE_WORK || stage == BEFORE_REPORT) && thread->job.loop == loop &&
        !thread->runs_free)
      jobs[count++] = thread->job.serial;
  }
  qsort(jobs, count, sizeof *jobs, compare_numbers);
  return count;
}

static struct Thread *holder_of(uint32_t job) {
  for (struct Thread *thread = threads; thread < threads + thread_count; thread++)
    if (thread->stage != IDLE && thread->job.serial == job) return thread;
  return NULL;
}

bool has_started(uint32_t job) {
  struct Thread *thread = holder_of(job);
  return !thread || thread->stage != BEFORE_WORK;
}

static bool move_on(struct Thread *thread, enum Stage from) {
  while (sem_trywait(&thread->moved) == 0) {}
  bool moved = atomic_compare_exchange_strong(&thread->stage, &from, from + 1);
  if (moved) sem_post(&thread->gate);
  return moved;
}

static int64_t processor_time(const struct Thread *thread) {
  clockid_t clock;
  struct timespec time = {0};
  if (pthread_getcpuclockid(thread->handle, &clock) == 0) REAL(clock_gettime)(clock, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

// Jobs run one at a time, which makes their order repeat. One that blocks is left to itself, and in
// a hunt so is a long one.
static void await_work(struct Thread *thread, uint32_t job) {
  const int64_t patience = (mode == SEARCH ? 100 : 3) * MILLISECOND;
  int64_t asleep = 0, began = mode == HUNT ? processor_time(thread) : 0;
  while (thread->job.serial == job && !thread->runs_free &&
         (thread->stage == WORKING || thread->stage == REPORTING)) {
    if (wait_at_most(&thread->moved, MILLISECOND)) continue;
    asleep = is_asleep(getpid(), thread->id) ? asleep + MILLISECOND : 0;
    if (asleep < patience && (mode == SEARCH || processor_time(thread) - began < patience)) continue;
    BEYOND_CONTROL("blocked-job");
    thread->runs_free = true;
    sem_post(&thread->gate);
  }
}

void start_job(uint32_t job) {
  await_takes();
  struct Thread *thread = holder_of(job);
  if (thread && move_on(thread, BEFORE_WORK)) await_work(thread, job);
}

void finish_job(uint32_t job) {
  struct Thread *thread = holder_of(job);
  if (!thread) return;
  if (move_on(thread, BEFORE_WORK)) await_work(thread, job);
  if (mode != SEARCH || thread->job.serial != job) return;
  if (move_on(thread, BEFORE_REPORT)) await_work(thread, job);
  trace("reported %" PRIu32 " %" PRId64, job, virtual_ms());
}
