// Child processes: which pipes are theirs, and when their exits are seen.

#include "explorer.h"

#include <signal.h>
#include <sys/wait.h>

enum { MAX_CHILDREN = 1024, MAX_PIPES = 32 };

static _Atomic pid_t children[MAX_CHILDREN];  // Those not yet reaped; 0 is a free place.
static _Atomic uint32_t child_count, places_used;
// libuv makes a child's pipes just before it forks, and keeps the first end of each.
static THREAD_LOCAL int new_pipes[MAX_PIPES];
static THREAD_LOCAL uint32_t new_pipe_count;

void note_socket_pair(const int pair[2]) {
  if (new_pipe_count < MAX_PIPES) new_pipes[new_pipe_count++] = pair[0];
}

bool has_children(void) { return child_count > 0; }

void note_children_matter(void) {
  if (has_children()) BEYOND_CONTROL_AFTER(bytes_printed(), "child");
}

bool is_unreaped(pid_t child) {
  for (uint32_t i = 0; i < places_used; i++)
    if (children[i] == child) return true;
  return false;
}

bool has_exited(pid_t child) {
  siginfo_t info = {0};
  int saved = errno;
  bool exited = waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
  errno = saved;
  return exited;
}

uint32_t exited_children(void) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < places_used; i++) count += children[i] && has_exited(children[i]);
  return count;
}

// A child's data is readable by the time it has exited. But one signal makes libuv reap every
// child, so another child's signal can reveal an exit that came after the poll.
bool exit_may_overtake(pid_t child) { return has_exited(child) && exited_children() > 1; }

static void remember(pid_t child) {
  for (uint32_t i = 0; i < MAX_CHILDREN; i++) {
    pid_t nobody = 0;
    if (!atomic_compare_exchange_strong(&children[i], &nobody, child)) continue;
    if (places_used <= i) places_used = i + 1;
    child_count++;
    return;
  }
}

static void forget(pid_t child) {
  for (uint32_t i = 0; i < places_used; i++) {
    pid_t expected = child;
    if (atomic_compare_exchange_strong(&children[i], &expected, 0)) child_count--;
  }
}

// Set in a child of a search, until it becomes another program.
static uint64_t parents_streams[2];

// A child that shares a stream with its parent may print at any moment.
HOOK int execvp(const char *file, char *const arguments[]) {
  for (int stream = 0; stream < 2; stream++)
    if (parents_streams[stream] && parents_streams[stream] == inode_of(STDOUT_FILENO + stream))
      trace("uncontrolled child 0");
  return REAL(execvp)(file, arguments);
}

HOOK pid_t fork(void) {
  if (!steering || !this_loop) return REAL(fork)();
  uint32_t key = mix(this_loop->scope, ++this_loop->counts[CHILDREN_MADE]);
  note_descent(key, this_loop->scope);
  pid_t child = REAL(fork)();
  if (child == 0) {
    if (mode == HUNT) name_child(key);
    for (int stream = 0; mode == SEARCH && stream < 2; stream++)
      parents_streams[stream] = inode_of(STDOUT_FILENO + stream);
    steering = false;
    mode = PASSIVE;
    return 0;
  }
  if (child > 0) {
    catch_up_date();
    remember(child);
    for (uint32_t i = 0; i < new_pipe_count; i++) note_child_pipe(new_pipes[i], child);
  }
  new_pipe_count = 0;
  return child;
}

// Of several children that have exited, any may have done so only after this look.
static bool hides_exit(pid_t child) {
  if (exited_children() < 2 || !has_exited(child) || choose(POINT_CHOICE, 2) == 0) return false;
  raise(SIGCHLD);
  return true;
}

HOOK pid_t waitpid(pid_t child, int *status, int options) {
  if (is_searching() && child > 0 && options == WNOHANG && hides_exit(child)) return 0;
  pid_t reaped = REAL(waitpid)(child, status, options);
  if (reaped > 0) forget(reaped);
  return reaped;
}
