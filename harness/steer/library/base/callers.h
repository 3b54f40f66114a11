// Who is calling. libc is all that can be hooked, so the stack must say what a call is for.

#pragma once
#include "base/libc.h"

// Which of these are among the nearest callers. JavaScript is never looked past: V8's frames are
// too many, or have no unwind tables.
enum Caller {
  BY_RUN = 1,          // `uv_run`
  BY_UPDATE_TIME = 2,  // `uv_update_time`, which is how Node reads the loop's clock
  BY_LOOKUP = 4,       // `uv_getaddrinfo` or `uv_getnameinfo`
  BY_TEARDOWN = 8,     // `node::FreeEnvironment`
  BY_PLATFORM = 16,    // V8, asking Node for the time
};

unsigned near_callers(void);
// Whether libuv was called for a task of V8's.
bool is_called_by_v8(void);
// Whether a near caller is in the same shared library as `function`.
bool is_called_beside(void *function);
