#include "policy/hunt/waiting.h"

#include <poll.h>

#include "base/trace.h"
#include "policy/hunt/family.h"
#include "policy/hunt/skipping.h"

#define SHORTEST_NAP (MILLISECOND / 10)
#define LONGEST_NAP_OF_A_KEEPER (4 * MILLISECOND)

static THREAD_LOCAL struct Waiter *self;
static THREAD_LOCAL int bell = -1;
// Since when this thread has waited for a timer that cannot be skipped to, or 0.
static THREAD_LOCAL int64_t tied_since;

static void leave(void *waiter) {
  ((struct Waiter *)waiter)->state = BUSY;
  ((struct Waiter *)waiter)->process = 0;
  flush_trace();
  if (bell >= 0) close(bell);
  self = NULL;
}

static void enlist(void) {
  if (self || !(self = new_waiter())) return;
  at_thread_exit(leave, self);
  if (manner == ON_REAL_CLOCK) return;
  // Bound with no name, it is given one that is in no folder.
  bell = set_aside(REAL(socket)(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  socklen_t length = sizeof self->bell;
  if (bind(bell, &(struct sockaddr){.sa_family = AF_UNIX}, sizeof(sa_family_t)) == 0 &&
      getsockname(bell, &self->bell, &length) == 0)
    self->bell_length = length;
  else company->cannot_skip = true;
}

void enlist_loop(void) {
  enlist();
  if (self) self->state = BUSY;
}

void step_away(void) {
  if (self) self->state = AWAY;
}

void note_timed_wait(bool begins) {
  if (self) self->state = begins ? IN_TIMED_WAIT : BUSY;
}

// Gives whether the descriptor can be read.
static bool nap(int descriptor, int64_t span) {
  struct pollfd watched[] = {{descriptor, POLLIN, 0}, {bell, POLLIN, 0}};
  struct timespec timeout = as_timespec(span > 0 ? span : 0);
  if (ppoll(watched, LENGTH(watched), &timeout, NULL) <= 0) return false;
  for (char ring; watched[1].revents && recv(bell, &ring, 1, 0) > 0;) {
  }
  return watched[0].revents;
}

// Gives how long to sleep before the next look. `pause` is that of the last, or 0.
static int64_t keep_time(int64_t pause) {
  uint32_t place = self - company->waiters;
  const struct Waiter *keeper = &company->waiters[company->keeper];
  if (pause == 0 || !keeper->process || keeper->state != WAITING) company->keeper = place;
  if (company->keeper != place) return LONGEST_NAP;
  if (pause == LONGEST_NAP) look_for_standstill(self);
  if (manner == ON_REAL_CLOCK) return LONGEST_NAP;
  switch (try_to_skip(self, bell, pause == 0)) {
    case TIED:
      tied_since = real_time();
      return LONGEST_NAP;
    case NOTHING_TO_SKIP:
      return LONGEST_NAP;
    // Whoever is busy now will look after the clock when it is done, unless it blocks.
    case SOMEONE_BUSY:
    case SKIPPED:
      return LONGEST_NAP_OF_A_KEEPER / 2;
    default:
      return pause < LONGEST_NAP_OF_A_KEEPER / 2 ? 2 * pause + SHORTEST_NAP
                                                 : LONGEST_NAP_OF_A_KEEPER;
  }
}

void await(struct Wait wait, int descriptor) {
  int saved = errno;
  flush_trace();
  int64_t due = wait.timer < wait.delay ? wait.timer : wait.delay, pause = LONGEST_NAP;
  enlist();
  wait.descriptor = descriptor;
  if (self) self->wait = wait;
  company->last_busy = real_time();
  for (bool is_first = true; run_time() < due; is_first = false) {
    if (self) {
      self->state = WAITING;
      pause = keep_time(is_first ? 0 : pause);
      self->state = WAITING;
    }
    int64_t left = due - run_time();
    bool is_over = left <= 0 || nap(descriptor, left < pause ? left : pause);
    if (tied_since) make_up_lag(tied_since);
    tied_since = 0;
    if (is_over) break;
  }
  if (self) self->state = BUSY;
  company->wakings++;
  errno = saved;
}

void pause_for(int64_t span) {
  if (span > 0) await((struct Wait){.timer = NEVER, .delay = run_time() + span}, -1);
}
