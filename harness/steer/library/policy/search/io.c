#include "policy/search/io.h"

#include <sys/socket.h>

#include "base/sockets.h"
#include "base/trace.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/datagrams.h"
#include "policy/search/jobs.h"
#include "policy/search/pipes.h"
#include "policy/search/rest.h"
#include "track/pool.h"

enum { MAX_WRITES = 4096 };
// TCP cuts a write at half of the peer's first window (`tcp_bound_to_half_wnd`).
enum { MOST_BYTES_UNCUT = 32000 };

// The part of one write that has not been read yet.
struct Write {
  uint16_t from, to;
  size_t unread;
};

static struct Write writes[MAX_WRITES];
static uint32_t write_count;
static bool own_ports[65536];
static _Atomic bool made_any;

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

void search_port_taken(int descriptor) {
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
  if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO)
    choose_early_work(POINT_JOB_BEFORE_LINE);
  // A child may have ended before a write to it, or not.
  if (is_own(descriptor, CHILD_PIPE) && choose(POINT_CHOICE, 2) == 1) await_rest();
}

void search_written(int descriptor, size_t wanted, ssize_t written) {
  bool is_cut = written < 0 ? errno == EAGAIN : (size_t)written < wanted;
  // Tells the program's own lines from Node's crash report, and where they fall among stdout's.
  if (descriptor == STDERR_FILENO && written > 0)
    trace("stderr %" PRId64 " %" PRId64 " %zd", bytes_printed(),
          (int64_t)lseek(STDERR_FILENO, 0, SEEK_CUR), written);
  if (descriptor <= STDERR_FILENO) return;
  if (current_job() || (on_main_loop() && describe(descriptor)->nature == FOREIGN))
    search_changing_file();
  if (written < 0) note_children_matter();
  if (is_cut && on_main_loop()) beyond_control_from_now("full-buffer");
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

ssize_t search_read(int descriptor, void *bytes, size_t room) {
  if (write_count > 0 && is_own(descriptor, TCP)) return read_whole_writes(descriptor, bytes, room);
  if (!is_own(descriptor, CHILD_PIPE)) return REAL(read)(descriptor, bytes, room);
  note_writes();
  ssize_t length = REAL(read)(descriptor, bytes, room);
  note_read(descriptor);
  return length;
}

ssize_t search_receive(int descriptor, struct msghdr *message, int flags) {
  if (is_own(descriptor, DATAGRAMS)) return receive_datagram(descriptor, message, flags);
  if (!is_own(descriptor, CHILD_PIPE)) return REAL(recvmsg)(descriptor, message, flags);
  note_writes();
  ssize_t length = REAL(recvmsg)(descriptor, message, flags);
  note_read(descriptor);
  return length;
}
