// What one thread does that another can tell, and whose turn comes first.
//
// An actor stands still before each of its acts, and goes on as late as it can: before the main
// thread acts, the schedule may let it run on until it has done something that clashes with that
// act. Two acts that do not clash have the same result in either order, so every interleaving comes
// to the same as one of these. Where the actor was passed over, the trace says whether it later did
// something that clashes: only then is the other way worth a run.

#pragma once
#include "policy/search/cast.h"

enum Deed {
  LOOKS,     // At all that may have come: a poll.
  LOOKS_ON,  // At the ports that come after this one in the same poll.
  TAKES,     // What has come on one pipe or port.
  WRITES,
  POSTS,
  SHUTS,
  CLOSES,
  PRINTS,
  HEEDS,  // Begins or ceases to listen for a signal, or settles its exit code.
  ENDS,
  STOPS,  // Signals or terminates an actor.
  REAPS,
};

struct Act {
  enum Deed deed;
  uint64_t channel;  // The pipe or the port.
  uint32_t with;     // The actors that the main thread's act concerns, a bit for each.
  bool is_more;      // It adds to what is unread, and so shows no poll anything new.
  bool is_idle;      // Its loop has nothing else to do: what it misses, the next poll gets in time.
};

static inline uint32_t bit_of(const struct Actor *actor) {
  return actor ? UINT32_C(1) << (actor - cast->actors) : 0;
}
uint32_t all_workers(void);

// Call before each act.
void before_act(struct Act act);
// For one that an actor has done without asking.
void note_act(struct Act act);
void before_printing(void);
// Call after each write, so that one which libc made for Node's own C++ can be told from them.
void note_own_write(void);

// On an actor that has nothing to do until the clock shows this. Gives false as `end_turn` does.
bool await_others(int64_t wakes_at);

// What an actor would still have done is not known, so it may clash with anything.
void reconsider_all(void);

// For the main thread's polls.
uint32_t count_ready_actors(void);
// Gives whether any took a turn. One does if it can, unless the poll has something to show.
bool choose_turns_before_poll(bool has_something);
// How long until the timer of some actor is due.
int64_t time_to_next_actor(void);
