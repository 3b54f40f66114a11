// A worker is an actor from the moment at which it makes its loop, to the end of its thread.

#pragma once
#include "policy/policy.h"

struct Birth search_making_thread(void);
void search_worker_made(void);
// Its preloaded script has run.
void begin_as_worker(void);
// Gives false if the poll is one of the worker's start or end, which are not varied.
bool is_worker_at_work(struct Poll poll);
void search_joining(pthread_t thread);

// The program has made something that threads can share besides their ports.
void note_sharing(void);
const char *search_variable(const char *name, const char *value);
void before_terminating(void);
void search_woke(struct Loop *loop);
