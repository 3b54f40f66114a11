// A poll in a search. Everyone comes to rest, and then the schedule chooses what has happened by
// now: which jobs have finished, how far each worker has come, and which descriptors are ready.
// The first option of each choice is the calm one, in which nothing is late.

#pragma once
#include "policy/policy.h"

int poll_main_loop(struct Poll poll);
// A job that an earlier callback of this poll submitted may be done before reports are collected.
void offer_late_jobs(void);
