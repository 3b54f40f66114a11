// What each descriptor is, and in a hunt its address and how long its readiness is held back.

#include "explorer.h"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

static struct Descriptor table[MAX_DESCRIPTORS];
static _Atomic bool made_any;
static _Atomic int highest_child_pipe = -1;

// libuv closes with a raw system call, so a number that was used again shows only in its inode.
uint64_t inode_of(int descriptor) {
  struct stat status;
  return syscall(SYS_fstat, descriptor, &status) == 0 ? status.st_ino : 0;
}

static void give_address(struct Descriptor *entry) {
  entry->scope = this_loop->scope;
  entry->number = ++this_loop->counts[DESCRIPTORS_MADE];
  entry->readiness = 0;
}

bool has_made_descriptors(void) { return made_any; }

void note_created(int descriptor, enum Nature nature) {
  if (mode == PASSIVE || descriptor < 0 || descriptor >= MAX_DESCRIPTORS) return;
  made_any |= steering;
  table[descriptor] =
      (struct Descriptor){.nature = nature, .inode = inode_of(descriptor), .loop = this_loop};
  if (is_hunting() && nature != WAKE_UP && nature != SIGNALS) give_address(&table[descriptor]);
}

struct Descriptor *describe(int descriptor) {
  static THREAD_LOCAL struct Descriptor beyond_table;
  if (descriptor < 0 || descriptor >= MAX_DESCRIPTORS) {
    beyond_table = (struct Descriptor){.nature = WAKE_UP};
    return &beyond_table;
  }
  struct Descriptor *entry = &table[descriptor];
  if (entry->nature == UNKNOWN || entry->inode != inode_of(descriptor))
    *entry = (struct Descriptor){.nature = FOREIGN, .inode = inode_of(descriptor)};
  return entry;
}

enum Nature known_nature(int descriptor) {
  return descriptor >= 0 && descriptor < MAX_DESCRIPTORS ? table[descriptor].nature : UNKNOWN;
}

const struct Loop *loop_woken_by(int descriptor) {
  return known_nature(descriptor) == WAKE_UP ? table[descriptor].loop : NULL;
}

// Whether this readiness is still held back. Each is a point when it is first seen.
bool hold_descriptor(struct Descriptor *entry) {
  if (!entry->is_held) {
    if (entry->scope != this_loop->scope) give_address(entry);
    uint32_t ms = point(this_loop, POINT_READINESS, entry->number, ++entry->readiness,
                        next_timer(this_loop));
    entry->is_held = true;
    entry->held_until = real_time() + ms * MILLISECOND;
  }
  return real_time() < entry->held_until;
}

void note_child_pipe(int descriptor, pid_t child) {
  struct Descriptor *entry = describe(descriptor);
  if (entry->nature != LOCAL) return;
  entry->nature = CHILD_PIPE;
  entry->child = child;
  if (descriptor > highest_child_pipe) highest_child_pipe = descriptor;
  // Held from the start, so that it does not matter whether another child is quicker.
  if (mode == HUNT) hold_descriptor(entry);
}

bool is_exit_held(void) {
  int64_t now = real_time();
  for (int descriptor = 0; descriptor <= highest_child_pipe; descriptor++) {
    const struct Descriptor *entry = &table[descriptor];
    if (entry->nature == CHILD_PIPE && entry->is_held && now < entry->held_until &&
        is_unreaped(entry->child) && !exit_may_overtake(entry->child))
      return true;
  }
  return false;
}

HOOK int eventfd(unsigned int count, int flags) {
  int descriptor = REAL(eventfd)(count, flags);
  note_created(descriptor, WAKE_UP);
  return descriptor;
}

// A loop's signal handlers write to the only pipe that libuv makes non-blocking.
HOOK int pipe2(int ends[2], int flags) {
  int result = REAL(pipe2)(ends, flags);
  if (result == 0 && flags & O_NONBLOCK) note_created(ends[0], SIGNALS);
  return result;
}

HOOK int socketpair(int domain, int type, int protocol, int pair[2]) {
  int result = REAL(socketpair)(domain, type, protocol, pair);
  if (result != 0 || !steering || !this_loop) return result;
  note_created(pair[0], LOCAL);
  note_socket_pair(pair);
  return 0;
}

HOOK int socket(int domain, int type, int protocol) {
  int descriptor = REAL(socket)(domain, type, protocol);
  if (!steering || !this_loop) return descriptor;
  bool is_stream = (type & ~(SOCK_NONBLOCK | SOCK_CLOEXEC)) == SOCK_STREAM;
  bool is_internet = domain == AF_INET || domain == AF_INET6;
  note_created(descriptor, !is_internet ? LOCAL : is_stream ? TCP : DATAGRAMS);
  return descriptor;
}

HOOK int accept4(int listener, __SOCKADDR_ARG address, socklen_t *restrict length, int flags) {
  int descriptor = REAL(accept4)(listener, address, length, flags);
  if (descriptor >= 0 && steering && this_loop) note_created(descriptor, describe(listener)->nature);
  return descriptor;
}
