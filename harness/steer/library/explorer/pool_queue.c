// Jobs leave each lane in order. Lookups share one place in the main queue, which goes to the back
// when one starts, and they may fill half of the threads at most.

#include "explorer.h"
#include "pool_queue.h"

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
static uint32_t size;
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

void submit_job(struct Job job) {
  struct Link *link = malloc(sizeof *link);
  if (!link) abort();
  link->job = job;
  push(job.is_slow ? &lookups : &queue, link);
  if (job.is_slow && !lookups_have_place) push(&queue, &place_of_lookups);
  lookups_have_place |= job.is_slow;
}

bool lookups_vie_with_other_jobs(void) {
  uint32_t slow = lookups.length + busy_with_lookups;
  uint32_t all = queue.length - lookups_have_place + lookups.length + busy;
  return slow > 1 && all > slow && all > size;
}

static bool lookups_are_full(void) { return busy_with_lookups >= (size + 1) / 2; }

static bool has_takeable_job(void) {
  bool only_lookups = queue.first == &place_of_lookups && !place_of_lookups.next;
  return queue.first && !(only_lookups && lookups_are_full());
}

bool take_is_due(void) { return busy < size && has_takeable_job(); }

bool take_job(struct Job *job) {
  if (!queue.first) return false;
  if (queue.first == &place_of_lookups && lookups_are_full()) push(&queue, pop(&queue));
  struct Link *link = pop(&queue);
  if (link == &place_of_lookups) {
    link = pop(&lookups);
    lookups_have_place = lookups.first != NULL;
    if (lookups_have_place) push(&queue, &place_of_lookups);
  }
  *job = link->job;
  free(link);
  // A job that is not steered is never held, so it is as good as over.
  if (job->loop) {
    busy++;
    busy_with_lookups += job->is_slow;
  }
  return true;
}

void note_job_over(const struct Job *job) {
  busy_with_lookups -= job->is_slow;
  busy--;
}
