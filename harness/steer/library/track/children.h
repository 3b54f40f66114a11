// Child processes: which pipes are theirs, and which have exited.

#pragma once
#include "track/descriptors.h"

// libuv makes a child's pipes just before it starts the child, and keeps the first end of each.
void note_socket_pair(int first_end, int other_end);
// Gives the next of those, now marked as this child's, or NULL.
struct Descriptor *take_child_pipe(pid_t child);

void note_child(pid_t child);
void note_reaped(pid_t child);
bool has_children(void);
uint32_t unreaped_children(void);
bool is_unreaped(pid_t child);
bool has_exited(pid_t child);
uint32_t exited_children(void);
// A child's data is readable by the time it has exited. But one signal makes libuv reap every
// child, so another child's signal can reveal an exit that came after the poll.
bool exit_may_overtake(pid_t child);
