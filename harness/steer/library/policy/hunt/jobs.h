// A job may start late, or report late. The others take turns with their loop.

#pragma once
#include "track/pool.h"

void hunt_submitting(struct Job *job);
void hunt_cancelled(void);
void hunt_before_work(struct PoolThread *thread);
void hunt_before_report(struct PoolThread *thread);
void hunt_reported(void);
