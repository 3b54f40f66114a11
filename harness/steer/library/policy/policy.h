// What the hooks ask, and a policy answers. A policy only delays: Node and libuv still choose and
// run every callback. Where it has no answer, the call goes on as it would have.

#pragma once
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "track/descriptors.h"
#include "track/pool.h"

struct Poll {
  int epoll;
  struct epoll_event *events;
  int capacity, timeout;
  const sigset_t *mask;
};

static inline int real_poll(struct Poll poll) {
  return REAL(epoll_pwait)(poll.epoll, poll.events, poll.capacity, poll.timeout, poll.mask);
}

// What is ready, without waiting.
static inline int peek(int epoll, struct epoll_event *events, int capacity) {
  int count = REAL(epoll_wait)(epoll, events, capacity, 0);
  return count < 0 ? 0 : count;
}

// A program that is about to be started, with room for five more variables and for their text.
struct Launch {
  const char *file;
  bool searches_path;
  char *const *arguments, *const *variables;
  char **room;
  char text[2 * PATH_MAX];
};

struct Policy {
  // Before `main`.
  void (*loaded)(void);
  // From a preloaded script. `follow` is given the steps of an `s1` schedule, three numbers each.
  void (*begin)(void);
  void (*hear)(const char *note);
  bool (*follow)(const uint32_t *numbers, size_t count);
  int64_t (*point)(char kind, int64_t detail);
  int64_t (*now)(void);
  void (*record)(uint32_t thread, const char *line);
  // What `getenv` gives.
  const char *(*variable)(const char *name, const char *value);

  // The clocks, in nanoseconds, on any thread. V8 keeps the real one for its timed waits.
  int64_t (*loop_time)(void);
  int64_t (*hrtime)(void);
  int64_t (*date)(void);

  // On the thread of a loop.
  int (*poll)(struct Poll poll);
  void (*timed_wait)(bool begins);

  // The first is under the pool's mutex, and gives the job a loop if it is to be steered.
  void (*submitting)(struct Job *job);
  void (*submitted)(const struct Job *job);
  // Under the pool's mutex. Which job left the queue, if any did, cannot be seen.
  void (*cancelled)(void);
  // On the pool's thread, for a steered job.
  void (*before_work)(struct PoolThread *thread);
  void (*before_report)(struct PoolThread *thread);
  void (*reported)(void);

  // A steered loop makes a thread; that thread makes a loop; a steered loop waits for a thread's
  // end.
  struct Birth (*making_thread)(void);
  void (*worker_made)(void);
  void (*joining)(pthread_t thread);
  // Any thread of a shaken runtime has begun, or has waited for something to do.
  void (*woken)(void);
  // On a steered loop.
  void (*locking)(const pthread_mutex_t *mutex);
  void (*unlocked)(const void *mutex);
  void (*signalling)(void);
  void (*woke)(struct Loop *loop);
  // A worker has sent a message, and holds no lock.
  void (*worker_has_sent)(void);

  // While steering. `read` stands in for the call itself.
  void (*descriptor_made)(struct Descriptor *entry);
  void (*port_taken)(int descriptor);
  ssize_t (*read)(int descriptor, void *bytes, size_t room);
  ssize_t (*receive)(int descriptor, struct msghdr *message, int flags);
  void (*writing)(int descriptor);
  void (*written)(int descriptor, size_t wanted, ssize_t result);
  void (*shutting)(int descriptor);
  void (*closing)(int descriptor);
  void (*changing_file)(void);
  void (*reading_file)(void);
  void (*giving_file_time)(int64_t time);
  int64_t (*file_time)(int64_t stamp);

  // On a steered loop. `is_forked` says that the child will pass through `executing`.
  void (*spawning)(bool is_forked);
  void (*child_pipe_made)(struct Descriptor *entry);
  bool (*hides_exit)(pid_t child);
  int (*kill)(pid_t process, int signal);
  void (*masking_signals)(void);
  // In any process. The child is -1 if it could not be started.
  void (*spawned)(pid_t child);
  // In the child, so they may call only what is safe between `fork` and `exec`.
  void (*forked)(void);
  void (*executing)(void);
  char *const *(*environment)(struct Launch *launch);
};

// Is set once, before `main`.
extern struct Policy policy;

#define TELL(question, ...) (policy.question ? policy.question(__VA_ARGS__) : (void)0)
#define ASK(question, otherwise, ...) (policy.question ? policy.question(__VA_ARGS__) : (otherwise))
