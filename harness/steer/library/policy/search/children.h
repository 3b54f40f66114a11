// A child that is this same Node is an actor. Any other runs by itself, and a poll chooses how much
// of what it has done is seen. That is every way only for a brief child: one that exits without
// hearing from its parent, and that the audit knows.

#pragma once
#include "policy/policy.h"

// The script that a child must preload. Call before the variables are hidden.
void keep_preload(const char *script);
bool is_child(void);
// It stands still before Node starts, since a worker of `cluster` writes before any script.
void join_as_child(void);
void begin_as_child(void);

void search_spawning(bool is_forked);
void search_forked(void);
char *const *search_environment(struct Launch *launch);
void search_spawned(pid_t child);
void search_child_pipe_made(struct Descriptor *entry);
int search_kill(pid_t process, int signal);
void search_masking_signals(void);
bool search_hides_exit(pid_t child);
bool signal_can_be_late(void);
void note_signals_shown(void);
// Gives whether every child that is no actor has exited, once it has done all that it can.
bool await_strangers(void);
// The main thread has run its last JavaScript.
void dismiss_actors(void);

// The actor whose pipe this is, on the main thread.
struct Actor *actor_behind(int descriptor);
// 1 or 2 if it leads to that stream of the main process, or else 0.
int stream_behind(int descriptor);
