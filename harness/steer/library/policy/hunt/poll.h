// A poll in a hunt: run the jobs that are not late, and show the descriptors that are not held.

#pragma once
#include "policy/policy.h"

void give_address(struct Descriptor *entry);
// Whether this readiness is still held back. Each is a point when it is first seen.
bool hold_descriptor(struct Descriptor *entry);
// This loop has started a child or a worker.
void note_start(void);
int hunt_poll(struct Poll poll);
// May give only the first part of what has arrived.
ssize_t hunt_read(int descriptor, void *bytes, size_t room);
