// The trace of this process, which `trace.rs` reads. Until it is opened, nothing is written.

#pragma once
#include "base/libc.h"

// The first that is opened stays, so a search's child can write to its parent's.
void open_trace_of(pid_t process);
__attribute__((format(printf, 1, 2))) void trace(const char *format, ...);
// Saves system calls: the line is lost unless this thread traces another way, or flushes.
__attribute__((format(printf, 1, 2))) void trace_soon(const char *format, ...);
void flush_trace(void);
// Safe between `fork` and `exec`.
void trace_text(const char *lines);
// Says, once for each word, that something was beyond our control. It cannot have changed the first
// `printed` bytes of stdout.
void report_gap(const char *word, int64_t printed);
void report_full_table(void);
// A word to whoever stops this process at its system calls. `codes.rs` lists them.
void mark(int what, uint32_t number);
