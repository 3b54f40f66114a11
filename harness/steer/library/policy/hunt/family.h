// Follows a command into every process that it starts. Two variables carry the library there. Each
// process takes them out of its environment as it starts, and puts them into that of its children.

#pragma once
#include "policy/policy.h"

// The letters are those of `hunting.rs`.
enum Manner { PLAIN = 'p', ON_REAL_CLOCK = 'r', ON_SKIPPING_CLOCK = 's', ON_SLOWED_CLOCK = 'w' };

// What a process is told by the one that starts it.
struct Heritage {
  uint32_t spawn;     // Which spawn of which test led to it.
  uint32_t delay_ms;  // Before it starts.
};

extern enum Manner manner;
extern struct Heritage inherited;
// For the child that this thread is starting, if it is a steered loop.
extern THREAD_LOCAL struct Heritage bequeathed;
// How far `Date` is from the real date.
extern _Atomic int64_t date_shift;
extern char library_path[PATH_MAX];

// Gives false if this process is not part of a hunt.
bool join_family(void);
// The scope of this process until a test begins.
uint32_t claim_key(void);
// Such as `node22` or `bun.exe`.
bool is_named_as(const char *runtime, const char *file);
// The launch's variables may be in its own room.
char *const *environment_for(struct Launch *launch);
// Tells `hunt` of a JavaScript runtime that is not steered. Safe between `fork` and `exec`.
void report_unsteered(const char *why, char *const *arguments);
