#include "policy/search/pipes.h"

#include <sys/ioctl.h>

#include "policy/policy.h"
#include "policy/search/cast.h"

// It is edge-triggered and never waited for, so it lists descriptors in the order of their writes.
static int order_of_writes = -1;
static uint32_t polls = 1;

void watch_writes_to(int descriptor) {
  int saved = errno;
  if (order_of_writes < 0) order_of_writes = set_aside(REAL(epoll_create1)(EPOLL_CLOEXEC));
  struct epoll_event wanted = {.events = EPOLLIN | EPOLLET, .data.fd = descriptor};
  epoll_ctl(order_of_writes, EPOLL_CTL_ADD, descriptor, &wanted);
  as_known(descriptor)->made_before_poll = polls;
  errno = saved;
}

void note_writes(void) {
  static uint32_t count;
  struct epoll_event events[64];
  for (int got; order_of_writes >= 0 && (got = peek(order_of_writes, events, LENGTH(events)));) {
    for (int i = 0; i < got; i++) {
      struct Descriptor *entry = as_known(events[i].data.fd);
      if (entry->first_unread_write == 0) entry->first_unread_write = ++count;
    }
  }
}

ssize_t note_read(int descriptor, ssize_t length) {
  struct Descriptor *entry = as_known(descriptor);
  if (entry->nature == CHILD_PIPE && !has_unread(descriptor)) entry->first_unread_write = 0;
  return length;
}

void note_listed(const struct epoll_event *events, int count) {
  if (!on_main_loop()) return;
  polls++;
  for (int i = 0; i < count; i++) {
    struct Descriptor *entry = as_known(events[i].data.fd);
    entry->listed_before_poll = polls;
    entry->place_in_list = i;
    if (entry->nature != CHILD_PIPE || !(events[i].events & EPOLLHUP)) continue;
    FOR_ACTORS (actor) actor->has_hung_up |= actor->process == entry->child;
  }
}

static bool has_queued(int descriptor, int queue) {
  int bytes = 0, saved = errno;
  ioctl(descriptor, queue, &bytes);
  errno = saved;
  return bytes > 0;
}

bool has_unread(int descriptor) { return has_queued(descriptor, FIONREAD); }
bool is_unread_by_peer(int descriptor) { return has_queued(descriptor, TIOCOUTQ); }

bool are_of_one_child(int descriptor, int other) {
  const struct Descriptor *a = as_known(descriptor), *b = as_known(other);
  return a != b && a->nature == CHILD_PIPE && b->nature == CHILD_PIPE && a->child == b->child;
}

bool was_written_before(const struct epoll_event *first, const struct epoll_event *second) {
  int a = first->data.fd, b = second->data.fd;
  // In which order an exit closes them is the kernel's affair.
  if (!are_of_one_child(a, b) || !(second->events & EPOLLIN) || !(has_unread(a) || has_unread(b)))
    return false;
  // An end comes after all data.
  if (has_unread(a) != has_unread(b)) return has_unread(a);
  uint32_t at = as_known(a)->first_unread_write, other = as_known(b)->first_unread_write;
  return at != 0 && (other == 0 || at < other);
}

// Where it stands on the kernel's list if all was written before the poll began. One that the last
// poll showed is still on it, and a new one gets there only as libuv adds it.
static int64_t early_place(int descriptor) {
  const struct Descriptor *entry = as_known(descriptor);
  if (entry->listed_before_poll == polls) return (int64_t)entry->place_in_list - INT32_MAX;
  return entry->made_before_poll == polls ? descriptor : 0;
}

bool must_be_listed_before(const struct epoll_event *first, const struct epoll_event *second) {
  return was_written_before(first, second) &&
         early_place(first->data.fd) <= early_place(second->data.fd);
}

static bool belongs_after(const struct epoll_event *first, const struct epoll_event *second) {
  const struct Descriptor *a = as_known(first->data.fd), *b = as_known(second->data.fd);
  if (a->nature != CHILD_PIPE || b->nature != CHILD_PIPE) return a->nature == CHILD_PIPE;
  if (a->child != b->child) return a->child > b->child;
  if (was_written_before(first, second)) return false;
  return was_written_before(second, first) || first->data.fd > second->data.fd;
}

void sort_child_pipes(struct epoll_event *events, uint32_t count) {
  for (uint32_t sorted = 1; sorted < count; sorted++) {
    struct epoll_event next = events[sorted];
    uint32_t place = sorted;
    for (; place > 0 && belongs_after(&events[place - 1], &next); place--)
      events[place] = events[place - 1];
    events[place] = next;
  }
}
