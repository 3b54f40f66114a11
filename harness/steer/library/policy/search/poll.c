#include "policy/search/poll.h"

#include "base/callers.h"
#include "base/node.h"
#include "base/trace.h"
#include "policy/search/acts.h"
#include "policy/search/children.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/io.h"
#include "policy/search/jobs.h"
#include "policy/search/pipes.h"
#include "policy/search/ports.h"
#include "policy/search/rest.h"
#include "track/children.h"

#define HANG_UP (EPOLLHUP | EPOLLERR | EPOLLRDHUP)

enum { MAX_EVENTS = 1024, A_WEEK_IN_MS = 7 * 24 * 3600 * 1000 };

// What could be seen by this poll.
struct Offer {
  struct epoll_event events[MAX_EVENTS];
  uint32_t jobs[MAX_POOL_THREADS];
  uint32_t event_count, job_count, actor_count;
  uint32_t late_events;  // Of `events`, those that may be withheld.
  uint32_t wake_ups;     // Of `events`, those that say only that some thread has news.
};

static THREAD_LOCAL uint32_t last_job_before_poll, wake_ups_seen;
static THREAD_LOCAL bool reports_are_due;
// The bytes printed before the latest poll, if it could wait and then showed something.
static THREAD_LOCAL int64_t printed_before_wait = -1;

static bool can_be_late(int descriptor) {
  enum Nature nature = known_nature(descriptor);
  // An actor is late by its turns, but the kernel takes its time over an exit.
  if (actor_behind(descriptor))
    return !has_unread(descriptor) && has_exited(as_known(descriptor)->child);
  if (nature == SIGNALS) return signal_can_be_late();
  return nature != WAKE_UP && nature != LOCAL && nature != PARENT_PIPE;
}

static void note_outsiders(int descriptor, enum Nature nature) {
  if (nature == FOREIGN || ((nature == TCP || nature == LOCAL) && has_outside_peer(descriptor)))
    report_gap("outside", as_known(descriptor)->printed_at_birth);
}

static void look_at_descriptors(int epoll, int capacity, struct Offer *offer) {
  note_writes();
  offer->event_count = peek(epoll, offer->events, capacity);
  if (offer->event_count == MAX_EVENTS) report_full_table();
  sort_child_pipes(offer->events, offer->event_count);
  offer->late_events = offer->wake_ups = 0;
  uint32_t from_parent = 0;
  for (uint32_t i = 0; i < offer->event_count; i++) {
    int descriptor = offer->events[i].data.fd;
    enum Nature nature = describe(descriptor)->nature;
    note_outsiders(descriptor, nature);
    offer->late_events += can_be_late(descriptor);
    offer->wake_ups += nature == WAKE_UP;
    from_parent += nature == PARENT_PIPE;
  }
  if (from_parent > 1) beyond_control_from_now("two-inputs");
}

static void look(int epoll, int capacity, struct Offer *offer) {
  await_rest();
  offer->job_count = held_jobs(offer->jobs);
  offer->actor_count = count_ready_actors();
  look_at_descriptors(epoll, capacity, offer);
}

// ---- Jobs ----

// Gives whether any finished. At least one does, unless something else can end the poll.
static bool choose_jobs(struct Offer *offer, bool may_be_none) {
  bool any = false;
  while (offer->job_count > 0) {
    uint32_t option = choose(POINT_CHOICE, offer->job_count + (any || may_be_none));
    if (option == offer->job_count) break;
    finish_job(offer->jobs[option]);
    any = true;
    offer->job_count = held_jobs(offer->jobs);
  }
  return any;
}

void offer_late_jobs(void) {
  if (!reports_are_due) return;
  reports_are_due = false;
  uint32_t jobs[MAX_POOL_THREADS];
  while (latest_job() > last_job_before_poll) {
    uint32_t count = 0;
    for (uint32_t i = 0, held = held_jobs(jobs); i < held; i++)
      if (jobs[i] > last_job_before_poll) jobs[count++] = jobs[i];
    uint32_t option = choose(POINT_CHOICE, count + 1);
    if (option == 0) return;
    finish_job(jobs[option - 1]);
  }
}

