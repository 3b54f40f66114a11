#include "policy/search/datagrams.h"

#include <netinet/in.h>
#include <poll.h>

#include "base/sockets.h"
#include "base/trace.h"
#include "policy/search/choices.h"
#include "track/descriptors.h"

static bool own_ports[65536];

void note_datagram_port(int descriptor) { own_ports[port_of(descriptor, false)] = true; }

struct Memory {
  uint32_t taken, room;
};

static struct Memory memory_of(int descriptor) {
  enum { GET_MEMORY_INFO = 55 };
  struct Memory memory = {.taken = 1};
  socklen_t length = sizeof memory;
  getsockopt(descriptor, SOL_SOCKET, GET_MEMORY_INFO, &memory, &length);
  return memory;
}

ssize_t receive_datagram(int descriptor, struct msghdr *message, int flags) {
  struct Descriptor *entry = as_known(descriptor);
  struct Memory memory = memory_of(descriptor);
  // How many fit depends on the system, and the rest are dropped.
  if (memory.taken > memory.room / 2) report_gap("datagrams", entry->printed_at_birth);
  // libuv reads on until there is none, and the next may be late.
  struct pollfd next = {.fd = descriptor, .events = POLLIN};
  bool has_next = entry->was_read && poll(&next, 1, 0) == 1;
  if (has_next && choose(POINT_CHOICE, 2) == 1) return errno = EAGAIN, -1;
  entry->was_read = true;
  ssize_t length = REAL(recvmsg)(descriptor, message, flags);
  const struct sockaddr_in6 *sender = message->msg_name;
  if (length >= 0 && !(sender && own_ports[sender->sin6_port]))
    report_gap("outside", entry->printed_at_birth);
  return length;
}
