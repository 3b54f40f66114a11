// The points of a search, and what it says that it could not vary.

#pragma once
#include "policy/points.h"
#include "policy/search/cast.h"

// Whether this thread's script has begun, and has not ended.
extern THREAD_LOCAL bool is_searched;

static inline bool is_searching(void) {
  return steering && is_searched && !(this_actor && cast->is_disbanded);
}
static inline int64_t virtual_ms(void) { return cast->elapsed / MILLISECOND; }

uint32_t search_point(char kind, int64_t detail);
// One of so many options. A single option is no choice, and has no number.
uint32_t choose(char kind, uint32_t options);

// The main thread is about to start a job, a thread or a child.
void note_company(void);
// Something happened that may have changed all that was printed since the main thread was last
// alone, or only what is still to come.
void beyond_control(const char *word);
void beyond_control_from_now(const char *word);
// The main thread is about to look at something that a child may have changed.
void note_children_matter(void);
// It does something to a child that runs by itself, or that child waits for something.
void note_meddling(void);

// The events of the latest poll, if it showed descriptors and had no news of jobs or ports.
extern THREAD_LOCAL const void *batch_without_news;
// This loop has submitted a job or signalled a port.
void note_own_news(void);
