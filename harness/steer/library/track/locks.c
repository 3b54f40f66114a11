#include "track/locks.h"

#include "base/trace.h"

static const void *_Atomic mailboxes[4096];
static _Atomic uint32_t mailbox_count;

static THREAD_LOCAL const void *latest_lock;
static THREAD_LOCAL uint32_t locks_held, locks_kept;
static THREAD_LOCAL bool has_sent;

void note_script_begins(void) { locks_kept = locks_held; }
bool holds_locks(void) { return locks_held != locks_kept; }

// The table is open-addressed, since every lock of a worker's is looked up.
static const void *_Atomic *place_of(const void *mutex) {
  size_t place = mix((uintptr_t)mutex, 0) / 2;
  for (const void *other; (other = mailboxes[place % LENGTH(mailboxes)]) && other != mutex;)
    place++;
  return &mailboxes[place % LENGTH(mailboxes)];
}

bool is_mailbox(const void *mutex) { return has_workers() && *place_of(mutex) == mutex; }

void note_locking(const void *mutex) {
  if (on_worker() && steering && is_mailbox(mutex)) has_sent = true;
  latest_lock = mutex;
}

int note_locked(int result) {
  locks_held += result == 0;
  return result;
}

bool note_unlocked(void) {
  if (locks_held > 0) locks_held--;
  if (locks_kept > locks_held) locks_kept = locks_held;
  if (!has_sent || holds_locks()) return false;
  has_sent = false;
  return true;
}

void note_wake_up(const struct Loop *woken) {
  if (!on_worker() || woken == this_loop) return;
  has_sent = true;
  if (woken != &main_loop || !holds_locks() || is_mailbox(latest_lock)) return;
  if (mailbox_count++ < LENGTH(mailboxes) * 3 / 4) *place_of(latest_lock) = latest_lock;
  else report_full_table();
}
