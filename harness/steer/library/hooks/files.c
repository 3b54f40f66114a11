// Who reads and who changes files, and when.

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include "base/time.h"
#include "policy/policy.h"

#define OPENS_FILES(name)                                                                \
  HOOK int name(const char *path, int flags, ...) {                                      \
    va_list rest;                                                                        \
    va_start(rest, flags);                                                               \
    bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;                  \
    mode_t permissions = creates ? va_arg(rest, mode_t) : 0;                             \
    va_end(rest);                                                                        \
    if (steering) flags &(O_CREAT | O_TRUNC) ? TELL(changing_file) : TELL(reading_file); \
    return REAL(name)(path, flags, permissions);                                         \
  }

#define CHANGES_FILES(type, name, parameters, arguments) \
  HOOK type name parameters {                            \
    if (steering) TELL(changing_file);                   \
    return REAL(name) arguments;                         \
  }

OPENS_FILES(open)
CHANGES_FILES(int, unlink, (const char *path), (path))
CHANGES_FILES(int, rmdir, (const char *path), (path))
CHANGES_FILES(int, mkdir, (const char *path, mode_t permissions), (path, permissions))
CHANGES_FILES(char *, mkdtemp, (char *pattern), (pattern))
CHANGES_FILES(int, chmod, (const char *path, mode_t permissions), (path, permissions))
CHANGES_FILES(int, fchmod, (int file, mode_t permissions), (file, permissions))
CHANGES_FILES(int, rename, (const char *from, const char *to), (from, to))
CHANGES_FILES(int, link, (const char *from, const char *to), (from, to))
CHANGES_FILES(int, symlink, (const char *from, const char *to), (from, to))

static void give_times(const struct timespec times[2]) {
  if (!steering) return;
  TELL(changing_file);
  for (int i = 0; times && i < 2; i++)
    TELL(giving_file_time, (uint64_t)times[i].tv_sec * SECOND + times[i].tv_nsec);
}

HOOK int futimens(int file, const struct timespec times[2]) {
  give_times(times);
  return REAL(futimens)(file, times);
}

HOOK int utimensat(int folder, const char *path, const struct timespec times[2], int flags) {
  give_times(times);
  return REAL(utimensat)(folder, path, times, flags);
}

// glibc has a second name for each of these, which Node calls.
#ifdef __GLIBC__
OPENS_FILES(open64)
#define LARGE(name) name##64
#else
#define LARGE(name) name
#endif

CHANGES_FILES(int, LARGE(ftruncate), (int file, int64_t length), (file, length))
CHANGES_FILES(ssize_t, LARGE(pwrite), (int file, const void *bytes, size_t length, int64_t offset),
              (file, bytes, length, offset))
CHANGES_FILES(ssize_t, LARGE(pwritev),
              (int file, const struct iovec *parts, int count, int64_t offset),
              (file, parts, count, offset))