// ---- Descriptors ----

// A child's pipes show all that it did before the signal of its exit.
static bool is_implied_by_signal(int descriptor) {
  const struct Descriptor *entry = describe(descriptor);
  return entry->nature == CHILD_PIPE && has_exited(entry->child) &&
         !exit_may_overtake(entry->child);
}

static bool must_be_shown(int descriptor, bool shows_signal) {
  return !can_be_late(descriptor) || (shows_signal && is_implied_by_signal(descriptor));
}

// Data may be seen before the hang-up that followed it.
static void choose_hang_up(struct epoll_event *event, bool shows_signal) {
  int descriptor = event->data.fd;
  bool may_be_late = event->events & HANG_UP && event->events & EPOLLIN &&
                     !must_be_shown(descriptor, shows_signal) && has_unread(descriptor);
  if (may_be_late && choose(POINT_CHOICE, 2) == 1) event->events &= ~HANG_UP;
  describe(descriptor)->shows_hang_up = event->events & HANG_UP;
}

// Those that cannot be late became ready in the kernel's order, and keep it among themselves.
static uint32_t list_next(const struct Offer *offer, uint32_t *places) {
  uint32_t count = 0;
  bool has_prompt = false;
  for (uint32_t i = 0; i < offer->event_count; i++) {
    int descriptor = offer->events[i].data.fd;
    bool is_prompt = known_nature(descriptor) == LOCAL || known_nature(descriptor) == PARENT_PIPE;
    bool must_wait = is_prompt && has_prompt;
    for (uint32_t earlier = 0; earlier < i && !must_wait; earlier++)
      must_wait = must_be_listed_before(&offer->events[earlier], &offer->events[i]);
    if (known_nature(descriptor) != SIGNALS && !must_wait) places[count++] = i;
    has_prompt |= is_prompt;
  }
  return count;
}

static struct epoll_event take_event(struct Offer *offer, uint32_t place) {
  struct epoll_event event = offer->events[place];
  memmove(offer->events + place, offer->events + place + 1,
          (--offer->event_count - place) * sizeof event);
  return event;
}

// Takes a signal out first: libuv handles it last, wherever it stands.
static int choose_signal(struct Offer *offer, struct epoll_event *shown) {
  for (uint32_t i = 0; i < offer->event_count; i++) {
    int descriptor = offer->events[i].data.fd;
    if (known_nature(descriptor) != SIGNALS) continue;
    *shown = take_event(offer, i);
    if (can_be_late(descriptor) && offer->event_count > 0 && choose(POINT_CHOICE, 2) == 1) return 0;
    note_signals_shown();
    return 1;
  }
  return 0;
}

static bool is_implied_by(const struct epoll_event *event, const struct epoll_event *shown,
                          int count) {
  for (int i = 0; i < count; i++)
    if (was_written_before(event, &shown[i])) return true;
  return false;
}

// A child whose data is still to come has not exited, so its other pipes have not ended.
static void hide_ends_before_data(const struct Offer *withheld, struct epoll_event *shown,
                                  int count) {
  for (struct epoll_event *event = shown; event < shown + count; event++) {
    for (uint32_t i = 0; i < withheld->event_count; i++) {
      int own = event->data.fd, other = withheld->events[i].data.fd;
      if (are_of_one_child(own, other) && has_unread(own) && has_unread(other))
        event->events &= ~HANG_UP;
    }
  }
}

