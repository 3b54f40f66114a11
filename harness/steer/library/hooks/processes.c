// Children: their start and their end.

#include <spawn.h>
#include <sys/wait.h>

#include "policy/policy.h"
#include "track/children.h"

static void spawned(pid_t child) {
  int saved = errno;
  if (child > 0) note_child(child);
  for (struct Descriptor *pipe; (pipe = take_child_pipe(child));) TELL(child_pipe_made, pipe);
  errno = saved;
}

HOOK pid_t fork(void) {
  bool is_steered = on_steered_loop();
  if (is_steered) TELL(spawning, true);
  pid_t child = REAL(fork)();
  if (child == 0) {
    is_watching = steering = false;
    this_loop = NULL;
  }
  if (is_steered) child == 0 ? TELL(forked) : spawned(child);
  return child;
}

HOOK int execvp(const char *file, char *const arguments[]) {
  TELL(executing);
  return REAL(execvp)(file, arguments);
}

// A process with a session of its own is out of reach of its parent's group, so it leaves its id.
HOOK pid_t setsid(void) {
  pid_t session = REAL(setsid)();
  char link[PATH_MAX];
  if (session > 0 && *run_folder) REAL(symlink)(".", in_run_folder(link, "session", session));
  return session;
}

HOOK pid_t waitpid(pid_t child, int *status, int options) {
  if (on_steered_loop() && child > 0 && options == WNOHANG && ASK(hides_exit, false, child)) {
    raise(SIGCHLD);
    return 0;
  }
  pid_t reaped = REAL(waitpid)(child, status, options);
  if (reaped > 0) note_reaped(reaped);
  return reaped;
}
