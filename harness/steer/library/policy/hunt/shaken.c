#include "policy/hunt/shaken.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include "base/time.h"
#include "base/trace.h"
#include "policy/hunt/company.h"
#include "policy/hunt/delays.h"
#include "policy/hunt/family.h"
#include "policy/hunt/script.h"
#include "policy/points.h"

#define BUN_OPTIONS "BUN_OPTIONS="

static uint32_t key;
static _Atomic int64_t others_wake_at;
static char *deno_options;
// Bun's options with ours, and as the user has them, if at all.
static char *bun_options, *users_bun_options;
// In memory that a child shares until it executes.
static struct { _Atomic uint32_t scope, children; } * parent;

// ---- Being shaken ----

static bool send_listener(int channel, int listener) {
  _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof listener)] = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){"l", 1},
                           .msg_iovlen = 1,
                           .msg_control = space,
                           .msg_controllen = sizeof space};
  struct cmsghdr *extra = CMSG_FIRSTHDR(&message);
  extra->cmsg_level = SOL_SOCKET;
  extra->cmsg_type = SCM_RIGHTS;
  extra->cmsg_len = CMSG_LEN(sizeof listener);
  memcpy(CMSG_DATA(extra), &listener, sizeof listener);
  // The filter lets a call with these flags pass.
  return syscall(SYS_sendmsg, channel, &message, MSG_DONTROUTE | MSG_CONFIRM) == 1;
}

// `intercept/reception.rs` has written the filter, and waits for its listener.
static bool submit_to_shaking(void) {
  // musl comes without the kernel's headers.
  enum { SET_MODE_FILTER = 1 };
  struct {
    uint64_t flags, steps[256];
  } filter;
  int folder = REAL(open)(run_folder, O_PATH | O_CLOEXEC);
  int file = REAL(openat)(folder, "filter", O_RDONLY | O_CLOEXEC);
  ssize_t length = REAL(read)(file, &filter, sizeof filter) - sizeof filter.flags;
  int channel = REAL(socket)(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), listener = -1;
  // The folder's own path may be too long for a socket's.
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/reception", folder);
  bool is_shaken = false;
  if (length > 0 && syscall(SYS_connect, channel, &address, sizeof address) == 0 &&
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
    struct {
      unsigned short count;
      uint64_t *steps;
    } program = {length / sizeof *filter.steps, filter.steps};
    listener = syscall(SYS_seccomp, SET_MODE_FILTER, filter.flags, &program);
    // Only one may listen, so the child of a shaken process has the filter already.
    is_shaken = listener < 0 ? errno == EBUSY : send_listener(channel, listener);
  }
  int opened[] = {folder, file, channel, listener};
  for (size_t i = 0; i < LENGTH(opened); i++) close(opened[i]);
  return is_shaken;
}

// ---- What the script says and asks ----

static void enter(uint32_t scope) {
  enter_scope(this_loop, scope);
  parent->scope = scope;
  parent->children = 0;
}

// Deno runs each file of tests on a thread of its own.
static void begin(void) {
  deno_options = NULL;
  if (manner == PLAIN) return;
  if (!(this_loop = calloc(1, sizeof *this_loop))) abort();
  enrol(getpid(), SHAKEN);
  enter(key);
  mark(MARK_BEGIN, key);
  struct Address date = {0, POINT_DATE, 1, 0};
  if (value_at(date)) reach(date, real_time() / 1000, -1, 0);
}

static void hear(const char *note) {
  const char *scope = after("scope ", note);
  if (!scope || !this_loop) return;
  enter(strtoul(scope, NULL, 16));
  mark(MARK_SCOPE, this_loop->scope);
  struct Address date = {this_loop->scope, POINT_DATE, 1, 0};
  if (value_at(date))
    date_shift = reach(date, real_time() / 1000, -1, 0) * SECOND - read_clock(CLOCK_REALTIME);
}

