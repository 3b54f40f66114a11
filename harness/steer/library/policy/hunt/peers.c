#include "policy/hunt/peers.h"

#include <sys/ioctl.h>

#include "base/sockets.h"

// Longer than the kernel usually keeps a small write back, or a database takes over a query.
#define TIME_TO_ANSWER (100 * MILLISECOND)

enum { UNSENT_BYTES = 0x894B };  // SIOCOUTQNSD

static bool has_outside_peer(int descriptor, enum Nature nature) {
  if (nature == TCP) {
    uint16_t port = port_of_last_peer(descriptor);
    return port != 0 && !company->own_ports[port];
  }
  pid_t peer = process_of_peer(descriptor);
  const struct Member *member = peer > 0 ? member_for(peer) : NULL;
  return peer >= 0 && !(member && member->role == STEERED);
}

static struct Descriptor *as_socket(int descriptor) {
  struct Descriptor *entry = as_known(descriptor);
  if (!this_loop || (entry->nature != TCP && entry->nature != LOCAL)) return NULL;
  if (!entry->peer_is_known) entry->is_outside = has_outside_peer(descriptor, entry->nature);
  entry->peer_is_known = true;
  return entry;
}

void note_port(int descriptor) {
  if (known_nature(descriptor) == TCP) company->own_ports[port_of(descriptor, false)] = true;
  int listens = 0;
  getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens});
  if (!listens) note_sent(descriptor);
}

void note_sent(int descriptor) {
  struct Descriptor *entry = as_socket(descriptor);
  if (entry) entry->asked_at = real_time();
}

void note_received(int descriptor) {
  struct Descriptor *entry = as_socket(descriptor);
  if (entry && entry->is_outside) entry->asked_at = 0;
}

void describe_peers(struct Wait *wait) {
  for (int descriptor = 0; descriptor <= highest_descriptor; descriptor++) {
    struct Descriptor *entry = as_known(descriptor);
    if (entry->loop != this_loop) continue;
    wait->has_outside_peer |= entry->is_outside || entry->nature == DATAGRAMS;
    // What is held back has come.
    if (!entry->asked_at || (entry->is_outside && entry->is_held)) continue;
    int unsent = 0;
    if (!entry->is_outside && (ioctl(descriptor, UNSENT_BYTES, &unsent) != 0 || unsent == 0))
      entry->asked_at = 0;
    wait->awaits_outside_peer |= entry->is_outside;
    if (entry->asked_at && entry->asked_at + TIME_TO_ANSWER > wait->answer_by)
      wait->answer_by = entry->asked_at + TIME_TO_ANSWER;
  }
}
