#include "policy/search/poll.h"

#include "base/node.h"
#include "base/trace.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/io.h"
#include "policy/search/jobs.h"
#include "policy/search/pipes.h"
#include "policy/search/rest.h"
#include "policy/search/workers.h"
#include "track/children.h"

#define HANG_UP (EPOLLHUP | EPOLLERR | EPOLLRDHUP)

enum { MAX_EVENTS = 1024, A_WEEK_IN_MS = 7 * 24 * 3600 * 1000 };

// What could be seen by this poll.
struct Offer {
  struct epoll_event events[MAX_EVENTS];
  uint32_t jobs[MAX_POOL_THREADS];
  uint32_t event_count, job_count, worker_count;
  uint32_t late_events;  // Of `events`, those that may be withheld.
  uint32_t wake_ups;     // Of `events`, those that say only that some thread has news.
};

static uint32_t last_job_before_poll;
static bool reports_are_due;

static bool can_be_late(int descriptor) {
  enum Nature nature = known_nature(descriptor);
  return nature == SIGNALS ? has_children() : nature != WAKE_UP && nature != LOCAL;
}

static void note_outsiders(int descriptor, enum Nature nature) {
  if (nature == FOREIGN || ((nature == TCP || nature == LOCAL) && has_outside_peer(descriptor)))
    report_gap("outside", as_known(descriptor)->printed_at_birth);
}

static void look_at_descriptors(int epoll, int capacity, struct Offer *offer) {
  note_writes();
  offer->event_count = peek(epoll, offer->events, capacity);
  if (offer->event_count == MAX_EVENTS) report_full_table();
  offer->late_events = offer->wake_ups = 0;
  for (uint32_t i = 0; i < offer->event_count; i++) {
    int descriptor = offer->events[i].data.fd;
    enum Nature nature = describe(descriptor)->nature;
    note_outsiders(descriptor, nature);
    offer->late_events += can_be_late(descriptor);
    offer->wake_ups += nature == WAKE_UP;
  }
}

static void look(int epoll, int capacity, struct Offer *offer) {
  await_rest();
  offer->job_count = held_jobs(offer->jobs);
  offer->worker_count = parked_workers();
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
    bool is_prompt = known_nature(descriptor) == LOCAL;
    bool must_wait = is_prompt && has_prompt;
    for (uint32_t earlier = 0; earlier < i && !must_wait; earlier++)
      must_wait = was_written_before(&offer->events[earlier], &offer->events[i]);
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
    return !can_be_late(descriptor) || offer->event_count == 0 || choose(POINT_CHOICE, 2) == 0;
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
  // A parked worker, which cannot wake the poll, is looked for this often.
  int64_t slice = has_workers() && *left > MILLISECOND ? MILLISECOND : *left, began = real_time();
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
  static uint32_t turns;
  turns = waited ? 0 : turns + 1;
  if (turns > FREE_TURNS && turns % TURNS_A_MILLISECOND == 0) stall(1);
}

// Only V8 has woken the loop. When it does that is its own affair, so the turn gets no numbers.
static bool is_stray(const struct Offer *offer, bool has_news) {
  return !has_news && offer->event_count == offer->wake_ups && offer->wake_ups > 0;
}

static int settle(int epoll, struct epoll_event *events, int capacity, int timeout,
                  struct Offer *offer, bool *counts_as_turn) {
  static uint32_t wake_ups_seen;
  bool has_news = main_wake_ups != wake_ups_seen;
  bool has_prompt_event = offer->event_count > offer->late_events + offer->wake_ups;
  bool can_all_be_late = !has_prompt_event && !has_news && timeout >= 0 &&
                         offer->late_events + offer->job_count + offer->worker_count > 0;
  choose_early_work(POINT_EARLY_JOB);
  if (can_all_be_late && search_point(POINT_ALL_LATE, timeout) != 0) {
    stall(timeout);
    return 0;
  }
  bool has_event = offer->event_count > offer->wake_ups;
  reports_are_due = choose_jobs(offer, has_event || has_news || offer->worker_count > 0);
  has_news |= reports_are_due;
  has_news |= choose_worker_steps(has_news || has_event);
  wake_ups_seen = main_wake_ups;
  last_job_before_poll = latest_job();
  look_at_descriptors(epoll, capacity, offer);
  if (is_stray(offer, has_news)) *counts_as_turn = timeout == 0;
  // V8's wake-up takes no part in the choices. It is shown first, where it finds nothing else.
  int strays = 0;
  for (uint32_t i = offer->event_count; !has_news && i-- > 0;)
    if (known_nature(offer->events[i].data.fd) == WAKE_UP) events[strays++] = take_event(offer, i);
  int count = choose_events(offer, events + strays);
  batch_without_news = !has_news && count > 0 ? events : NULL;
  return strays + count;
}

static int turn(int epoll, struct epoll_event *events, int capacity, int timeout) {
  static struct Offer offer;
  static bool was_first_try;
  batch_without_news = NULL;
  // libuv first tries without waiting, to measure idle time, and then comes again.
  was_first_try = timeout == 0 && !was_first_try && uv_backend_timeout(uv_default_loop()) != 0;
  if (was_first_try) {
    end_poll(false);
    return 0;
  }
  // The preloaded script leaves a timer that is weeks away.
  if (timeout > A_WEEK_IN_MS) timeout = -1;
  if (capacity > MAX_EVENTS) capacity = MAX_EVENTS;
  int64_t began = virtual_ms(), left = timeout < 0 ? NEVER : timeout * MILLISECOND;
  bool counts_as_turn = true;
  int count;
  do {
    int64_t before = virtual_ms();
    look(epoll, capacity, &offer);
    count = settle(epoll, events, capacity, left == NEVER ? -1 : (int)(left / MILLISECOND), &offer,
                   &counts_as_turn);
    if (count > 0 || virtual_ms() > before) break;
  } while (left > 0 && wait_for_event(epoll, &left));
  if (count == 0 && timeout > 0 && !has_made_descriptors()) trace("idle");
  for (int i = 0; i < count; i++) {
    enum Nature nature = known_nature(events[i].data.fd);
    if (nature != WAKE_UP)
      trace("seen %d %d", nature == SIGNALS ? -1 : events[i].data.fd, (int)virtual_ms());
  }
  if (counts_as_turn) charge_spinning(virtual_ms() > began);
  end_poll(counts_as_turn);
  return count;
}

int poll_main_loop(struct Poll poll) {
  main_loop.last_seen = real_time();
  int count = turn(poll.epoll, poll.events, poll.capacity, poll.timeout);
  main_loop.last_seen = real_time();
  return count;
}
