// A poll in a hunt: run the jobs that are not late, and show the descriptors that are not held.

#pragma once
#include "policy/policy.h"

void give_address(struct Descriptor *entry);
// Whether this readiness is still held back. Each is a point when it is first seen.
bool hold_descriptor(struct Descriptor *entry);
int poll_own_loop(struct Poll poll);
