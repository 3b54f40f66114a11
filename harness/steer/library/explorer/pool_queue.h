// A copy of the pool's queue, which tells which job a thread has taken. Call under the pool's mutex.

#pragma once

struct Job {
  struct Loop *loop;  // NULL for a job that is not steered.
  uint32_t serial, start_delay, report_delay;
  bool is_slow;
};

void set_pool_size(uint32_t size);
void submit_job(struct Job job);
bool take_job(struct Job *job);
bool take_is_due(void);
// Whether the order of the queue depends on how soon a free thread takes a lookup.
bool lookups_vie_with_other_jobs(void);
// Needs no mutex.
void note_job_over(const struct Job *job);
