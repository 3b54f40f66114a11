#include "policy/search/acts.h"

#include <sys/ioctl.h>

#include "base/trace.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/rest.h"

enum { EVERYONE = ~0 };

struct Turn {
  struct Act awaited;  // The main thread's.
  bool is_over;        // The actor stops before its next act.
  enum Deed last_deed;
  uint32_t posts;
};

struct Turns {
  struct Turn present;
  // The points at which the actor was passed over, and nothing that it did since has clashed.
  uint32_t count;
  struct Passing {
    struct Act act;
    uint32_t kind, number;
  } passings[1024];
};

_Static_assert(sizeof(struct Turns) <= sizeof cast->turns, "the cast has room for them");
static struct Turns *turns(void) { return (struct Turns *)cast->turns; }
static struct Turn *turn(void) { return &turns()->present; }

uint32_t all_workers(void) {
  uint32_t workers = 0;
  FOR_ACTORS (actor) workers |= actor->is_child ? 0 : bit_of(actor);
  return workers;
}

static uint32_t printers(void) {
  uint32_t all = 0;
  FOR_ACTORS (actor) all |= is_present(actor) && actor->prints ? bit_of(actor) : 0;
  return all;
}

// The lines of two actors race with each other, whatever the main thread does.
static bool printers_race(void) { return __builtin_popcount(printers()) > 1; }

static bool affects(struct Act act, struct Act other) {
  bool is_same = act.channel == other.channel;
  switch (act.deed) {
    case WRITES:
      if (other.deed == TAKES || other.deed == CLOSES) return is_same;
      return other.deed == ENDS || (other.deed == LOOKS && !act.is_more);
    case POSTS:
      if (other.deed == TAKES) return is_same;
      return !act.is_more && (other.deed == LOOKS || (other.deed == LOOKS_ON && !is_same));
    case SHUTS:
    case CLOSES:
      return other.deed == LOOKS;
    case ENDS:
      return other.deed == LOOKS || other.deed == REAPS;
    case PRINTS:
      return other.deed == PRINTS;
    default:
      return act.deed == STOPS;
  }
}

static bool clash(struct Act a, struct Act b) { return affects(a, b) || affects(b, a); }

static void reconsider(struct Act act) {
  for (uint32_t i = turns()->count; i-- > 0;) {
    struct Passing *passing = &turns()->passings[i];
    if (!clash(passing->act, act)) continue;
    trace("clashes %c %u", passing->kind, passing->number);
    *passing = turns()->passings[--turns()->count];
  }
}

void reconsider_all(void) { reconsider((struct Act){.deed = STOPS}); }

void note_act(struct Act act) {
  struct Act awaited = turn()->awaited;
  reconsider(act);
  turn()->is_over |= (clash(awaited, act) && (!act.is_idle || awaited.deed == STOPS)) ||
                     (act.deed == PRINTS && printers_race());
  turn()->last_deed = act.deed;
  turn()->posts += act.deed == POSTS;
}

// ---- An actor's side ----

static THREAD_LOCAL int64_t stderr_after_own_write;

static int64_t stderr_so_far(void) {
  int unread = 0, saved = errno;
  int64_t place = lseek(STDERR_FILENO, 0, SEEK_CUR);
  if (place < 0) ioctl(STDERR_FILENO, TIOCOUTQ, &unread);
  errno = saved;
  return place < 0 ? unread : place;
}

void note_own_write(void) {
  if (this_actor) stderr_after_own_write = stderr_so_far();
}

static bool stand(enum Standing standing) {
  bool has_begun = this_actor->standing != STARTING;
  if (has_begun && stderr_so_far() != stderr_after_own_write) beyond_control_from_now("report");
  bool goes_on = (standing == READY && has_begun && !turn()->is_over) || end_turn(standing);
  note_own_write();
  return goes_on;
}

bool await_others(int64_t wakes_at) {
  this_actor->wakes_at = wakes_at;
  return stand(WAITING);
}

// ---- The main thread's side ----

static bool sleeps(const struct Actor *actor) {
  return is_present(actor) && actor->standing == WAITING && actor->wakes_at != NEVER;
}

// Afterwards each one is READY if it has anything to do.
static void call_roll(void) {
  FOR_ACTORS (actor) {
    if (is_present(actor) && actor->standing == STARTING) await_start(actor);
    if (!is_present(actor) || actor->standing != WAITING) continue;
    *turn() = (struct Turn){.is_over = true};
    if (actor->signals) actor->standing = READY;
    else give_turn(actor);
  }
}

