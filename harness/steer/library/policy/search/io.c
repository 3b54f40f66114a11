#include "policy/search/io.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/sockets.h"
#include "base/trace.h"
#include "policy/search/acts.h"
#include "policy/search/children.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/datagrams.h"
#include "policy/search/jobs.h"
#include "policy/search/pipes.h"
#include "policy/search/rest.h"
#include "track/children.h"
#include "track/pool.h"

enum { MAX_WRITES = 4096 };
// TCP cuts a write at half of the peer's first window (`tcp_bound_to_half_wnd`).
enum { MOST_BYTES_UNCUT = 32000 };
// Node stops reading a pipe that holds more, and the kernel then lists it in another place.
enum { MOST_BYTES_TO_A_PIPE = 16000 };

// The part of one write that has not been read yet.
struct Write {
  uint16_t from, to;
  size_t unread;
};

static struct Write writes[MAX_WRITES];
static uint32_t write_count;
static bool own_ports[65536];
static _Atomic bool made_any;
THREAD_LOCAL bool is_in_private_loop;

void search_changing_file(void) {
  catch_up_date();
  note_children_matter();
}

void search_descriptor_made(struct Descriptor *entry) {
  made_any = true;
  entry->printed_at_birth = bytes_printed();
  if (entry->nature == LOCAL && on_main_loop()) watch_writes_to(number_of(entry));
}

bool has_made_descriptors(void) { return made_any; }

static bool is_own(int descriptor, enum Nature nature) {
  return is_searching() && known_nature(descriptor) == nature &&
         describe(descriptor)->nature == nature;
}

// Gives false if it is no pipe between the main thread and an actor.
static bool act_on_pipe(int descriptor, enum Deed deed) {
  struct Actor *actor = is_own(descriptor, CHILD_PIPE) ? actor_behind(descriptor) : NULL;
  if (!actor && !is_own(descriptor, PARENT_PIPE)) return false;
  before_act((struct Act){.deed = deed,
                          .channel = as_known(descriptor)->other_end,
                          .with = bit_of(actor),
                          .is_more = deed == WRITES && is_unread_by_peer(descriptor)});
  return true;
}

void search_shutting(int descriptor) { act_on_pipe(descriptor, SHUTS); }

void search_closing(int descriptor) {
  if (act_on_pipe(descriptor, CLOSES) || !is_own(descriptor, CHILD_PIPE)) return;
  // The child may not have written yet.
  const struct Descriptor *entry = as_known(descriptor);
  if (!entry->shows_hang_up && is_unreaped(entry->child)) note_meddling();
}

void search_port_taken(int descriptor) {
  if (!is_searching()) return;
  // Two threads may ask for one address, or one for the other's.
  if (this_actor) beyond_control_from_now("actor-socket");
  if (is_own(descriptor, DATAGRAMS)) note_datagram_port(descriptor);
  if (is_own(descriptor, TCP)) own_ports[port_of(descriptor, false)] = true;
}

bool has_outside_peer(int descriptor) {
  if (known_nature(descriptor) == TCP) {
    uint16_t peer = port_of(descriptor, true);
    return peer != 0 && !own_ports[peer];
  }
  struct ucred peer = {0};
  socklen_t length = sizeof peer;
  return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &length) == 0 && peer.pid != 0 &&
         peer.pid != getpid();
}

void search_writing(int descriptor) {
  if (!is_searching()) return;
  if (act_on_pipe(descriptor, WRITES)) return;
  if (stream_behind(descriptor)) {
    before_printing();
    choose_early_work(POINT_JOB_BEFORE_LINE);
  }
  // A child may have ended before a write to it, or not.
  if (!is_own(descriptor, CHILD_PIPE)) return;
  note_meddling();
  if (choose(POINT_CHOICE, 2) == 1) await_rest();
}

static void note_write_to_actor(int descriptor, ssize_t written) {
  struct Descriptor *entry = as_known(descriptor);
  const struct Actor *actor = actor_behind(descriptor);
  if (!actor && entry->nature != PARENT_PIPE) return;
  if (written > 0 && (entry->bytes_written += written) > MOST_BYTES_TO_A_PIPE)
    beyond_control_from_now("large-write");
  // An exit closes one pipe after another.
  if (written < 0 && actor && actor->has_hung_up && is_unreaped(entry->child))
    beyond_control_from_now("child");
}

