// What `/proc` says of processes and threads. None of it passes through the hooks.

#pragma once
#include "base/libc.h"

enum { PROC_TEXT = 512 };

// Reads the start of a file whose path is given as for `printf`. Gives its length, or 0.
__attribute__((format(printf, 2, 3))) size_t read_proc(char text[PROC_TEXT], const char *format,
                                                       ...);
pid_t parent_of(pid_t process);
// The kernel's letter for it, or 0 if it is gone.
char state_of(pid_t process, pid_t thread);
// One that is gone counts too.
bool is_asleep(pid_t process, pid_t thread);
// Stops, and gives false, at the first thread for which `holds` does.
bool holds_for_threads(pid_t process, bool (*holds)(pid_t process, pid_t thread, void *data),
                       void *data);
