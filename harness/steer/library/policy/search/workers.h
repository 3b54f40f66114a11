// A worker runs only while the main loop polls, a step at a time: each step ends when it wakes
// another loop.

#pragma once
#include "track/loops.h"

// How often a port has woken the main loop.
extern _Atomic uint32_t main_wake_ups;

void park(void);
uint32_t parked_workers(void);
// Workers go on at least until the poll has something to show. Gives whether one woke the loop.
bool choose_worker_steps(bool has_news);
// A worker may also go on while the main loop is between two looks at its messages.
void offer_worker_steps(void);

struct Birth search_making_thread(void);
void search_worker_made(void);
void search_joining(pthread_t thread);
void search_woke(const struct Loop *loop);
