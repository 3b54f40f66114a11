// A copy of the pool's queue, which tells which job a thread has taken. Call under the pool's
// mutex.

#pragma once
#include "track/loops.h"

struct Job {
  struct Loop *loop;  // NULL for a job that is not steered.
  uint32_t serial, start_delay, report_delay;
  bool is_slow, waits_to_start;
  bool crowds_lookups;  // The order of the queue now depends on how soon a thread takes a lookup.
};

void set_pool_size(uint32_t size);
uint32_t pool_size(void);
void queue_job(struct Job *job);
bool take_job(struct Job *job);
bool take_is_due(void);
bool has_queued_job(const struct Loop *loop);
// A steered job has reported. Needs no mutex.
void note_job_over(const struct Job *job);
// The thread of a lookup has come back for more, which is when libuv counts it as over.
void note_lookup_left(void);
