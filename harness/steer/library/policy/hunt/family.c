#include "policy/hunt/family.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/programs.h"
#include "base/trace.h"

#define VARIABLE "LOOP_LITMUS_HUNT"

enum Manner manner;
struct Heritage inherited;
THREAD_LOCAL struct Heritage bequeathed;
_Atomic int64_t date_shift;
char library_path[PATH_MAX];

static struct stat library_file;

// The environment is replaced and not changed, since Go finds things by the length of the first.
static void hide_variables(void) {
  size_t count = 0, own = strlen(library_path);
  while (environ[count]) count++;
  char **kept = calloc(count + 1, sizeof *kept), **next = kept;
  if (!kept) return;
  for (char **variable = environ; *variable; variable++) {
    const char *list = after("LD_PRELOAD=", *variable);
    size_t length = strlen(*variable);
    if (after(VARIABLE "=", *variable) || (list && strcmp(list, library_path) == 0)) continue;
    bool ends_with_ours = list && length > own && !strcmp(*variable + length - own, library_path);
    *next++ = ends_with_ours ? strndup(*variable, length - own - 1) : *variable;
  }
  environ = kept;
}

bool join_family(void) {
  const char *text = NULL;
  for (char **variable = environ; variable && *variable && !text; variable++)
    text = after(VARIABLE "=", *variable);
  char letter;
  uint64_t shift;
  int folder = 0;
  Dl_info library;
  if (!text ||
      sscanf(text, "%c %u %u %" SCNu64 " %n", &letter, &inherited.spawn, &inherited.delay_ms,
             &shift, &folder) != 4 ||
      strlen(text + folder) >= sizeof run_folder || !dladdr((void *)join_family, &library))
    return false;
  manner = letter;
  date_shift = shift;
  strcpy(run_folder, text + folder);
  snprintf(library_path, sizeof library_path, "%s", library.dli_fname);
  stat(library_path, &library_file);
  hide_variables();
  return true;
}

// A process is known by its place in the tree: which spawn of which test led to it, and how many
// runtimes that spawn, which may be a shell, has started before.
uint32_t claim_key(void) {
  char link[PATH_MAX];
  for (uint32_t earlier = 0;; earlier++) {
    in_run_folder(link, "claim", (uint64_t)inherited.spawn << 32 | earlier);
    if (REAL(symlink)(".", link) == 0 || errno != EEXIST) return mix(inherited.spawn, earlier);
  }
}

void report_unsteered(const char *why, char *const *arguments) {
  char path[PATH_MAX], line[512], *end = stpcpy(line, why);
  for (; arguments && *arguments && strlen(*arguments) + 3 < sizeof line - (end - line);)
    end = stpcpy(stpcpy(end, " "), *arguments++);
  int file = REAL(open)(in_run_folder(path, "unsteered", getpid()),
                        O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (file < 0) return;
  REAL(write)(file, line, end - line);
  close(file);
}

// A process may outlive the hunt, or become another user.
static bool library_is_there(void) {
  struct stat now;
  return stat(library_path, &now) == 0 && now.st_ino == library_file.st_ino &&
         now.st_uid == library_file.st_uid;
}

bool is_named_as(const char *runtime, const char *file) {
  const char *rest = after(runtime, strrchr(file, '/') ? strrchr(file, '/') + 1 : file);
  return rest && !(*rest >= 'a' && *rest <= 'z') && *rest != '_';
}

static bool is_named_as_a_runtime(const char *file) {
  return is_named_as("nodejs", file) || is_named_as("node", file) || is_named_as("bun", file) ||
         is_named_as("deno", file);
}

static bool can_take_library(const struct Launch *launch) {
  enum Linkage linkage = linkage_of(launch->file, launch->searches_path);
  bool is_there = library_is_there();
  if (linkage != LIKE_OURS && is_named_as_a_runtime(launch->file))
    report_unsteered(linkage == STATIC ? "static" : "foreign", launch->arguments);
  // It cannot write to the run's folder either, but a Node's child still has the trace.
  if (!is_there && is_named_as_a_runtime(launch->file)) trace_text("uncontrolled other-user 0\n");
  return is_there && (linkage == LIKE_OURS || linkage == STATIC);
}

char *const *environment_for(struct Launch *launch) {
  const char *others = NULL;
  char **next = launch->room;
  for (char *const *variable = launch->variables; variable && *variable; variable++) {
    // It is a hunt's own child.
    if (after(VARIABLE "=", *variable)) return launch->variables;
    if (after("LD_PRELOAD=", *variable)) others = *variable;
    else *next++ = *variable;
  }
  size_t needed = (others ? strlen(others) : 0) + strlen(library_path) + strlen(run_folder) + 128;
  if (needed > sizeof launch->text || !can_take_library(launch)) return launch->variables;
  char *end = *next++ = launch->text;
  end =
      stpcpy(others ? stpcpy(stpcpy(end, others), ":") : stpcpy(end, "LD_PRELOAD="), library_path);
  end = stpcpy(*next++ = end + 1, VARIABLE "=");
  *end++ = manner;
  struct Heritage heritage = bequeathed.spawn ? bequeathed : (struct Heritage){inherited.spawn, 0};
  uint64_t numbers[] = {heritage.spawn, heritage.delay_ms, date_shift};
  for (size_t i = 0; i < LENGTH(numbers); i++) end = append_number(stpcpy(end, " "), numbers[i]);
  strcpy(stpcpy(end, " "), run_folder);
  *next = NULL;
  return launch->room;
}
