#include "policy/hunt/poll.h"

#include "base/node.h"
#include "base/time.h"
#include "base/trace.h"
#include "policy/hunt/delays.h"
#include "policy/turns.h"
#include "track/children.h"

void give_address(struct Descriptor *entry) {
  entry->scope = this_loop->scope;
  entry->number = ++this_loop->counts[DESCRIPTORS_MADE];
  entry->readiness = 0;
}

bool hold_descriptor(struct Descriptor *entry) {
  if (!entry->is_held) {
    if (entry->scope != this_loop->scope) give_address(entry);
    struct Address address = {entry->scope, POINT_READINESS, entry->number, ++entry->readiness};
    entry->is_held = true;
    entry->held_until = delay_at(address, next_timer()) + real_time();
  }
  return real_time() < entry->held_until;
}

// Whether showing a signal now would put a child's exit before its held data, as no kernel does.
static bool is_exit_held(void) {
  int64_t now = real_time();
  for (int descriptor = 0; descriptor <= highest_descriptor; descriptor++) {
    const struct Descriptor *entry = as_known(descriptor);
    if (entry->nature == CHILD_PIPE && entry->is_held && now < entry->held_until &&
        is_unreaped(entry->child) && !exit_may_overtake(entry->child))
      return true;
  }
  return false;
}

static void run_jobs(void) {
  uint32_t jobs[MAX_POOL_THREADS];
  // A poll must not be kept for long from its timers by a flood of jobs.
  int64_t end = real_time() + 20 * MILLISECOND;
  while (real_time() < end && held_jobs(jobs) > 0) advance_job(jobs[0], BEFORE_WORK);
}

// Only what comes from another process or through the network stack can be late.
static bool can_be_late(const struct Descriptor *entry) {
  return entry->nature == TCP || entry->nature == DATAGRAMS || entry->nature == CHILD_PIPE;
}

// Leaves the events that may be seen now, and gives their number.
static int drop_held(struct epoll_event *events, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    struct Descriptor *entry = describe(events[i].data.fd);
    if (!can_be_late(entry) || !hold_descriptor(entry)) events[kept++] = events[i];
  }
  count = kept;
  kept = 0;
  for (int i = 0; i < count; i++) {
    struct Descriptor *entry = as_known(events[i].data.fd);
    if (entry->nature == SIGNALS && is_exit_held()) continue;
    if (entry->is_held)
      trace("shown %" PRId64 " %x %u %u", real_time() / 1000, entry->scope, entry->number,
            entry->readiness);
    entry->is_held = false;
    events[kept++] = events[i];
  }
  return kept;
}

// The events were ready before the stall, and what becomes ready during it waits for the next poll.
static void stall_after(const struct epoll_event *events, int count) {
  bool is_useful = false;
  for (int i = 0; i < count; i++) is_useful |= known_nature(events[i].data.fd) != WAKE_UP;
  if (is_useful) sleep_for(delay_at(next_address(POINT_AFTER_POLL), next_timer()));
}

int poll_own_loop(struct Poll poll) {
  struct Loop *loop = this_loop;
  int timeout = poll.timeout;
  // libuv tries once without waiting, so 0 says nothing about the next timer.
  int wanted = timeout == 0 && on_main_loop() ? uv_backend_timeout(uv_default_loop()) : timeout;
  if (wanted != 0) timer_due = wanted < 0 ? 0 : real_time() + wanted * MILLISECOND;
  int64_t end = timeout < 0 ? NEVER : real_time() + timeout * MILLISECOND;
  run_jobs();
  int ready = peek(poll.epoll, poll.events, poll.capacity), count = drop_held(poll.events, ready);
  for (int64_t now; count == 0 && (now = real_time()) < end;) {
    loop->waiting = true;
    // A held descriptor would end the wait at once.
    if (ready > 0) sleep_for(MILLISECOND / 2);
    poll.timeout = ready > 0 ? 0 : end == NEVER ? -1 : (int)((end - now - 1) / MILLISECOND + 1);
    ready = real_poll(poll);
    loop->waiting = false;
    loop->last_seen = real_time();
    count = drop_held(poll.events, ready);
  }
  stall_after(poll.events, count);
  // A timer that fires late may share its phase with the next.
  if (count == 0 && timeout > 0) sleep_for(delay_at(next_address(POINT_TIMERS_PHASE), -1));
  return count;
}
