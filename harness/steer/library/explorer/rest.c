// Whether everyone else has come to rest. What a thread or a child will do of its own accord must
// have been done before a poll chooses what to see, or the choice would depend on the machine.

#include "explorer.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>

enum { MAX_FAMILY = 512, TEXT = 512 };

// Not through the hooks: this is no file access of the program's.
static bool read_text(const char *path, char text[TEXT]) {
  int file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  ssize_t length = syscall(SYS_read, file, text, TEXT - 1);
  close(file);
  text[length < 0 ? 0 : length] = '\0';
  return length > 0;
}

// The fields of `stat` that follow the name, which may itself hold anything.
static const char *read_status(pid_t process, pid_t thread, char text[TEXT]) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task/%d/stat", process, thread);
  const char *name_end = read_text(path, text) ? strrchr(text, ')') : NULL;
  return name_end ? name_end + 2 : NULL;
}

pid_t parent_of(pid_t process) {
  char text[TEXT];
  const char *status = read_status(process, process, text);
  return status ? atoi(status + 2) : 0;
}

bool is_asleep(pid_t process, pid_t thread) {
  char text[TEXT];
  const char *status = read_status(process, thread, text);
  return !status || (*status != 'R' && *status != 'D');
}

// This process and its descendants. `/proc` lists parents first, until process ids wrap around.
static int list_family(pid_t family[MAX_FAMILY]) {
  static uint8_t strangers[(1 << 22) / 8];
  int count = 0;
  family[count++] = getpid();
  DIR *all = has_children() ? opendir("/proc") : NULL;
  if (!all) return count;
  for (struct dirent *entry; (entry = readdir(all)) && count < MAX_FAMILY;) {
    pid_t process = atoi(entry->d_name);
    if (process <= 1 || process == family[0] || strangers[process / 8] & 1 << process % 8) continue;
    pid_t ancestor = process;
    while (ancestor > 1 && ancestor != family[0]) ancestor = parent_of(ancestor);
    if (ancestor == family[0]) family[count++] = process;
    else strangers[process / 8] |= 1 << process % 8;
  }
  closedir(all);
  return count;
}

// Adds to `activity` how long each thread has run, so that two equal sums mean that none ran.
static bool is_at_rest(pid_t process, uint64_t *activity) {
  char path[64], text[TEXT];
  snprintf(path, sizeof path, "/proc/%d/task", process);
  DIR *all = opendir(path);
  if (!all) return true;
  bool rests = true;
  for (struct dirent *entry; rests && (entry = readdir(all));) {
    pid_t thread = atoi(entry->d_name);
    if (thread == 0 || thread == gettid() || is_pool_thread_id(thread)) continue;
    rests = is_asleep(process, thread);
    snprintf(path, sizeof path, "/proc/%d/task/%d/schedstat", process, thread);
    *activity += thread + (read_text(path, text) ? strtoull(text, NULL, 10) : 0);
  }
  closedir(all);
  return rests;
}

void await_rest(void) {
  // Someone who computes without end is not waited for again.
  const int64_t patience = 3 * SECOND;
  static bool is_restless;
  if (!take_stirred() && !has_workers() && !has_children()) return;
  int64_t began = real_time(), pause = MILLISECOND / 20;
  for (uint64_t before = 0;;) {
    pid_t family[MAX_FAMILY];
    uint64_t activity = 1;
    bool rests = true;
    for (int i = list_family(family); rests && i-- > 0;) rests = is_at_rest(family[i], &activity);
    main_loop.last_seen = real_time();
    if (rests && activity == before) break;
    before = rests ? activity : 0;
    if (rests) continue;
    if (is_restless || real_time() - began > patience) {
      BEYOND_CONTROL("restless");
      is_restless = true;
      return;
    }
    sleep_for(pause);
    if (pause < MILLISECOND) pause *= 2;
  }
  is_restless = false;
}
