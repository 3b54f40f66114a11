// Whether the whole command is idle, and if so how far its clock may jump.
//
// With nobody but steered processes about, it jumps to whatever is due next. Where someone keeps
// the real clock (an unsteered child, a database), it jumps only through delays of ours, and only
// once that someone has had time to answer. A mistake costs time, since the real clock has the last
// word.

#pragma once
#include "policy/hunt/company.h"

enum Outlook {
  NOTHING_TO_SKIP,
  TIED,          // There is a timer, and someone who keeps the real clock.
  SOMEONE_BUSY,  // By its own word.
  NOT_YET,       // Someone is running, or may be about to.
  SKIPPED,
};

// For a thread that is WAITING. On its first look it believes a thread that says that it is busy.
// `bell` is a socket with which to wake the others.
enum Outlook try_to_skip(struct Waiter *self, int bell, bool is_first_look);
// Gives the slowed clock back what it has lost since this real time.
void make_up_lag(int64_t since);
// Keeps `company->stuck_for` up to date.
void look_for_standstill(struct Waiter *self);

// No waiter sleeps for longer, so one that a jump leaves further off need not be woken.
#define LONGEST_NAP (50 * MILLISECOND)
