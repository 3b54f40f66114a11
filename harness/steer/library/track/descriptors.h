// What each descriptor is.

#pragma once
#include "track/loops.h"

enum Nature { UNKNOWN, WAKE_UP, SIGNALS, TCP, DATAGRAMS, LOCAL, CHILD_PIPE, PARENT_PIPE, FOREIGN };

struct Descriptor {
  enum Nature nature;
  uint64_t inode;
  pid_t child;         // Of a CHILD_PIPE.
  uint64_t other_end;  // The inode of the child's end, at both ends of a child's pipe.
  struct Loop *loop;   // The one that made it, and that a WAKE_UP wakes.
  // The rest is for policies: its address, what a poll has held back or shown, and its peer.
  uint32_t scope, number, readiness, reads, first_unread_write;
  uint32_t made_before_poll, listed_before_poll, place_in_list, bytes_written;
  bool is_held, shows_hang_up, was_read, peer_is_known, is_outside;
  int64_t printed_at_birth, held_until, asked_at;
};

extern _Atomic int highest_descriptor;

int number_of(const struct Descriptor *entry);
struct Descriptor *note_created(int descriptor, enum Nature nature);
void note_closed(int descriptor);
// Checks that it is still the one that was made.
struct Descriptor *describe(int descriptor);
// Does not check, and so needs no system call.
struct Descriptor *as_known(int descriptor);
static inline enum Nature known_nature(int descriptor) { return as_known(descriptor)->nature; }
