// An `s2` schedule, for a search and for a hunt. Strategies live in Rust: here a point only looks
// up its value, and says that it was reached. The letters of the kinds come from `codes.rs`.

#pragma once
#include "track/loops.h"

struct Address {
  uint32_t scope, kind, number, turn;
};

// Reads the schedule, and opens the trace.
void open_points(void);
// Does that, and starts to steer the main loop in this scope.
void begin_points(uint32_t scope);
// The next point of this kind in this thread's scope.
struct Address next_address(char kind);
// Milliseconds, or an option's index. 0 is calm.
uint32_t value_at(struct Address address);
// Traces the point too, and `trace.rs` says what the numbers mean. With `calm_points_can_wait`, a
// calm one is traced only soon.
extern bool calm_points_can_wait;
uint32_t reach(struct Address address, int64_t time, int64_t detail, int64_t context);
