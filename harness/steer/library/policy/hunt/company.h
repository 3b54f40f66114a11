// What the processes of a hunted run share: the clock, and who is waiting for what. It is a file of
// the run's folder, which each maps.

#pragma once
#include <sys/socket.h>

#include "base/time.h"

enum Role {
  OUTSIDER,  // It keeps the real clock. So does a Node until it begins.
  LAUNCHER,  // An outsider that has started a steered process, and so is waiting for that.
  STEERED,
  SHAKEN,  // Bun or Deno runs a script. Its timers keep the real clock, and race with the rest.
};

struct Member {
  _Atomic pid_t process;  // 0 for a free place.
  _Atomic enum Role role;
  int64_t since;
  // Steered jobs, those of them that are held or delayed, and the threads that there are for them.
  _Atomic uint32_t jobs, resting_jobs, pool_size;
};

static inline bool has_busy_job(const struct Member *member) {
  return member->resting_jobs < member->jobs && member->resting_jobs < member->pool_size;
}

enum State {
  BUSY,
  IN_TIMED_WAIT,  // V8 is waiting for a time on the real clock.
  WAITING,
  AWAY,  // Not a loop, so it counts only while it waits.
};

// A timer that is further off only keeps a process alive. Node's own longest is for a request.
#define HORIZON (330 * SECOND)

// What a thread waits for.
struct Wait {
  int64_t timer, delay;  // The program's next timer, and the end of our next delay; or NEVER.
  int64_t answer_by;     // The real time until which bytes may well be on their way.
  bool timer_is_kept;    // It keeps its loop alive.
  int descriptor;        // It ends the wait too, unless it is -1.
  bool has_outside_peer, awaits_outside_peer;
};

struct Waiter {
  _Atomic pid_t process;  // 0 for a free place.
  pid_t thread;
  _Atomic enum State state;
  struct Wait wait;
  // The address of a socket that wakes it.
  struct sockaddr bell;
  socklen_t bell_length;
};

struct Company {
  // `pulse.rs` reads these two.
  _Atomic int64_t skipped, stuck_for;
  _Atomic int64_t stuck_since, last_busy;
  _Atomic int64_t slowed_since;  // The real time from which the clock is slowed, or 0.
  _Atomic uint32_t wakings;      // Moves whenever a thread stops waiting.
  _Atomic uint32_t keeper;  // The place of the last to begin waiting, which looks after the clock.
  _Atomic bool cannot_skip, has_new_thread;
  _Atomic uint32_t member_count, waiter_count;
  struct Member members[1024];
  struct Waiter waiters[1024];
  _Atomic bool own_ports[65536];
  // For `file_times.c`.
  _Atomic bool files_changed;
  _Atomic int64_t last_change;
  _Atomic uint32_t jump_count;
  struct Jump {
    int64_t date, skipped;
  } jumps[65536];
  _Atomic int64_t given_times[16381];
};

// Never NULL once it is opened: a process that cannot reach the file keeps to itself.
extern struct Company *company;
extern struct Member *this_member;

// On the slowed clock, work seems to be done on a machine that is so many times as fast.
enum { SLOWDOWN = 8 };

void open_company(bool is_slowed);

// How far the slowing has put the run's clock behind, by this real time.
static inline int64_t lag_at(int64_t time) {
  int64_t since = company->slowed_since;
  return since && time > since ? time - since - (time - since) / SLOWDOWN : 0;
}

static inline int64_t run_time(void) {
  int64_t now = real_time();
  return now - lag_at(now) + company->skipped;
}

// These two are safe between `fork` and `exec`. The first may give NULL.
struct Member *member_for(pid_t process);
void enrol(pid_t process, enum Role role);
// Makes this process a steered member, and its unsteered ancestors launchers.
void enrol_as_steered(void);
// Gives NULL if there is no place.
struct Waiter *new_waiter(void);
// Something has happened that a stuck run would not have done.
static inline void note_progress(void) {
  if (company->stuck_since) company->stuck_since = company->stuck_for = 0;
}
