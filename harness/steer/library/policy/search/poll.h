// A poll in a search. Everyone comes to rest, and then the schedule chooses what has happened by
// now: which jobs have finished, how far each actor has come, and which descriptors are ready.
// The first option of each choice is the calm one, in which nothing is late.

#pragma once
#include "policy/policy.h"

int poll_own_loop(struct Poll poll);
// Something has run that an earlier wake-up of V8's would have run earlier.
void note_unref_work(void);
// For the private loop of `spawnSync`: actors take turns until it has something to show.
void await_actors(struct Poll poll);
// A job that an earlier callback of this poll submitted may be done before reports are collected.
void offer_late_jobs(void);
