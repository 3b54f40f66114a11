// Bun and Deno, which go round libc for much of their work. Such a process has `hunt` stop it at
// its system calls (`shake/hunted.rs`), and loads a script that tells which test is running.

#pragma once
#include "policy/policy.h"

// Gives false if this process is neither.
bool join_as_shaken(struct Policy *policy);
