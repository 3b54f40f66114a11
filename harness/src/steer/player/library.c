// Preloaded into a Node child so that it follows a schedule (see reference/src/schedule.rs).
//
// It decides two things, and nothing else: when libuv's clock moves, and how long a pool job
// takes. Node and libuv still choose and run every callback.
//
// libuv is often linked into Node statically, so the hooks are on what it calls in libc. The same
// file is a Node-API addon, whose `follow` starts the counts at the program's first statement.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/time.h>
#include <time.h>
#include <unwind.h>

// The libc function that a hook stands in front of.
#define REAL(name)                                    \
  ({                                                  \
    static _Atomic(void *) next;                      \
    if (!next) next = dlsym(RTLD_NEXT, #name);        \
    (__typeof__(&name))(void *)next;                  \
  })

// Weak, so that a process without them, such as a version manager's shell script, still starts.
#define FROM_NODE __attribute__((weak))
enum { UV_ASYNC = 1 };
FROM_NODE void *uv_default_loop(void);
FROM_NODE size_t uv_loop_size(void);
FROM_NODE size_t uv_handle_size(int type);
FROM_NODE int uv_run(void *loop, int mode);
FROM_NODE int uv_loop_alive(void *loop);
FROM_NODE int uv_backend_fd(void *loop);
FROM_NODE int uv_backend_timeout(void *loop);
FROM_NODE void uv_update_time(void *loop);
FROM_NODE int uv_async_init(void *loop, void *handle, void (*callback)(void *));
FROM_NODE int uv_async_send(void *handle);
FROM_NODE void uv_unref(void *handle);
FROM_NODE void uv_getaddrinfo(void);
FROM_NODE int napi_create_function(void *env, const char *name, size_t length,
                                   void *(*body)(void *, void *), void *data, void **result);
FROM_NODE int napi_get_cb_info(void *env, void *info, size_t *count, void **arguments,
                               void **receiver, void **data);
FROM_NODE int napi_get_typedarray_info(void *env, void *array, int *type, size_t *length,
                                       void **data, void **buffer, size_t *offset);
FROM_NODE int napi_throw_error(void *env, const char *code, const char *message);

#define THREAD_LOCAL static __thread __attribute__((tls_model("initial-exec")))
#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)

// ---- The schedule ----

// The codes come from `codes.rs`.
enum Event {
  TIMER_CALL = STEP_TIMER_CALL,
  TIMERS_PHASE = STEP_TIMERS_PHASE,
  POLL = STEP_POLL,
  EVENT_KINDS
};

// At the `count`-th event of a kind, `value` milliseconds pass or job `value` finishes.
struct Step {
  uint32_t event, count, value;
};

static struct Step *steps, *steps_end;
static struct Step *next_step[EVENT_KINDS];
static uint32_t counts[EVENT_KINDS];

static _Atomic bool steering;
THREAD_LOCAL bool on_loop_thread;
static char *_Atomic loop;

// Takes a step that belongs to the current event of this kind, if one is left.
static struct Step *take_step(enum Event event) {
  struct Step *step = next_step[event];
  if (step == steps_end || step->event != event || step->count != counts[event]) return NULL;
  next_step[event]++;
  return step;
}

// ---- Who is calling ----

// libuv's own readings of the clock are within this many frames of `uv_run`. One made by
// JavaScript has V8's frames in between, which are more, or have no unwind tables at all.
enum { NEAR_FRAMES = 12 };

struct Search {
  void *function;
  int frames_left;
  bool found, through_update_time;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data) {
  struct Search *search = data;
  void *function = (void *)_Unwind_GetRegionStart(frame);
  search->found = function == search->function;
  search->through_update_time |= function == (void *)uv_update_time;
  return search->found || --search->frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static struct Search find_caller(void *function, int frames) {
  struct Search search = {.function = function, .frames_left = frames};
  _Unwind_Backtrace(visit_frame, &search);
  return search;
}

// ---- The clock ----

static int64_t loop_time;     // What libuv is told, in nanoseconds.
static int64_t last_reading;  // The real time at which it was last told.
static int64_t skipped;       // How far the program's own clocks are ahead of the real ones.
static void *libuv_reader;    // The function in which libuv reads the system's clocks.
static uint32_t passes_in_phase;
static bool just_polled, loop_has_run;

static int64_t real_time(clockid_t clock) {
  struct timespec time;
  REAL(clock_gettime)(clock, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

// The milliseconds that the schedule puts before this reading of the loop's clock.
static uint32_t scheduled_delay(void) {
  if (just_polled) {
    just_polled = false;
    return 0;
  }
  struct Search run = find_caller(uv_run, NEAR_FRAMES);
  if (run.found && run.through_update_time) {
    // Node reads the clock again to start a pass. Before 1.48, libuv may start several in one
    // phase, and a schedule counts each further one as a phase.
    if (++passes_in_phase == 1) return 0;
  } else if (run.found) {
    passes_in_phase = 0;
  }
  if (run.found && !loop_has_run) {
    loop_has_run = true;
    // A loop with nothing to do reads the clock, but has no phases.
    if (!uv_loop_alive(loop)) return 0;
  }
  enum Event event = run.found ? TIMERS_PHASE : TIMER_CALL;
  counts[event]++;
  struct Step *step = take_step(event);
  return step ? step->value : 0;
}

static int64_t read_loop_clock(void) {
  int64_t now = real_time(CLOCK_MONOTONIC);
  int64_t really_passed = now - last_reading;
  int64_t passed = steering ? scheduled_delay() * MILLISECOND : really_passed;
  // To a program that looks at `Date`, a timer must not seem early.
  if (passed > really_passed) skipped += passed - really_passed;
  last_reading = now;
  return loop_time += passed;
}

// Told that the coarse clock is fine enough, libuv takes loop time, and only that, from it.
int clock_getres(clockid_t clock, struct timespec *resolution) {
  return REAL(clock_getres)(clock == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : clock, resolution);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  void *caller = __builtin_return_address(0);
  int64_t now;
  if (on_loop_thread && clock == CLOCK_MONOTONIC_COARSE) {
    if (!libuv_reader) libuv_reader = _Unwind_FindEnclosingFunction(caller);
    now = read_loop_clock();
  } else if (on_loop_thread && clock == CLOCK_MONOTONIC &&
             _Unwind_FindEnclosingFunction(caller) == libuv_reader) {
    // `hrtime`. V8 keeps the real clock, from which it computes the deadlines of timed waits.
    now = real_time(clock) + skipped;
  } else {
    return REAL(clock_gettime)(clock == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : clock, time);
  }
  *time = (struct timespec){.tv_sec = now / SECOND, .tv_nsec = now % SECOND};
  return 0;
}

// Where `Date` comes from.
int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  if (!on_loop_thread || zone) return REAL(gettimeofday)(time, zone);
  int64_t now = real_time(CLOCK_REALTIME) + skipped;
  *time = (struct timeval){.tv_sec = now / SECOND, .tv_usec = now % SECOND / 1000};
  return 0;
}

// ---- The pool ----
//
// A worker takes a job under the pool's mutex, works, and then locks a mutex inside the loop to
// report. It is held there. Jobs leave each lane in the order in which they were submitted, so the
// order of the takes tells which job a worker holds.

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
THREAD_LOCAL struct Worker *this_worker;
THREAD_LOCAL bool pool_may_be_starting, was_released;
static pthread_mutex_t *_Atomic pool_mutex;
static _Atomic uint64_t takes;
static uint64_t takes_identified;
static sem_t worker_arrived, worker_reported;

static uint8_t *job_lanes;
static uint32_t job_count, job_capacity, last_identified[LANES];
static uint32_t pool_size, unreported[LANES];
static uint64_t takes_at_start;
THREAD_LOCAL bool keeps_pool_locked;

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

// Gives the clock and the pool back, so that a program that has left its schedule still ends.
static void let_go(void) {
  steering = false;
  let_jobs_start();
  for (int i = 0; i < worker_count; i++) release(&workers[i]);
}

// Node joins its threads on the way out, and would wait for a held worker for ever.
int pthread_join(pthread_t thread, void **result) {
  if (on_loop_thread) let_go();
  return REAL(pthread_join)(thread, result);
}

// ---- The poll ----

// So many polls past the schedule's last phase and poll mean that the program has left it.
enum { SPARE_BLOCKING_POLLS = 1000, SPARE_POLLS = 1000000 };

static void *wake_up;
static uint32_t last_scheduled_turn, spare_blocking_polls;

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
    let_jobs_start();
    struct Worker *worker = await_holder(step->value);
    if (worker) release(worker);
    else let_go();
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

// ---- The addon ----

__attribute__((constructor)) static void start(void) {
  first_thread = pthread_self();
  sem_init(&worker_arrived, 0, 0);
  sem_init(&worker_reported, 0, 0);
}

// Gives false if libuv's clock does not pass through this library.
static bool attach(void) {
  if (!uv_default_loop) return false;
  loop = uv_default_loop();
  on_loop_thread = true;
  uv_update_time(loop);
  wake_up = malloc(uv_handle_size(UV_ASYNC));
  if (!libuv_reader || !wake_up || uv_async_init(loop, wake_up, NULL) != 0) return false;
  uv_unref(wake_up);
  return true;
}

static void load_schedule(const struct Step *source, size_t count) {
  steps = realloc(steps, (count + 1) * sizeof *steps);
  if (!steps) abort();
  if (count > 0) memcpy(steps, source, count * sizeof *steps);
  steps_end = steps + count;
  last_scheduled_turn = spare_blocking_polls = 0;
  for (int event = 0; event < EVENT_KINDS; event++) {
    counts[event] = 0;
    next_step[event] = steps_end;
  }
  for (struct Step *step = steps_end; step-- > steps;) {
    if (step->event < EVENT_KINDS) next_step[step->event] = step;
    if (step->event != TIMER_CALL && step->count > last_scheduled_turn)
      last_scheduled_turn = step->count;
  }
}

// follow(steps: Uint32Array), sorted by event and count. No job may be under way.
static void *follow(void *env, void *info) {
  void *array, *numbers;
  size_t count = 1, length;
  if (napi_get_cb_info(env, info, &count, &array, NULL, NULL) != 0 ||
      napi_get_typedarray_info(env, array, NULL, &length, &numbers, NULL, NULL) != 0) {
    napi_throw_error(env, NULL, "follow takes a Uint32Array");
    return NULL;
  }
  load_schedule(numbers, length / 3);
  job_count = last_identified[FAST] = last_identified[SLOW] = 0;
  unreported[FAST] = unreported[SLOW] = 0;
  takes_identified = takes_at_start = takes;
  while (sem_trywait(&worker_arrived) == 0) {}
  steering = true;
  return NULL;
}

void *napi_register_module_v1(void *env, void *exports) {
  void *function = exports;
  if (attach()) napi_create_function(env, "follow", strlen("follow"), follow, NULL, &function);
  else napi_throw_error(env, NULL, "the runtime's loop does not read its clock as libuv does");
  return function;
}