static int choose_events(struct Offer *offer, struct epoll_event *shown) {
  int count = choose_signal(offer, shown);
  bool shows_signal = count > 0;
  while (offer->event_count > 0) {
    uint32_t places[MAX_EVENTS], options = list_next(offer, places);
    bool may_stop = count > 0;
    for (uint32_t i = 0; i < offer->event_count; i++)
      may_stop &= !must_be_shown(offer->events[i].data.fd, shows_signal) &&
                  !is_implied_by(&offer->events[i], shown, count);
    uint32_t option = choose(POINT_CHOICE, options + may_stop);
    if (option == options) break;
    shown[count] = take_event(offer, places[option]);
    as_known(shown[count].data.fd)->was_read = false;
    choose_hang_up(&shown[count++], shows_signal);
  }
  hide_ends_before_data(offer, shown, count);
  return count;
}

// ---- Waiting ----

// Really waits, since a child or a peer may have something to say first. Gives false at the end.
static bool wait_for_event(int epoll, int64_t *left) {
  // An actor cannot wake the poll, but V8 or a peer may have woken the actor.
  const int64_t longest_beside_actors = 20 * MILLISECOND;
  int64_t slice = *left, began = real_time();
  if (time_to_next_actor() < slice) slice = time_to_next_actor();
  if (has_actors() && slice > longest_beside_actors) slice = longest_beside_actors;
  struct epoll_event event;
  int woken = REAL(epoll_wait)(epoll, &event, 1, slice == NEVER ? -1 : (int)(slice / MILLISECOND));
  int64_t took = woken == 0 ? slice : (real_time() - began) / MILLISECOND * MILLISECOND;
  if (took > slice) took = slice;
  pass_time(took);
  if (*left != NEVER) *left -= took;
  return *left > 0;
}

// A loop that never waits still takes time.
static void charge_spinning(bool waited) {
  enum { FREE_TURNS = 200, TURNS_A_MILLISECOND = 10 };
  static THREAD_LOCAL uint32_t turns;
  turns = waited ? 0 : turns + 1;
  if (turns > FREE_TURNS && turns % TURNS_A_MILLISECOND == 0) stall(1);
}

// Only V8 has woken the loop. When it does that is its own affair, so the turn gets no numbers.
static bool is_stray(const struct Offer *offer, bool has_news) {
  return !has_news && offer->event_count == offer->wake_ups && offer->wake_ups > 0;
}

static bool was_woken(void) { return this_loop->wake_ups != wake_ups_seen; }

// An actor's poll is an act, once it has something to show or its time is up.
static void await_turn(int epoll, int capacity, int64_t *left, struct Offer *offer) {
  int64_t end = *left == NEVER ? NEVER : cast->elapsed + *left;
  bool has_work;
  while (!(has_work = offer->job_count > 0 || offer->event_count > offer->wake_ups ||
                      cast->elapsed >= end) &&
         offer->wake_ups == 0 && await_others(end))
    look(epoll, capacity, offer);
  // No JavaScript runs while Node closes its handles.
  if ((has_work || was_woken()) && !(near_callers() & BY_TEARDOWN)) {
    bool is_idle = !has_work && !this_actor->is_child && is_without_mail();
    before_act((struct Act){.deed = LOOKS, .is_idle = is_idle});
    look(epoll, capacity, offer);
  }
  if (end != NEVER) *left = end > cast->elapsed ? end - cast->elapsed : 0;
}

// Gives how many events are shown, or `LOOK_AGAIN` if there are none but something has happened.
enum { LOOK_AGAIN = -1 };
static int settle(int epoll, struct epoll_event *events, int capacity, int timeout,
                  struct Offer *offer, bool *counts_as_turn) {
  bool has_news = was_woken();
  bool has_prompt_event = offer->event_count > offer->late_events + offer->wake_ups;
  bool can_all_be_late = !has_prompt_event && !has_news && timeout >= 0 &&
                         offer->late_events + offer->job_count + offer->actor_count > 0;
  choose_early_work(POINT_EARLY_JOB);
  if (can_all_be_late && search_point(POINT_ALL_LATE, timeout) != 0) {
    stall(timeout);
    return 0;
  }
  bool has_event = offer->event_count > offer->wake_ups;
  reports_are_due = choose_jobs(offer, has_event || has_news || offer->actor_count > 0);
  has_news |= reports_are_due;
  bool is_brief = timeout == 0 && offer->actor_count == 0;
  bool has_had_turns = choose_turns_before_poll(has_news || has_event || is_brief);
  has_news |= was_woken();
  wake_ups_seen = this_loop->wake_ups;
  last_job_before_poll = latest_job();
  look_at_descriptors(epoll, capacity, offer);
  if (is_stray(offer, has_news)) *counts_as_turn = timeout == 0;
  // V8's wake-up takes no part in the choices. It is shown first, where it finds nothing else.
  int strays = 0;
  for (uint32_t i = offer->event_count; !has_news && i-- > 0;)
    if (known_nature(offer->events[i].data.fd) == WAKE_UP) events[strays++] = take_event(offer, i);
  int count = choose_events(offer, events + strays);
  batch_without_news = !has_news && count > 0 ? events : NULL;
  ports_see_poll(events, count);
  return strays + count == 0 && has_had_turns ? LOOK_AGAIN : strays + count;
}