static uint32_t list_ready(uint32_t among, struct Actor *ready[MAX_ACTORS]) {
  uint32_t count = 0;
  FOR_ACTORS (actor)
    if (is_present(actor) && actor->standing == READY && bit_of(actor) & among)
      ready[count++] = actor;
  return count;
}

uint32_t count_ready_actors(void) {
  struct Actor *ready[MAX_ACTORS];
  if (this_actor) return 0;
  call_roll();
  return list_ready(EVERYONE, ready);
}

int64_t time_to_next_actor(void) {
  int64_t least = NEVER;
  FOR_ACTORS (actor)
    if (sleeps(actor) && actor->wakes_at - cast->elapsed < least)
      least = actor->wakes_at - cast->elapsed;
  return least;
}

// The main thread may stall until the actor's timer is due.
static bool sits_out(const struct Actor *actor) {
  if (!sleeps(actor)) return false;
  int64_t ms = (actor->wakes_at - cast->elapsed + MILLISECOND - 1) / MILLISECOND;
  if (search_point(POINT_WORKER_PAUSE, ms) == 0) return false;
  stall(ms);
  return true;
}

// Gives whether it did anything that could not as well come after the main thread's act.
static bool run_until_clash(struct Actor *actor, struct Act act, bool may_stall) {
  *turn() = (struct Turn){.awaited = act};
  do give_turn(actor);
  while (!turn()->is_over && may_stall && sits_out(actor));
  if (actor->standing == GONE) {
    note_act((struct Act){.deed = ENDS});
    // Some thread of ours is about to handle the signal.
    note_stirred();
    await_rest();
  }
  return turn()->is_over && !(act.is_idle && turn()->last_deed == POSTS && turn()->posts == 1);
}

static struct Actor *choose_sleeper(uint32_t among) {
  FOR_ACTORS (actor)
    if (bit_of(actor) & among && sits_out(actor)) return actor;
  return NULL;
}

// 0 for none, or else one of so many.
static uint32_t choose_who_goes_first(struct Act act, uint32_t count) {
  if (count == 0 || cast->count > 1) return choose(POINT_CHOICE, count + 1);
  char kind = act.deed == PRINTS ? POINT_ACTOR_BEFORE_LINE : POINT_ACTOR_FIRST;
  if (choose(kind, 2) == 1) return 1;
  if (turns()->count == LENGTH(turns()->passings)) reconsider_all();
  turns()->passings[turns()->count++] = (struct Passing){act, kind, cast->points[(int)kind]};
  return 0;
}

static bool choose_turns(struct Act act, bool must) {
  for (uint32_t left = EVERYONE, taken = 0;; taken++) {
    call_roll();
    uint32_t among = left & (act.with | (printers_race() ? printers() : 0));
    struct Actor *ready[MAX_ACTORS], *actor;
    uint32_t count = list_ready(among, ready);
    if (must && count == 0) return taken > 0;
    uint32_t option = must ? 1 + choose(POINT_CHOICE, count) : choose_who_goes_first(act, count);
    if (!(actor = option > 0 ? ready[option - 1]
                             : choose_sleeper(act.deed == PRINTS ? among & printers() : among)))
      return taken > 0;
    bool has_clashed = run_until_clash(actor, act, !must);
    if (cast->is_disbanded) return true;
    if (!has_clashed && !must) {
      trace("futile");
      return true;
    }
    // Actors share nothing but the streams and the order of their ends, so one order will do.
    bool is_shared = turn()->last_deed == PRINTS || turn()->last_deed == ENDS;
    left = is_shared || !has_clashed ? (uint32_t)EVERYONE : ~(bit_of(actor) - 1);
    must &= !has_clashed;
  }
}

bool choose_turns_before_poll(bool has_something) {
  struct Act poll = {.deed = LOOKS, .with = EVERYONE};
  return !this_actor && has_actors() && choose_turns(poll, !has_something);
}

void before_act(struct Act act) {
  if (!has_actors()) return;
  int saved = errno;
  if (!this_actor) choose_turns(act, false);
  else if (stand(READY)) note_act(act);
  errno = saved;
}

void before_printing(void) { before_act((struct Act){.deed = PRINTS, .with = EVERYONE}); }
