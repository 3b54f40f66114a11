// The event loops of the main thread and of workers. A worker is known by the loop that it makes.

#pragma once
#include "base/run.h"

// Places in `Loop.counts` that no kind of point has.
enum { THREADS_MADE = 1, CHILDREN_MADE, DESCRIPTORS_MADE };

struct Loop {
  uint32_t number;  // 0 for the main thread's.
  int epoll;
  void *handle;  // libuv's own, where a script has told it.
  pthread_t thread;
  void *report_mutex;    // A worker's only. Pool threads lock it to report a job.
  uint32_t scope;        // The test that is running, in a hunt.
  uint32_t counts[128];  // The points of each kind so far in the scope.
  _Atomic bool waiting;  // Blocked, in its poll or elsewhere: nothing need wait for its turn.
  _Atomic int64_t last_seen;
  _Atomic uint32_t wake_ups;  // How often a port has woken it, in a search.
  bool is_joined;
  struct Loop *_Atomic next;  // From the main loop on, as they were made. None is ever freed.
};

// What a new thread knows of the moment at which a steered loop made it.
struct Birth {
  uint32_t key;     // Its scope, if it turns out to be a worker.
  int64_t printed;  // The bytes on stdout.
};

extern struct Loop main_loop;
extern THREAD_LOCAL struct Loop *this_loop;
extern THREAD_LOCAL struct Birth birth;

static inline bool on_main_loop(void) { return this_loop == &main_loop; }
static inline bool on_worker(void) { return this_loop && !on_main_loop(); }
static inline bool on_steered_loop(void) { return this_loop && steering; }

// Call once Node has made its loop.
void find_main_loop(void);
// This thread has made an epoll. Gives whether that makes it a worker.
bool enlist_worker(int epoll);
void note_thread_ends(void);
bool has_workers(void);

// A new loop makes one read-write lock, and then the mutex under which jobs are reported to it.
void loop_sees_rwlock_init(void);
void loop_sees_mutex_init(void *mutex);
bool owns_report_mutex(const struct Loop *loop, const void *mutex);

void enter_scope(struct Loop *loop, uint32_t scope);
// A key that is made of two others, and is never 0.
uint32_t mix(uint32_t a, uint32_t b);
