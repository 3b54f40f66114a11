// Descriptors: how each is made, and its reads and writes.

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "hooks/questions.h"
#include "policy/policy.h"
#include "track/children.h"
#include "track/locks.h"

static int made(int descriptor, enum Nature nature) {
  if (!is_watching || descriptor < 0) return descriptor;
  struct Descriptor *entry = note_created(descriptor, nature);
  if (steering) TELL(descriptor_made, entry);
  return descriptor;
}

HOOK int eventfd(unsigned int count, int flags) {
  return made(REAL(eventfd)(count, flags), WAKE_UP);
}

// A loop's signal handlers write to the only pipe that libuv makes non-blocking.
HOOK int pipe2(int ends[2], int flags) {
  int result = REAL(pipe2)(ends, flags);
  if (result == 0 && flags & O_NONBLOCK) made(ends[0], SIGNALS);
  return result;
}

// A change to a file is there to be read as soon as it is made, as on a Unix socket.
HOOK int inotify_init1(int flags) { return made(REAL(inotify_init1)(flags), LOCAL); }

HOOK int socketpair(int domain, int type, int protocol, int pair[2]) {
  int result = REAL(socketpair)(domain, type, protocol, pair);
  if (result == 0 && on_steered_loop()) note_socket_pair(made(pair[0], LOCAL), pair[1]);
  return result;
}

HOOK int socket(int domain, int type, int protocol) {
  int descriptor = REAL(socket)(domain, type, protocol);
  if (!on_steered_loop()) return descriptor;
  bool is_stream = (type & ~(SOCK_NONBLOCK | SOCK_CLOEXEC)) == SOCK_STREAM;
  bool is_internet = domain == AF_INET || domain == AF_INET6;
  return made(descriptor, !is_internet ? LOCAL : is_stream ? TCP : DATAGRAMS);
}

// C libraries differ on the type of `address`, here and in `connect`.
HOOK int hook_accept4(int, struct sockaddr *, socklen_t *, int) __asm__("accept4");
int hook_accept4(int listener, struct sockaddr *address, socklen_t *length, int flags) {
  int descriptor = REAL(accept4)(listener, address, length, flags);
  return on_steered_loop() ? made(descriptor, describe(listener)->nature) : descriptor;
}

static int took_port(int descriptor, int result) {
  int saved = errno;
  if (on_steered_loop()) TELL(port_taken, descriptor);
  errno = saved;
  return result;
}

HOOK int hook_bind(int, const struct sockaddr *, socklen_t) __asm__("bind");
int hook_bind(int descriptor, const struct sockaddr *address, socklen_t length) {
  return took_port(descriptor, REAL(bind)(descriptor, address, length));
}

HOOK int listen(int descriptor, int backlog) {
  return took_port(descriptor, REAL(listen)(descriptor, backlog));
}

HOOK int hook_connect(int, const struct sockaddr *, socklen_t) __asm__("connect");
int hook_connect(int descriptor, const struct sockaddr *address, socklen_t length) {
  return took_port(descriptor, REAL(connect)(descriptor, address, length));
}

HOOK int shutdown(int descriptor, int how) {
  if (on_steered_loop()) TELL(shutting, descriptor);
  return REAL(shutdown)(descriptor, how);
}

HOOK ssize_t read(int descriptor, void *bytes, size_t room) {
  return (steering && policy.read ? policy.read : REAL(read))(descriptor, bytes, room);
}

HOOK ssize_t recvmsg(int descriptor, struct msghdr *message, int flags) {
  return (steering && policy.receive ? policy.receive : REAL(recvmsg))(descriptor, message, flags);
}

static ssize_t wrote(int descriptor, size_t wanted, ssize_t result) {
  if (!steering) return result;
  int saved = errno;
  const struct Descriptor *entry = as_known(descriptor);
  if (this_loop && wanted == sizeof(uint64_t) && entry->nature == WAKE_UP && entry->loop) {
    note_wake_up(entry->loop);
    TELL(woke, entry->loop);
  }
  TELL(written, descriptor, wanted, result);
  errno = saved;
  return result;
}

HOOK ssize_t write(int descriptor, const void *bytes, size_t length) {
  if (!is_watching && answer_question((void *)bytes, length)) return length;
  if (steering) TELL(writing, descriptor);
  return wrote(descriptor, length, REAL(write)(descriptor, bytes, length));
}

HOOK ssize_t writev(int descriptor, const struct iovec *parts, int count) {
  size_t length = 0;
  for (int i = 0; i < count; i++) length += parts[i].iov_len;
  if (steering) TELL(writing, descriptor);
  return wrote(descriptor, length, REAL(writev)(descriptor, parts, count));
}
