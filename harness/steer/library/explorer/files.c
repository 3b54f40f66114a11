// Who touches files, and when. The moment at which a job starts can only matter where such accesses
// overlap and one of them changes something, so a search varies it only there.

#include "explorer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/uio.h>

static void note_access(const char *what) {
  if (!steering || mode != SEARCH) return;
  note_children_matter();
  if (jobs_in_flight() == 0) return;
  if (current_job() || on_main_loop()) trace("file %s %" PRIu32, what, current_job());
}

void note_file_write(void) {
  catch_up_date();
  note_access("write");
}

void note_file_read(void) { note_access("read"); }

void note_file_position(int descriptor) {
  if (steering) trace("position %" PRIu32 " %d", current_job(), descriptor);
}

#define HOOK_OPEN(name)                                                        \
  HOOK int name(const char *path, int flags, ...) {                            \
    va_list rest;                                                              \
    va_start(rest, flags);                                                     \
    mode_t permissions = flags & (O_CREAT | __O_TMPFILE) ? va_arg(rest, mode_t) : 0; \
    va_end(rest);                                                              \
    if (flags & (O_CREAT | O_TRUNC)) note_file_write();                        \
    else if (on_main_loop()) note_file_read();                                 \
    return REAL(name)(path, flags, permissions);                               \
  }

HOOK_OPEN(open)
HOOK_OPEN(open64)

#define CHANGES_FILES(type, name, parameters, arguments) \
  HOOK type name parameters {                            \
    note_file_write();                                   \
    return REAL(name) arguments;                         \
  }

CHANGES_FILES(int, unlink, (const char *path), (path))
CHANGES_FILES(int, rmdir, (const char *path), (path))
CHANGES_FILES(int, mkdir, (const char *path, mode_t permissions), (path, permissions))
CHANGES_FILES(char *, mkdtemp, (char *pattern), (pattern))
CHANGES_FILES(int, chmod, (const char *path, mode_t permissions), (path, permissions))
CHANGES_FILES(int, fchmod, (int file, mode_t permissions), (file, permissions))
CHANGES_FILES(int, rename, (const char *from, const char *to), (from, to))
CHANGES_FILES(int, link, (const char *from, const char *to), (from, to))
CHANGES_FILES(int, symlink, (const char *from, const char *to), (from, to))
CHANGES_FILES(int, ftruncate64, (int file, off64_t length), (file, length))
CHANGES_FILES(int, futimens, (int file, const struct timespec times[2]), (file, times))
CHANGES_FILES(int, utimensat,
              (int folder, const char *path, const struct timespec times[2], int flags),
              (folder, path, times, flags))
CHANGES_FILES(ssize_t, pwrite64, (int file, const void *bytes, size_t length, off64_t offset),
              (file, bytes, length, offset))
CHANGES_FILES(ssize_t, pwritev64, (int file, const struct iovec *parts, int count, off64_t offset),
              (file, parts, count, offset))
