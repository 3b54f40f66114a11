#include "policy/hunt/script.h"

#include <fcntl.h>
#include <stdio.h>

#include "policy/hunt/family.h"

static char *_Atomic options;

char **own_arguments(void) {
  static char text[16384], *arguments[256];
  int file = REAL(open)("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  ssize_t length = REAL(read)(file, text, sizeof text - 1);
  close(file);
  size_t count = 0;
  for (char *at = text; at < text + length && count < LENGTH(arguments) - 1; at += strlen(at) + 1)
    arguments[count++] = at;
  return arguments;
}

static bool forbids_script(const char *text) {
  return text && (strstr(text, "--permission") || strstr(text, "--experimental-permission") ||
                  strstr(text, "--no-addons"));
}

// Node takes its options from an `--env-file` only if the variable is not set, as it now will be.
static char *options_in(const char *path, char *otherwise) {
  FILE *file = path ? fopen(path, "re") : NULL;
  if (!file) return otherwise;
  for (char line[4096]; fgets(line, sizeof line, file);) {
    const char *value = after("NODE_OPTIONS=", after("export ", line) ?: line);
    if (!value) continue;
    char quote[] = {*value, '\0'};
    bool is_quoted = *value && strchr("\"'`", *value);
    otherwise = strndup(value + is_quoted, strcspn(value + is_quoted, is_quoted ? quote : "#\r\n"));
  }
  fclose(file);
  return otherwise;
}

bool prepare_script(void) {
  char *users = REAL(getenv)("NODE_OPTIONS"), *from_file = "", *made;
  char **arguments = own_arguments();
  // Node's own end at the first word that is not an option, and cannot be the value of one.
  for (char **at = arguments + 1; *at && (**at == '-' || *at[-1] == '-'); at++) {
    if (**at == '-' && forbids_script(*at)) return false;
    if (after("--env-file", *at))
      from_file = options_in(strchr(*at, '=') ? strchr(*at, '=') + 1 : at[1], from_file);
  }
  int folder = strrchr(library_path, '/') - library_path;
  if (forbids_script(users ?: from_file) ||
      asprintf(&made, "--require %.*s/node_modules/loop-litmus/main.cjs %s", folder, library_path,
               users ?: from_file) < 0)
    return false;
  options = made;
  return true;
}

const char *with_script(const char *name, const char *value) {
  return strcmp(name, "NODE_OPTIONS") == 0 ? options ?: value : value;
}

void script_has_begun(void) { options = NULL; }

static void close_journal(void *file) { close(*(int *)file); }

// Written at once, since the process may be killed at any moment.
void write_journal(uint32_t thread, const char *line) {
  static THREAD_LOCAL int file = -1;
  if (file < 0) {
    char path[PATH_MAX];
    append_number(stpcpy(strchr(in_run_folder(path, "events", getpid()), '\0'), "."), thread);
    file = set_aside(REAL(open)(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    if (file < 0) return;
    at_thread_exit(close_journal, &file);
  }
  REAL(write)(file, line, strlen(line));
}
