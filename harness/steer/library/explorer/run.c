// What this process was asked to do, which process of the command it is, and what the preloaded
// scripts tell the library.

#include "explorer.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

enum Mode mode;
_Atomic bool steering;
struct Loop main_loop;
THREAD_LOCAL struct Loop *this_loop;

// Holds the schedule, the traces, and a link from each child's process id to its key.
static char folder[PATH_MAX - 64];

uint32_t mix(uint32_t a, uint32_t b) {
  uint64_t bits = ((uint64_t)a << 32 | b) + 1;
  bits = (bits ^ bits >> 31) * UINT64_C(0x7fb5d329728ea185);
  bits = (bits ^ bits >> 27) * UINT64_C(0x81dadef4bc2dd44d);
  return (uint32_t)(bits >> 32) | 1;
}

void enter_scope(struct Loop *loop, uint32_t scope) {
  loop->scope = scope;
  memset(loop->counts, 0, sizeof loop->counts);
}

void note_descent(uint32_t scope, uint32_t from) {
  if (mode == HUNT) trace("descends %" PRIx32 " %" PRIx32, scope, from);
}

// Runs between `fork` and `exec`.
void name_child(uint32_t key) {
  char link[PATH_MAX], text[16];
  snprintf(link, sizeof link, "%s/child.%d", folder, getpid());
  snprintf(text, sizeof text, "%" PRIx32, key);
  if (REAL(symlink)(text, link) != 0) return;  // It goes by its parent's key then.
}

// A process with a session of its own is out of reach of its parent's group, so it leaves its id.
HOOK pid_t setsid(void) {
  pid_t session = REAL(setsid)();
  if (session < 0 || !*folder) return session;
  char link[PATH_MAX];
  snprintf(link, sizeof link, "%s/session.%d", folder, session);
  if (REAL(symlink)(".", link) != 0) errno = 0;
  return session;
}

// A process is known by its place in the tree: which spawn of which test led to it, and how many
// Nodes that spawn, which may be a shell, has started before.
static uint32_t claim_key(uint32_t *spawn) {
  char link[PATH_MAX], text[16] = "0";
  for (pid_t process = getpid(); process > 1; process = parent_of(process)) {
    snprintf(link, sizeof link, "%s/child.%d", folder, process);
    if (readlink(link, text, sizeof text - 1) > 0) break;
  }
  for (uint32_t earlier = 0;; earlier++) {
    snprintf(link, sizeof link, "%s/claim.%s.%" PRIu32, folder, text, earlier);
    *spawn = strtoul(text, NULL, 16);
    if (REAL(symlink)(text, link) == 0 || errno != EEXIST) return mix(*spawn, earlier);
  }
}

static void begin(void) {
  if (steering || gettid() != getpid()) return;
  main_loop.epoll = uv_backend_fd(uv_default_loop());
  main_loop.last_seen = real_time();
  uint32_t spawn = 0;
  enter_scope(&main_loop, mode == HUNT ? claim_key(&spawn) : 0);
  load_schedule(folder);
  open_trace(folder);
  trace("begin %" PRIx32, main_loop.scope);
  note_descent(main_loop.scope, spawn);
  if (mode == SEARCH) start_clock();
  steering = true;
}

// A script says something by asking whether a path exists. That works from any thread and inside
// any sandbox, and without the library it does nothing.
static bool hear(const char *path) {
  static const char prefix[] = "/dev/null/loop-litmus/";
  if (mode == PASSIVE || strncmp(path, prefix, sizeof prefix - 1) != 0) return false;
  const char *note = path + sizeof prefix - 1;
  if (strcmp(note, "begin") == 0) {
    note_script_begins();
    begin();
  } else if (strcmp(note, "skew") == 0) {
    skew_clocks();
  } else if (strncmp(note, "blocks", 6) == 0 || strncmp(note, "goes on ", 8) == 0) {
    if (is_searching()) note_blocking(*note == 'b', *note == 'b' ? 0 : atoi(note + 8));
  } else if (steering && this_loop) {
    if (strncmp(note, "scope ", 6) == 0) enter_scope(this_loop, strtoul(note + 6, NULL, 16));
    trace("note %" PRIu32 " %" PRId64 " %s", this_loop->number,
          mode == SEARCH ? bytes_printed() : real_time() / 1000, note);
  }
  return true;
}

HOOK int access(const char *path, int wanted) {
  if (hear(path)) return 0;
  if (on_main_loop()) note_file_read();
  return REAL(access)(path, wanted);
}

__attribute__((constructor)) static void start(void) {
  const char *wanted = REAL(getenv)("LOOP_LITMUS_MODE"), *path = REAL(getenv)("LOOP_LITMUS_RUN");
  bool is_node = uv_default_loop && uv_loop_size && uv_backend_fd && uv_getnameinfo;
  if (!wanted || !path || !is_node || strlen(path) >= sizeof folder) return;
  strcpy(folder, path);
  main_loop.thread = pthread_self();
  main_loop.epoll = -1;
  this_loop = &main_loop;
  mode = strcmp(wanted, "search") == 0 ? SEARCH : HUNT;
}