static int show_events(struct Poll poll, bool *counts_as_turn) {
  struct Offer offer;
  for (int64_t left = poll.timeout < 0 ? NEVER : poll.timeout * MILLISECOND;;) {
    look(poll.epoll, poll.capacity, &offer);
    if (this_actor) await_turn(poll.epoll, poll.capacity, &left, &offer);
    if (this_actor && cast->is_disbanded) return real_poll(poll);
    int64_t before = cast->elapsed;
    int timeout = left == NEVER ? -1 : (int)(left / MILLISECOND);
    int count = settle(poll.epoll, poll.events, poll.capacity, timeout, &offer, counts_as_turn);
    if (count > 0) return count;
    if (left != NEVER && (left -= cast->elapsed - before) <= 0) return 0;
    if (count != LOOK_AGAIN && !this_actor && !wait_for_event(poll.epoll, &left)) return 0;
  }
}

static int turn(struct Poll poll) {
  static THREAD_LOCAL bool was_first_try;
  batch_without_news = NULL;
  ports_see_poll(NULL, 0);
  // libuv first tries without waiting, to measure idle time, and then comes again.
  was_first_try = poll.timeout == 0 && !was_first_try && uv_backend_timeout(this_loop->handle) != 0;
  if (was_first_try) {
    end_poll(false);
    return 0;
  }
  // The preloaded script leaves a timer that is weeks away.
  if (poll.timeout > A_WEEK_IN_MS) poll.timeout = -1;
  if (poll.capacity > MAX_EVENTS) poll.capacity = MAX_EVENTS;
  int64_t began = virtual_ms();
  bool counts_as_turn = true;
  int64_t printed = bytes_printed();
  int count = show_events(poll, &counts_as_turn);
  note_listed(poll.events, count);
  printed_before_wait = poll.timeout != 0 && count > 0 && counts_as_turn ? printed : -1;
  if (count == 0 && poll.timeout > 0 && !has_made_descriptors() && !this_actor) trace("idle");
  for (int i = 0; i < count; i++) {
    enum Nature nature = known_nature(poll.events[i].data.fd);
    if (nature != WAKE_UP)
      trace("seen %d %d", nature == SIGNALS ? -1 : poll.events[i].data.fd, (int)virtual_ms());
  }
  if (counts_as_turn) charge_spinning(virtual_ms() > began);
  end_poll(counts_as_turn);
  return count;
}

int poll_own_loop(struct Poll poll) {
  show_life(0);
  int count = turn(poll);
  show_life(0);
  return count;
}

void note_unref_work(void) {
  if (printed_before_wait >= 0 && printed_before_wait < bytes_printed())
    report_gap("destroy-hook", printed_before_wait);
  printed_before_wait = -1;
}

void await_actors(struct Poll poll) {
  for (int64_t left = NEVER; poll.timeout != 0 && has_actors();) {
    if (peek(poll.epoll, poll.events, poll.capacity) > 0) return;
    if (!choose_turns_before_poll(false)) wait_for_event(poll.epoll, &left);
  }
}
