// The library is preloaded into an unmodified Node. libuv is often linked into that statically, so
// the hooks stand in front of what it calls in libc. Each tells `track/` what it sees, and asks the
// policy, which is chosen here, what to do.

#pragma once

// A Node that is a shared library reads the clock before any constructor of ours has run.
void start_if_node(void);