void search_written(int descriptor, size_t wanted, ssize_t written) {
  bool is_cut = written < 0 ? errno == EAGAIN : (size_t)written < wanted;
  // Tells the program's own lines from Node's crash report, and where they fall among stdout's.
  int stream = stream_behind(descriptor);
  if (stream == STDERR_FILENO && written > 0)
    trace("stderr %" PRId64 " %" PRId64 " %zd", bytes_printed(),
          (int64_t)lseek(descriptor, 0, SEEK_CUR), written);
  note_own_write();
  note_write_to_actor(descriptor, written);
  if (stream) return;
  if (current_job() || (is_searching() && describe(descriptor)->nature == FOREIGN))
    search_changing_file();
  if (is_cut && is_searching()) beyond_control_from_now("full-buffer");
  if (written <= 0 || !is_own(descriptor, TCP) || has_outside_peer(descriptor)) return;
  if (write_count == MAX_WRITES) return report_full_table();
  struct Write own = {port_of(descriptor, false), port_of(descriptor, true), (size_t)written};
  writes[write_count++] = own;
  size_t unread = 0;
  for (uint32_t i = 0; i < write_count; i++)
    if (writes[i].from == own.from && writes[i].to == own.to) unread += writes[i].unread;
  if (unread > MOST_BYTES_UNCUT) beyond_control_from_now("large-write");
}

static ssize_t read_whole_writes(int descriptor, void *bytes, size_t room) {
  uint16_t to = port_of(descriptor, false), from = port_of_last_peer(descriptor);
  uint32_t pending = 0;
  for (uint32_t i = 0; i < write_count; i++)
    pending += writes[i].to == to && writes[i].from == from;
  // Told of a hang-up, libuv takes a short read for the end of the stream.
  uint32_t late = describe(descriptor)->shows_hang_up ? 0 : choose(POINT_CHOICE, pending);
  size_t arrived = 0;
  for (uint32_t i = 0, left = pending - late; late > 0 && left > 0; i++) {
    if (writes[i].to != to || writes[i].from != from) continue;
    arrived += writes[i].unread;
    left--;
  }
  ssize_t length = REAL(read)(descriptor, bytes, late > 0 && arrived < room ? arrived : room);
  size_t consumed = length > 0 ? (size_t)length : 0;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < write_count; i++) {
    if (writes[i].to == to && writes[i].from == from) {
      size_t part = consumed < writes[i].unread ? consumed : writes[i].unread;
      writes[i].unread -= part;
      consumed -= part;
    }
    if (writes[i].unread > 0) writes[kept++] = writes[i];
  }
  write_count = kept;
  return length;
}

// A read that blocks waits for the parent's turn.
static void await_input(int descriptor) {
  struct pollfd input = {.fd = descriptor, .events = POLLIN};
  if (fcntl(descriptor, F_GETFL) & O_NONBLOCK) return;
  while (poll(&input, 1, 0) == 0 && await_others(NEVER)) {
  }
}

static void before_pipe_read(int descriptor) {
  if (is_own(descriptor, PARENT_PIPE)) await_input(descriptor);
  // How `spawnSync` gets its output does not show.
  if (!is_in_private_loop) act_on_pipe(descriptor, has_unread(descriptor) ? TAKES : LOOKS);
  if (on_main_loop()) note_writes();
}

static bool is_pipe(int descriptor) {
  return is_own(descriptor, CHILD_PIPE) || is_own(descriptor, PARENT_PIPE);
}

ssize_t search_read(int descriptor, void *bytes, size_t room) {
  if (write_count > 0 && is_own(descriptor, TCP)) return read_whole_writes(descriptor, bytes, room);
  if (is_pipe(descriptor)) before_pipe_read(descriptor);
  return note_read(descriptor, REAL(read)(descriptor, bytes, room));
}

ssize_t search_receive(int descriptor, struct msghdr *message, int flags) {
  if (is_own(descriptor, DATAGRAMS)) return receive_datagram(descriptor, message, flags);
  if (is_pipe(descriptor)) before_pipe_read(descriptor);
  ssize_t length = note_read(descriptor, REAL(recvmsg)(descriptor, message, flags));
  // It has come with a descriptor, which was sent without a turn.
  if (length > 0 && message->msg_controllen > 0 && is_pipe(descriptor)) beyond_control("handle");
  return length;
}
