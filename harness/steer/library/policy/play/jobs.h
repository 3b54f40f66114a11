// Jobs work when they like, and report when the schedule says.

#pragma once
#include "track/pool.h"

void restart_job_count(void);
// Lets a job report to the loop. Gives false if the program has no such job.
bool let_report(uint32_t job);
// Gives the clock and the pool back, so that a program that has left its schedule still ends.
void let_go(void);

void play_submitting(struct Job *job);
void play_submitted(const struct Job *job);
void play_before_report(struct PoolThread *thread);
