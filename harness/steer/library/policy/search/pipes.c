#include "policy/search/pipes.h"

#include <sys/ioctl.h>

#include "policy/policy.h"

// It is edge-triggered and never waited for, so it lists descriptors in the order of their writes.
static int order_of_writes = -1;

void watch_writes_to(int descriptor) {
  int saved = errno;
  if (order_of_writes < 0) order_of_writes = set_aside(REAL(epoll_create1)(EPOLL_CLOEXEC));
  struct epoll_event wanted = {.events = EPOLLIN | EPOLLET, .data.fd = descriptor};
  epoll_ctl(order_of_writes, EPOLL_CTL_ADD, descriptor, &wanted);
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

void note_read(int descriptor) {
  if (!has_unread(descriptor)) as_known(descriptor)->first_unread_write = 0;
}

bool has_unread(int descriptor) {
  int bytes = 0, saved = errno;
  ioctl(descriptor, FIONREAD, &bytes);
  errno = saved;
  return bytes > 0;
}

bool are_of_one_child(int descriptor, int other) {
  const struct Descriptor *a = as_known(descriptor), *b = as_known(other);
  return a != b && a->nature == CHILD_PIPE && b->nature == CHILD_PIPE && a->child == b->child;
}

bool was_written_before(const struct epoll_event *first, const struct epoll_event *second) {
  int a = first->data.fd, b = second->data.fd;
  // In which order an exit closes them is the kernel's affair.
  if (!are_of_one_child(a, b) || !(second->events & EPOLLIN) || !(has_unread(a) || has_unread(b)))
    return false;
  // An end that is left when the data has been read comes after all other data.
  uint32_t at = as_known(a)->first_unread_write, other = as_known(b)->first_unread_write;
  return at != 0 && (other == 0 || at < other);
}
