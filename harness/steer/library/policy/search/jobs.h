// A job is held before its work and before its report, and the schedule says when it does each.

#pragma once
#include "policy/turns.h"

// A job may do its work now, and report only later.
void choose_early_work(char kind);
void finish_job(uint32_t job);

void search_submitting(struct Job *job);
void search_submitted(const struct Job *job);
void search_cancelled(void);
void search_before_work(struct PoolThread *thread);
void search_before_report(struct PoolThread *thread);
