// The main thread takes turns with its actors: its workers, and its children that are this same
// Node. Only one of them runs at a time, so they share one clock, one schedule and one trace.

#pragma once
#include "base/time.h"
#include "track/loops.h"

enum { MAX_ACTORS = 32, MAX_PIPES = 16 };

enum Standing {
  STARTING,  // It runs by itself until its first turn.
  READY,     // It has something to do.
  WAITING,   // It has not, until another acts or its timer is due.
  RUNNING,
  GONE,  // Or never was an actor.
};

struct Actor {
  sem_t gate;
  _Atomic enum Standing standing;
  bool is_child, is_node, prints, may_end;
  bool has_hung_up;  // A poll has shown the end of one of its pipes.
  pid_t process, thread;
  int64_t wakes_at, printed_at_birth;
  uint64_t signals;           // Those that were sent, and that its next turn begins with.
  uint64_t pipes[MAX_PIPES];  // The inodes of a child's ends.
};

// In a file of the run's, which every process maps.
struct Cast {
  _Atomic int64_t elapsed;  // Virtual nanoseconds since the program began.
  _Atomic int64_t date_origin;
  _Atomic int64_t last_seen;  // When the one whose turn it is showed life, or will.
  _Atomic bool is_disbanded;
  uint32_t points[128];  // How many of each kind were reached.
  pid_t process;
  uint64_t streams[2];  // The inodes of its stdout and stderr.
  sem_t gate;
  uint32_t count;
  struct Actor actors[MAX_ACTORS];
  _Alignas(8) char turns[1 << 16];  // Belongs to `acts.c`.
};

extern struct Cast *cast;
// NULL on the main thread.
extern THREAD_LOCAL struct Actor *this_actor;

#define FOR_ACTORS(name) \
  for (struct Actor *name = cast->actors; name < cast->actors + cast->count; name++)

// From 1. The main thread has 0.
static inline uint32_t number_in_cast(const struct Actor *actor) {
  return actor ? actor - cast->actors + 1 : 0;
}

void make_cast(void);
// For a child.
void join_cast(uint32_t number);
// Gives NULL if it has to run by itself.
struct Actor *add_actor(bool is_child);
bool is_present(const struct Actor *actor);
bool has_actors(void);
// Whether a child or a worker runs by itself.
bool has_strangers(void);

// The bytes on the main process's stdout.
int64_t bytes_printed(void);
void show_life(int64_t for_span);

// On the main thread. These come back when the actor has ended its turn, or has gone.
void await_start(struct Actor *actor);
void give_turn(struct Actor *actor);
// On an actor. Comes back with its next turn, and gives false if there are no more turns.
bool end_turn(enum Standing standing);
void leave_cast(void);

// From now on everyone runs by itself. With a word, that leaves the search incomplete.
void disband(const char *word);