// A draw gives its value, and the date how many ms it is off. At the rest the thread may be paused.
static int64_t point(char kind, int64_t detail) {
  if (kind == POINT_DATE) return date_shift / MILLISECOND;
  if (!this_loop || kind < 'a' || kind > 'z') return -1;
  // Timers also show that a test is not stuck.
  if (has_had_enough(kind) && kind != POINT_TIMER_CALL && kind != POINT_TIMERS_PHASE) return -1;
  struct Address address = next_address(kind);
  if (kind == POINT_DRAW) return reach(address, real_time() / 1000, detail, 0);
  if (kind == POINT_JOB_START) {
    address = (struct Address){address.scope, kind, NO_FILE, address.number};
    uint32_t ms = reach(address, real_time() / 1000, detail, 0);
    if (ms > 0) others_wake_at = real_time() + ms * MILLISECOND;
  } else {
    mark(kind, detail);
  }
  return 0;
}

static void woken(void) {
  int saved = errno;
  if (!this_loop && others_wake_at) sleep_for(others_wake_at - real_time());
  errno = saved;
}

// ---- The environment ----

static const char *variable_of_deno(const char *name, const char *value) {
  // The work of a thread can only be put down to a test if one runs at a time.
  if (manner != PLAIN && strcmp(name, "DENO_JOBS") == 0) return "1";
  return strcmp(name, "NODE_OPTIONS") == 0 ? deno_options ?: value : value;
}

// Bun hands its children the variables that it began with.
static char *const *environment(struct Launch *launch) {
  if (parent && parent->scope) {
    uint32_t spawn = mix(parent->scope, ++parent->children);
    // These print only numbers, which takes no lock.
    trace("descends %x %x", spawn, parent->scope);
    struct Address start = {spawn, POINT_SLOW_START, 1, 0};
    bequeathed = (struct Heritage){spawn, reach(start, real_time() / 1000, -1, 0)};
  }
  char **next = launch->room;
  for (char *const *variable = launch->variables; variable && *variable; variable++) {
    bool is_ours = bun_options && strcmp(*variable, bun_options) == 0;
    if (!is_ours || users_bun_options) *next++ = is_ours ? users_bun_options : *variable;
  }
  *next = NULL;
  launch->variables = launch->room;
  return environment_for(launch);
}

static void give_script(bool is_bun) {
  int folder = strrchr(library_path, '/') - library_path;
  const char *users = REAL(getenv)(is_bun ? "BUN_OPTIONS" : "NODE_OPTIONS");
  const char *form = is_bun ? BUN_OPTIONS
                         "--preload=%.*s/node_modules/loop-litmus/shaken/main.cjs %s"
                            : "--require %.*s/node_modules/loop-litmus/for-deno.cjs %s";
  if (asprintf(is_bun ? &bun_options : &deno_options, form, folder, library_path, users ?: "") < 0)
    abort();
  if (!is_bun) return;
  if (users) users_bun_options = (char *)users - strlen(BUN_OPTIONS);
  putenv(bun_options);
}

bool join_as_shaken(struct Policy *policy) {
  char program[PATH_MAX] = "";
  if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) return false;
  bool is_bun = is_named_as("bun", program);
  if (!is_bun && !is_named_as("deno", program)) return false;
  if (manner != PLAIN) {
    parent = mmap(NULL, sizeof *parent, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (parent == MAP_FAILED || !submit_to_shaking()) {
      report_unsteered("forbidden", own_arguments());
      return true;
    }
    // It stands unless a script begins, as it does not in a release that is too old.
    char **arguments = own_arguments();
    if (arguments[1] && strcmp(arguments[1], "test") == 0) report_unsteered("silent", arguments);
    key = claim_key();
    open_points();
    trace("descends %x %x", key, inherited.spawn);
    policy->point = point;
    policy->woken = woken;
  }
  give_script(is_bun);
  policy->begin = begin;
  policy->hear = hear;
  policy->record = write_journal;
  policy->variable = is_bun ? NULL : variable_of_deno;
  policy->environment = environment;
  return true;
}
