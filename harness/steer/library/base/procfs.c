#include "base/procfs.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>

size_t read_proc(char text[PROC_TEXT], const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, PROC_TEXT, format, arguments);
  va_end(arguments);
  int file = REAL(open)(text, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : REAL(read)(file, text, PROC_TEXT - 1);
  if (file >= 0) close(file);
  if (length < 0) length = 0;
  text[length] = '\0';
  return length;
}

// The fields of `stat` that follow the name, which may itself hold anything.
static const char *read_status(pid_t process, pid_t thread, char text[PROC_TEXT]) {
  read_proc(text, "/proc/%d/task/%d/stat", process, thread);
  const char *name_end = strrchr(text, ')');
  return name_end ? name_end + 2 : NULL;
}

pid_t parent_of(pid_t process) {
  char text[PROC_TEXT];
  const char *status = read_status(process, process, text);
  return status ? atoi(status + 2) : 0;
}

char state_of(pid_t process, pid_t thread) {
  char text[PROC_TEXT];
  const char *status = read_status(process, thread, text);
  return status ? *status : 0;
}

bool is_asleep(pid_t process, pid_t thread) {
  char state = state_of(process, thread);
  return state != 'R' && state != 'D';
}

bool holds_for_threads(pid_t process, bool (*holds)(pid_t, pid_t, void *), void *data) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task", process);
  DIR *all = opendir(path);
  if (!all) return true;
  bool held = true;
  for (struct dirent *entry; held && (entry = readdir(all));)
    held = *entry->d_name == '.' || holds(process, atoi(entry->d_name), data);
  closedir(all);
  return held;
}
