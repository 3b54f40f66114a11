#include "policy/hunt/poll.h"

#include <sys/ioctl.h>

#include "base/node.h"
#include "base/trace.h"
#include "policy/hunt/delays.h"
#include "policy/hunt/peers.h"
#include "policy/hunt/readings.h"
#include "policy/hunt/waiting.h"
#include "track/children.h"

void give_address(struct Descriptor *entry) {
  entry->scope = this_loop->scope;
  entry->number = ++this_loop->counts[DESCRIPTORS_MADE];
  entry->readiness = entry->reads = 0;
}

bool hold_descriptor(struct Descriptor *entry) {
  if (!entry->is_held) {
    if (entry->scope != this_loop->scope) give_address(entry);
    struct Address address = {entry->scope, POINT_READINESS, entry->number, ++entry->readiness};
    entry->is_held = true;
    entry->held_until = hunt_point(address, next_timer()) * MILLISECOND + run_time();
  }
  return run_time() < entry->held_until;
}

// ---- What is held back. Each gives the time until which, or 0. ----

// No kernel shows a child's exit before its data.
static int64_t exit_held_until(void) {
  int64_t now = run_time();
  for (int descriptor = 0; descriptor <= highest_descriptor; descriptor++) {
    const struct Descriptor *entry = as_known(descriptor);
    if (entry->nature == CHILD_PIPE && entry->is_held && now < entry->held_until &&
        is_unreaped(entry->child) && !exit_may_overtake(entry->child))
      return entry->held_until;
  }
  return 0;
}

// Only what comes from another process or through the network stack can be late. epoll lists
// descriptors as they became ready, and a write to a pipe is ready before it returns. So what one
// child wrote later, to another of its pipes, is late too.
static int64_t event_held_until(const struct epoll_event *events, int place) {
  struct Descriptor *entry = as_known(events[place].data.fd);
  if (entry->nature != TCP && entry->nature != DATAGRAMS && entry->nature != CHILD_PIPE) return 0;
  if (hold_descriptor(entry)) return entry->held_until;
  for (int i = 0; entry->nature == CHILD_PIPE && i < place; i++) {
    const struct Descriptor *before = as_known(events[i].data.fd);
    if (before->nature == CHILD_PIPE && before->child == entry->child && events[i].events == 0)
      return entry->held_until = before->held_until;
  }
  return 0;
}

// Leaves the events that may be seen now, and gives their number. `until` gets the first time at
// which there will be more.
static int drop_held(struct epoll_event *events, int count, int64_t *until) {
  *until = NEVER;
  for (int i = 0; i < count; i++) {
    int64_t end = event_held_until(events, i);
    if (end) events[i].events = 0;
    if (end && end < *until) *until = end;
  }
  int kept = 0;
  for (int i = 0; i < count; i++) {
    struct Descriptor *entry = as_known(events[i].data.fd);
    int64_t end = entry->nature == SIGNALS ? exit_held_until() : 0;
    if (end && end < *until) *until = end;
    if (end || events[i].events == 0) continue;
    if (entry->is_held)
      trace("shown %" PRId64 " %x %u %u", run_time() / 1000, entry->scope, entry->number,
            entry->readiness);
    entry->is_held = false;
    entry->shows_hang_up = events[i].events & (EPOLLHUP | EPOLLRDHUP);
    events[kept++] = events[i];
  }
  return kept;
}

// ---- Waiting ----

// A timer that keeps nothing alive may be due long before one that is only there to do so.
static void look_for_kept_timer(void *handle, void *found) {
  if (uv_handle_get_type(handle) == UV_TIMER && uv_is_active(handle) && uv_has_ref(handle) &&
      uv_timer_get_due_in(handle) < HORIZON / MILLISECOND)
    *(bool *)found = true;
}

// A held descriptor leaves its epoll readable. This one is so only when there is something new.
static int watch_for_news(int epoll) {
  int watcher = REAL(epoll_create1)(EPOLL_CLOEXEC);
  epoll_ctl(watcher, EPOLL_CTL_ADD, epoll, &(struct epoll_event){.events = EPOLLIN | EPOLLET});
  return watcher;
}

