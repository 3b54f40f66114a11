// Whether a program that is about to be started can take the library. All of it is safe between
// `fork` and `exec`.

#pragma once
#include <limits.h>

#include "base/libc.h"

enum Linkage {
  LIKE_OURS,  // Also a script, and whatever cannot be read.
  STATIC,     // It ignores the library, but may start a program that does not.
  FOREIGN_C,  // For another processor or C library, whose loader would complain.
  SANITIZED,  // A sanitizer must be loaded first, and ends the program otherwise.
};

const char *program_path(const char *file, bool searches_path, char room[PATH_MAX]);
enum Linkage linkage_of(const char *file, bool searches_path);
