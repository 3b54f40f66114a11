#include "policy/hunt/skipping.h"

#include <poll.h>

#include "base/procfs.h"
#include "policy/hunt/file_times.h"

// An unsteered child is about to answer for so long. After that it is a service.
#define YOUTH SECOND
// How long a service or a peer is given to speak unasked.
#define GRACE (2 * MILLISECOND)
#define MOST_SKIPPED (24 * 3600 * SECOND)

// What all the waiters are waiting for, taken together.
struct Sight {
  struct Wait wait;
  bool has_busy_thread, has_busy_job, has_outsider;
};

static int64_t earlier(int64_t a, int64_t b) { return a < b ? a : b; }

#define FOR_WAITERS(waiter)                                         \
  for (struct Waiter *waiter = company->waiters;                    \
       waiter < company->waiters + company->waiter_count; waiter++) \
    if (waiter->process)

#define FOR_MEMBERS(member)                                         \
  for (struct Member *member = company->members;                    \
       member < company->members + company->member_count; member++) \
    if (member->process)

// Needs no system call.
static struct Sight glance(void) {
  struct Sight sight = {.wait = {.timer = NEVER, .delay = NEVER}};
  struct Wait *all = &sight.wait;
  int64_t horizon = run_time() + HORIZON;
  FOR_WAITERS(waiter) {
    enum State state = waiter->state;
    sight.has_busy_thread |= state == BUSY || state == IN_TIMED_WAIT;
    if (state != WAITING) continue;
    struct Wait wait = waiter->wait;
    if (wait.timer < horizon) all->timer = earlier(all->timer, wait.timer);
    all->timer_is_kept |= wait.timer < horizon && wait.timer_is_kept;
    all->delay = earlier(all->delay, wait.delay);
    if (wait.answer_by > all->answer_by) all->answer_by = wait.answer_by;
    all->has_outside_peer |= wait.has_outside_peer;
    all->awaits_outside_peer |= wait.awaits_outside_peer;
  }
  FOR_MEMBERS(member) sight.has_busy_job |= has_busy_job(member);
  return sight;
}

static bool is_gone(char state) { return state == 0 || state == 'Z' || state == 'X'; }
static bool is_running(char state) { return state == 'R' || state == 'D'; }

// A thread that has been woken says that it is waiting until it gets to run, so ask the kernel.
static bool waiters_rest(const struct Waiter *self) {
  FOR_WAITERS(waiter) {
    enum State said = waiter->state;
    struct pollfd watched = {waiter->wait.descriptor, POLLIN, 0};
    if (said == AWAY || (said == WAITING && watched.fd < 0)) continue;
    if (said == WAITING && waiter->process == self->process) {
      if (poll(&watched, 1, 0) != 0) return false;
      continue;
    }
    char state = state_of(waiter->process, waiter->thread);
    if (is_gone(state)) waiter->process = 0;
    else if (is_running(state) || said == IN_TIMED_WAIT) return false;
  }
  return true;
}

static bool thread_rests(pid_t process, pid_t thread, void *self) {
  return thread == ((struct Waiter *)self)->thread || is_asleep(process, thread);
}

// `is_thorough` takes in the threads of V8 and of addons, which costs more than most jumps save.
static bool members_rest(struct Waiter *self, bool is_thorough, struct Sight *sight) {
  FOR_MEMBERS(member) {
    pid_t process = member->process;
    bool is_outsider = member->role == OUTSIDER || member->role == SHAKEN;
    bool has_work = has_busy_job(member);
    if (!is_thorough && !is_outsider && !has_work) continue;
    if (!holds_for_threads(process, thread_rests, self)) return false;
    // A parent and its child may each have enrolled the child.
    if (member_for(process) != member || is_gone(state_of(process, process))) {
      member->jobs = 0;
      member->process = 0;
    } else if (has_work || (is_outsider && real_time() - member->since < YOUTH)) {
      return false;
    } else {
      sight->has_outsider |= is_outsider;
    }
  }
  return true;
}

static bool has_shaken_member(void) {
  FOR_MEMBERS(member) {
    pid_t process = member->process;
    if (member->role == SHAKEN && !is_gone(state_of(process, process))) return true;
  }
  return false;
}

static void wake_those_due(const struct Waiter *self, int bell) {
  int64_t now = run_time();
  FOR_WAITERS(waiter) {
    int64_t due = earlier(waiter->wait.timer, waiter->wait.delay);
    enum State waiting = WAITING;
    if (waiter == self || waiter->state != WAITING || due > now + LONGEST_NAP) continue;
    if (due <= now) atomic_compare_exchange_strong(&waiter->state, &waiting, BUSY);
    sendto(bell, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL, &waiter->bell, waiter->bell_length);
  }
}

static void note_standstill(const struct Sight *sight) {
  const struct Wait *all = &sight->wait;
  if (all->timer_is_kept || all->delay != NEVER || all->awaits_outside_peer || sight->has_outsider)
    return note_progress();
  if (!company->stuck_since) company->stuck_since = run_time();
  company->stuck_for = run_time() - company->stuck_since;
}

void look_for_standstill(struct Waiter *self) {
  struct Sight sight = glance();
  bool may_be_stuck = !sight.wait.timer_is_kept && sight.wait.delay == NEVER;
  if (may_be_stuck && waiters_rest(self) && members_rest(self, true, &sight))
    note_standstill(&sight);
  // V8's threads and the other waiters stir now and then, even so.
  else if (!may_be_stuck || sight.has_busy_thread || sight.has_busy_job) note_progress();
}

static void jump(int64_t span) {
  if (span <= 0) return;
  note_jump(company->skipped + span);
  company->skipped += span;
}

void make_up_lag(int64_t since) { jump(lag_at(real_time()) - lag_at(since)); }

enum Outlook try_to_skip(struct Waiter *self, int bell, bool is_first_look) {
  uint32_t wakings = company->wakings;
  struct Sight sight = glance();
  const struct Wait *all = &sight.wait;
  int64_t due = earlier(all->timer, all->delay);
  if (due == NEVER || company->cannot_skip || company->skipped > MOST_SKIPPED ||
      company->stuck_for > HORIZON)
    return NOTHING_TO_SKIP;
  if ((all->has_outside_peer && all->delay == NEVER) || has_shaken_member()) return TIED;
  bool is_timer = due < all->delay;
  if (is_first_look && (sight.has_busy_thread || sight.has_busy_job)) return SOMEONE_BUSY;
  if (real_time() < all->answer_by || (is_timer && !stamps_are_settled()) || !waiters_rest(self))
    return NOT_YET;
  // A loop that is busy and yet asleep is blocked, as in `Atomics.wait`, for who knows what.
  bool has_blocked_loop = glance().has_busy_thread;
  if (!members_rest(self, is_timer || has_blocked_loop || company->has_new_thread, &sight))
    return NOT_YET;
  if (sight.has_outsider || all->has_outside_peer || has_blocked_loop) {
    if (all->delay == NEVER) return TIED;
    if (real_time() - company->last_busy < GRACE) return NOT_YET;
  }
  self->state = BUSY;
  if (!atomic_compare_exchange_strong(&company->wakings, &wakings, wakings + 1)) return NOT_YET;
  company->has_new_thread = false;
  note_standstill(&sight);
  jump(due - run_time());
  wake_those_due(self, bell);
  return SKIPPED;
}