static int await_events(struct Poll poll, int64_t end) {
  int count, watcher = -1;
  for (;;) {
    if (watcher >= 0) peek(watcher, poll.events, 1);
    struct Wait wait = {.timer = end};
    count = drop_held(poll.events, peek(poll.epoll, poll.events, poll.capacity), &wait.delay);
    if (count > 0 || run_time() >= end) break;
    bool is_holding = wait.delay != NEVER;
    if (is_holding && watcher < 0 && (watcher = watch_for_news(poll.epoll)) >= 0) continue;
    if (end != NEVER && this_loop->handle)
      uv_walk(this_loop->handle, look_for_kept_timer, &wait.timer_is_kept);
    describe_peers(&wait);
    this_loop->waiting = true;
    await(wait, is_holding ? watcher : poll.epoll);
    this_loop->waiting = false;
    this_loop->last_seen = real_time();
  }
  if (watcher >= 0) close(watcher);
  return count;
}

// The private loop of `spawnSync`. Nothing is held for the loop that it blocks.
static int poll_private_loop(struct Poll poll, int64_t end) {
  this_loop->waiting = true;
  await((struct Wait){.timer = end, .delay = NEVER, .timer_is_kept = true}, poll.epoll);
  this_loop->waiting = false;
  forget_readings();
  return peek(poll.epoll, poll.events, poll.capacity);
}

static THREAD_LOCAL bool has_started_one;

void note_start(void) { has_started_one = true; }

static int poll_own_loop(struct Poll poll, int64_t end) {
  // libuv tries once without waiting, so 0 says nothing about the next timer.
  int wanted =
      poll.timeout == 0 && this_loop->handle ? uv_backend_timeout(this_loop->handle) : poll.timeout;
  if (wanted != 0) timer_due = wanted < 0 ? 0 : run_time() + wanted * MILLISECOND;
  if (has_started_one) stall_at(POINT_HEAD_START, next_timer());
  has_started_one = false;
  bool is_prompt = poll.timeout == 0 && jobs_in_flight() == 0;
  run_jobs();
  int count = await_events(poll, end);
  bool is_useful = false;
  for (int i = 0; i < count; i++) {
    const struct Descriptor *entry = as_known(poll.events[i].data.fd);
    is_useful |= entry->nature != WAKE_UP;
    is_prompt &= entry->nature == TCP && !entry->is_outside;
  }
  if (is_useful) note_progress();
  note_poll_over(poll.timeout, is_prompt);
  // The events were ready before the stall, and what becomes ready during it waits for the next
  // poll.
  if (is_useful) stall_at(POINT_AFTER_POLL, next_timer());
  // A timer that fires late may share its phase with the next.
  if (count == 0 && poll.timeout > 0) stall_at(POINT_TIMERS_PHASE, -1);
  return count;
}

int hunt_poll(struct Poll poll) {
  if (!steering) return real_poll(poll);
  int64_t end = poll.timeout < 0 ? NEVER : run_time() + poll.timeout * MILLISECOND;
  this_loop->last_seen = real_time();
  int count = (poll.epoll == this_loop->epoll ? poll_own_loop : poll_private_loop)(poll, end);
  this_loop->last_seen = real_time();
  return count;
}

ssize_t hunt_read(int descriptor, void *bytes, size_t room) {
  struct Descriptor *entry = as_known(descriptor);
  if (!this_loop || (entry->nature != TCP && entry->nature != LOCAL))
    return REAL(read)(descriptor, bytes, room);
  struct Address address = {entry->scope, POINT_SPLIT, entry->number, entry->reads + 1};
  // Told of a hang-up, libuv takes a short read for the end of the stream.
  bool can_split = entry->nature == TCP && !entry->shows_hang_up;
  uint32_t first = can_split ? value_at(address) : 0;
  int there = 0;
  if (first > 0 && first < room && ioctl(descriptor, FIONREAD, &there) == 0) room = first;
  ssize_t length = REAL(read)(descriptor, bytes, room);
  if (length <= 0) return length;
  note_received(descriptor);
  entry->reads++;
  if (can_split && (there ?: length) > 1) hunt_point(address, there ?: length);
  return length;
}
