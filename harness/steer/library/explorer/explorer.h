// The library that explores an unmodified Node. It is preloaded, and stands in front of what libuv
// calls in libc. It only delays: Node and libuv still choose and run every callback.
//
// It has two modes. In a *search* the main loop's clock is virtual and every race is a numbered
// choice, so a schedule fixes the whole run. In a *hunt* the clock is real, and a schedule is a list
// of real delays. The letters that name the points come from `codes.rs`, as macros.

#pragma once
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

// The libc function that a hook stands in front of.
#define REAL(name)                             \
  ({                                           \
    static _Atomic(void *) next;               \
    if (!next) next = dlsym(RTLD_NEXT, #name); \
    (__typeof__(&name))(void *)next;           \
  })

#define HOOK __attribute__((visibility("default")))
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

// Weak, so that the other processes of a command, such as a shell, still start.
#define FROM_NODE __attribute__((weak, visibility("default")))
FROM_NODE void *uv_default_loop(void);
FROM_NODE size_t uv_loop_size(void);
FROM_NODE int uv_run(void *loop, int mode);
FROM_NODE int uv_backend_fd(void *loop);
FROM_NODE int uv_backend_timeout(void *loop);
FROM_NODE void uv_update_time(void *loop);
FROM_NODE void uv_getaddrinfo(void);
FROM_NODE void uv_getnameinfo(void);
FROM_NODE void free_environment(void *) __asm__("_ZN4node15FreeEnvironmentEPNS_11EnvironmentE");

enum { MAX_DESCRIPTORS = 65536, MAX_EVENTS = 1024, MAX_LOOPS = 256 };

// ---- run.c: what this process was asked to do ----

enum Mode { PASSIVE, SEARCH, HUNT };
extern enum Mode mode;
// Set by the preloaded script, just before the program; cleared when the process starts to end.
extern _Atomic bool steering;

// Places in `Loop.counts` that no kind of point has.
enum { THREADS_MADE = 1, CHILDREN_MADE, DESCRIPTORS_MADE };

// The event loop of the main thread or of a worker.
struct Loop {
  uint32_t number;  // 0 for the main thread's.
  int epoll;
  pthread_t thread;
  void *report_mutex;    // A worker's only. Pool threads lock it to report a job.
  uint32_t scope;        // The test that is running, in a hunt.
  uint32_t counts[128];  // The points of each kind so far in the scope.
  _Atomic bool waiting;  // Blocked, in its poll or elsewhere: nothing need wait for its turn.
  _Atomic int64_t last_seen;
  int64_t timer_due;  // As of the latest poll of a hunt; 0 for none.
};

extern struct Loop main_loop;
extern THREAD_LOCAL struct Loop *this_loop;

static inline bool on_main_loop(void) { return this_loop == &main_loop; }
static inline bool is_searching(void) { return steering && mode == SEARCH && on_main_loop(); }
static inline bool is_hunting(void) { return steering && mode == HUNT && this_loop; }

void enter_scope(struct Loop *loop, uint32_t scope);
void note_descent(uint32_t scope, uint32_t from);
void name_child(uint32_t key);
uint32_t mix(uint32_t a, uint32_t b);

// ---- trace.c: the schedule that is read, and the trace that is written ----

void open_trace(const char *folder);
void load_schedule(const char *folder);
__attribute__((format(printf, 1, 2))) void trace(const char *format, ...);
int64_t bytes_printed(void);
// Says, once, that something happened which a search cannot vary. It cannot have changed what was
// in stdout's first `printed` bytes.
#define BEYOND_CONTROL_AFTER(printed, what)                          \
  do {                                                               \
    static _Atomic bool said;                                        \
    if (mode == SEARCH && steering && !atomic_exchange(&said, true)) \
      trace("uncontrolled %s %lld", what, (long long)(printed));     \
  } while (0)
#define BEYOND_CONTROL(what) BEYOND_CONTROL_AFTER(0, what)

// The value that the schedule gives to a point: ms of delay, or an option's index. 0 is calm.
uint32_t point(const struct Loop *loop, char kind, uint32_t number, uint32_t turn, int64_t detail);
uint32_t next_point(struct Loop *loop, char kind, int64_t detail);
// One of so many options of the main loop. A single option is no choice, and has no number.
uint32_t choose(char kind, uint32_t options);

// ---- callers.c ----

struct Caller {
  bool found, through_update_time;
};

struct Caller find_caller(void *function, int frames);
// Whether a near caller has this in its name.
bool is_called_within(const char *name);

// ---- clock.c ----

int64_t real_time(void);
int64_t virtual_ms(void);
void sleep_for(int64_t nanoseconds);
bool wait_at_most(sem_t *semaphore, int64_t nanoseconds);
void start_clock(void);
void skew_clocks(void);
void pass_time(int64_t nanoseconds);
void end_poll(bool counts_as_turn);
void catch_up_date(void);

// ---- pool.c ----

bool is_pool_thread(pthread_t thread);
bool is_pool_thread_id(pid_t id);
bool is_in_pool_lock(void);
uint32_t current_job(void);
bool is_making_pool(void);
void enlist_pool_thread(void);
void pool_sees_mutex_init(pthread_mutex_t *mutex);
void pool_sees_lock(pthread_mutex_t *mutex);
int pool_unlock(pthread_mutex_t *mutex);
void release_pool(void);
uint32_t jobs_in_flight(void);
// Lists the loop's jobs that are held before their work or their report, oldest first.
uint32_t held_jobs(const struct Loop *loop, uint32_t *jobs);
bool has_started(uint32_t job);
void start_job(uint32_t job);
void finish_job(uint32_t job);
uint32_t latest_job(void);

// ---- threads.c ----

bool owns_report_mutex(const struct Loop *loop, const void *mutex);
// Waits a while at a gate. Gives false if the loop is blocked, and so will not open it.
bool wait_for_turn(sem_t *gate, const struct Loop *loop);
void note_wake_up(const struct Loop *woken);
void note_script_begins(void);
void worker_was_woken(void);
uint32_t parked_workers(uint32_t *workers);
// Gives false if it was not parked.
bool step_worker(uint32_t worker);
bool has_workers(void);
bool take_stirred(void);
extern _Atomic uint32_t main_wake_ups;

// ---- rest.c ----

pid_t parent_of(pid_t process);
bool is_asleep(pid_t process, pid_t thread);
// Waits until every other thread and descendant sleeps.
void await_rest(void);

// ---- children.c ----

void note_socket_pair(const int pair[2]);
bool has_children(void);
// The main thread is about to look at something that a child may have changed.
void note_children_matter(void);
bool is_unreaped(pid_t child);
bool has_exited(pid_t child);
uint32_t exited_children(void);
// Whether an exit may be seen while data that the child wrote earlier is not.
bool exit_may_overtake(pid_t child);

// ---- descriptors.c ----

enum Nature { UNKNOWN, WAKE_UP, SIGNALS, TCP, DATAGRAMS, LOCAL, CHILD_PIPE, FOREIGN };

struct Descriptor {
  enum Nature nature;
  uint64_t inode;
  pid_t child;
  const struct Loop *loop;  // The one that a WAKE_UP wakes.
  uint32_t scope, number, readiness;
  bool is_held, shows_hang_up;
  int64_t held_until;
};

uint64_t inode_of(int descriptor);
struct Descriptor *describe(int descriptor);
enum Nature known_nature(int descriptor);
const struct Loop *loop_woken_by(int descriptor);
bool has_made_descriptors(void);
void note_created(int descriptor, enum Nature nature);
void note_child_pipe(int descriptor, pid_t child);
bool hold_descriptor(struct Descriptor *descriptor);
// Whether showing a signal now would put a child's exit before its held data, as no kernel does.
bool is_exit_held(void);

// ---- sockets.c ----

bool has_outside_peer(int descriptor);

// ---- files.c ----

void note_file_write(void);
void note_file_read(void);
void note_file_position(int descriptor);

// ---- poll.c, poll_search.c and poll_hunt.c ----

void note_blocking(bool begins, uint32_t timed_out_after_ms);
int peek(int epoll, struct epoll_event *events, int capacity, int timeout);
int search_poll(int epoll, struct epoll_event *events, int capacity, int timeout);
void offer_late_jobs(void);
// The main loop has submitted a job or signalled a port.
void note_own_news(void);
void offer_worker_steps(void);
// In ms from now, or -1.
int64_t next_timer(const struct Loop *loop);
int hunt_poll(int epoll, struct epoll_event *events, int capacity, int timeout);
