#include "policy/search/ports.h"

#include <stdio.h>

#include "base/node.h"
#include "base/trace.h"
#include "policy/search/acts.h"
#include "policy/search/choices.h"
#include "track/locks.h"

// The queue at the far end of a port.
struct Mailbox {
  const struct Actor *sender;
  uint32_t port;  // The number that the sender's script has for it.
  enum Kind { OWN = 'o', NODES = 'n', PARENTS = 'p' } kind;
  const void *mutex;
  uint32_t unread, posts;
};

static struct Mailbox mailboxes[1024];
static uint32_t mailbox_count;
static struct Mailbox *inboxes[MAX_ACTORS];
static bool has_own_ports;
// The bytes printed when a message was first posted behind an unread `online`.
static int64_t online_passed_at = -1;

static THREAD_LOCAL struct {
  struct Mailbox *posting, *announcing, *locked, *delivering, *leaving;
  const void *posted_under, *batch;
  bool batch_is_lone;
} now;

static bool is_in_control(void) { return is_searching() && !cast->is_disbanded; }
static uint64_t channel_of(const struct Mailbox *box) { return (uintptr_t)box; }

static struct Mailbox *mailbox_for(uint32_t port, enum Kind kind) {
  for (struct Mailbox *box = mailboxes; box < mailboxes + mailbox_count; box++)
    if (box->sender == this_actor && box->port == port) return box;
  if (mailbox_count == LENGTH(mailboxes)) return disband("full-table"), NULL;
  mailboxes[mailbox_count] = (struct Mailbox){.sender = this_actor, .port = port, .kind = kind};
  return &mailboxes[mailbox_count++];
}

// The newest comes first, since an older one may have been freed.
static struct Mailbox *mailbox_under(const void *mutex) {
  for (struct Mailbox *box = mailboxes + mailbox_count; box-- > mailboxes;)
    if (box->mutex == mutex) return box;
  return NULL;
}

static uint32_t present_workers(void) {
  uint32_t workers = 0;
  FOR_ACTORS (actor) workers |= is_present(actor) ? bit_of(actor) : 0;
  return workers & all_workers();
}

bool is_without_mail(void) {
  if (has_own_ports || cast->count > 1) return false;
  for (struct Mailbox *box = mailboxes; box < mailboxes + mailbox_count; box++)
    if (box->sender != this_actor && box->unread > 0) return false;
  return true;
}

static bool is_idle(void) {
  return now.batch_is_lone && is_without_mail() && uv_backend_timeout(this_loop->handle) != 0;
}

// ---- Posting ----

static void before_posting(uint32_t port, enum Kind kind) {
  struct Mailbox *box = mailbox_for(port, kind);
  has_own_ports |= kind == OWN;
  // Nobody listens yet where a worker's script is posted.
  if (box && kind != OWN && (this_actor || kind != NODES || box->mutex)) {
    before_act((struct Act){
        .deed = POSTS, .channel = channel_of(box), .with = all_workers(), .is_more = box->unread});
  }
  now.posting = box;
  now.posted_under = NULL;
}

// No call lies between a poll's look at Node's port and at the program's, so no turn can be given
// there. Yet both messages may come just then, and the second is seen first.
static void doubt_overtaking(void) {
  for (struct Mailbox *box = mailboxes; box < mailboxes + mailbox_count; box++) {
    if (box->sender != this_actor || box->kind != NODES || box->unread == 0) continue;
    // The first is a worker's script, or its `online`.
    if (box->posts > 1) beyond_control_from_now("two-ports");
    else if (this_actor && online_passed_at < 0) online_passed_at = bytes_printed();
  }
}

static void note_online_heard(void) {
  if (online_passed_at >= 0) report_gap("two-ports", online_passed_at);
}

static void after_posting(bool is_script) {
  struct Mailbox *box = now.posting;
  now.announcing = is_script ? box : NULL;
  now.posting = NULL;
  if (!box || !now.posted_under) return;
  box->mutex = now.posted_under;
  box->unread++;
  box->posts++;
  if (box->kind == PARENTS) doubt_overtaking();
  // From the callback of a job or a socket, an answer may be back before the ports have their turn.
  bool is_in_poll = (uintptr_t)__builtin_frame_address(0) < (uintptr_t)now.batch;
  if (box->kind == OWN || is_script || now.delivering || !is_in_poll) return;
  note_own_news();
  before_act((struct Act){.deed = LOOKS, .with = all_workers()});
}

bool is_worker_announced(void) { return now.announcing; }

void note_inbox_of(const struct Actor *worker) {
  inboxes[worker - cast->actors] = now.announcing;
  now.announcing = NULL;
}

// ---- Delivering ----

static void note_delivery(struct Mailbox *box) {
  if (!box && present_workers()) disband("worker");
  if (box && box->unread > 0) box->unread--;
  now.delivering = box;
  now.locked = NULL;
}

void note_script_delivered(void) {
  note_delivery(inboxes[this_actor - cast->actors]);
  now.batch_is_lone = true;
}

void ports_see_lock(const void *mutex) {
  if (mailbox_count == 0 || !is_in_control()) return;
  if (now.posting) {
    if (holds_locks()) now.posted_under = mutex;
    return;
  }
  struct Mailbox *box = holds_locks() ? NULL : mailbox_under(mutex);
  if (!box) return;
  now.locked = box;
  if (box != now.delivering) return;
  now.delivering = NULL;
  now.leaving = box;
  if (box->unread > 0 || box->kind == OWN) return;
  // What follows on the other port is seen first only if this one is missed.
  bool is_telling = this_actor && box->kind == NODES && now.batch;
  before_act((struct Act){.deed = TAKES,
                          .channel = channel_of(box),
                          .with = bit_of(box->sender),
                          .is_idle = is_idle() && !is_telling});
}

// A worker's port for the program comes after the one that Node keeps, and is the last.
void ports_see_unlock(const void *mutex) {
  struct Mailbox *box = now.leaving;
  if (!box || box->mutex != mutex) return;
  now.leaving = NULL;
  bool is_done = box->kind == PARENTS || (box->kind == NODES && box->unread > 0);
  uint32_t others = all_workers() & ~(is_done ? bit_of(box->sender) : 0);
  if (!is_in_control() || (this_actor && (is_done || !now.batch))) return;
  before_act((struct Act){
      .deed = LOOKS_ON, .channel = channel_of(box), .with = others, .is_idle = is_idle()});
}

void ports_see_poll(const void *events, int count) {
  now.batch = count > 0 && present_workers() ? events : NULL;
  now.batch_is_lone = count == 1;
  now.delivering = NULL;
}

bool hear_of_ports(const char *note) {
  uint32_t port;
  char kind;
  if (!is_in_control()) return false;
  if (sscanf(note, "posts %u %c", &port, &kind) == 2) before_posting(port, kind);
  else if (after("posted", note)) after_posting(strcmp(note, "posted") != 0);
  else if (strcmp(note, "delivers") == 0) note_delivery(now.locked);
  else if (strcmp(note, "hears-online") == 0) note_online_heard();
  else if (strcmp(note, "has-ports") == 0) has_own_ports = true;
  else return false;
  return true;
}
