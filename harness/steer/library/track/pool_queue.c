// Jobs leave each lane in order. Lookups share one place in the main queue, which goes to the back
// when one starts, and they may fill half of the threads at most.

#include "track/pool_queue.h"

struct Link {
  struct Job job;
  struct Link *next;
};

struct Queue {
  struct Link *first, *last;
  uint32_t length;
};

static struct Queue queue, lookups;
static struct Link place_of_lookups;
static bool lookups_have_place;
static uint32_t size, running_lookups;
static _Atomic uint32_t busy, busy_with_lookups;

static void push(struct Queue *to, struct Link *link) {
  link->next = NULL;
  if (to->first) to->last->next = link;
  else to->first = link;
  to->last = link;
  to->length++;
}

static struct Link *pop(struct Queue *from) {
  struct Link *link = from->first;
  if (!link) return NULL;
  from->first = link->next;
  from->length--;
  return link;
}

void set_pool_size(uint32_t threads) { size = threads; }
uint32_t pool_size(void) { return size; }

void queue_job(struct Job *job) {
  struct Link *link = malloc(sizeof *link);
  if (!link) abort();
  link->job = *job;
  push(job->is_slow ? &lookups : &queue, link);
  if (job->is_slow && !lookups_have_place) push(&queue, &place_of_lookups);
  lookups_have_place |= job->is_slow;
  uint32_t slow = lookups.length + busy_with_lookups;
  uint32_t all = queue.length - lookups_have_place + lookups.length + busy;
  job->crowds_lookups = slow > 1 && all > slow && all > size;
}

bool has_queued_job(const struct Loop *loop) {
  for (const struct Link *link = queue.first; link; link = link->next)
    if (link != &place_of_lookups && (!link->job.loop || link->job.loop == loop)) return true;
  return lookups_have_place;
}

static bool is_full_with(uint32_t lookup_count) { return lookup_count >= (size + 1) / 2; }

static bool has_takeable_job(void) {
  bool only_lookups = queue.first == &place_of_lookups && !place_of_lookups.next;
  return queue.first && !(only_lookups && is_full_with(busy_with_lookups));
}

bool take_is_due(void) { return busy < size && has_takeable_job(); }

bool take_job(struct Job *job) {
  *job = (struct Job){0};
  if (!queue.first) return false;
  if (queue.first == &place_of_lookups && is_full_with(running_lookups)) push(&queue, pop(&queue));
  struct Link *link = pop(&queue);
  if (link == &place_of_lookups) {
    link = pop(&lookups);
    lookups_have_place = lookups.first != NULL;
    if (lookups_have_place) push(&queue, &place_of_lookups);
  }
  *job = link->job;
  free(link);
  running_lookups += job->is_slow;
  // A job that is not steered is never held, so it is as good as over.
  if (job->loop) {
    busy++;
    busy_with_lookups += job->is_slow;
  }
  return true;
}

void note_lookup_left(void) { running_lookups--; }

void note_job_over(const struct Job *job) {
  busy_with_lookups -= job->is_slow;
  busy--;
}
