// Children: their start, in each of the ways that libc has, and their end.

#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>

#include "policy/policy.h"
#include "track/children.h"

static void spawned(pid_t child) {
  int saved = errno;
  TELL(spawned, child);
  if (on_steered_loop()) {
    if (child > 0) note_child(child);
    for (struct Descriptor *pipe; (pipe = take_child_pipe(child));) TELL(child_pipe_made, pipe);
  }
  errno = saved;
}

HOOK pid_t fork(void) {
  bool is_steered = on_steered_loop();
  if (is_steered) TELL(spawning, true);
  pid_t child = REAL(fork)();
  if (child != 0) {
    spawned(child);
    return child;
  }
  is_watching = steering = false;
  this_loop = NULL;
  if (is_steered) TELL(forked);
  return 0;
}

static size_t count_of(char *const *list) {
  size_t count = 0;
  while (list && list[count]) count++;
  return count;
}

// After `vfork` there is only the stack to use.
#define WITH_ENVIRONMENT(name, file, searches, arguments, variables)        \
  char *room[count_of(variables) + 6];                                      \
  struct Launch launch = {file, searches, arguments, variables, room, {0}}; \
  char *const *name = ASK(environment, variables, &launch)

static int execute(const char *file, bool searches, char *const *arguments, char *const *given) {
  TELL(executing);
  WITH_ENVIRONMENT(variables, file, searches, arguments, given);
  return (searches ? REAL(execvpe) : REAL(execve))(file, arguments, variables);
}

HOOK int execve(const char *file, char *const arguments[], char *const variables[]) {
  return execute(file, false, arguments, variables);
}

HOOK int execvpe(const char *file, char *const arguments[], char *const variables[]) {
  return execute(file, true, arguments, variables);
}

HOOK int execv(const char *file, char *const arguments[]) {
  return execute(file, false, arguments, environ);
}

HOOK int execvp(const char *file, char *const arguments[]) {
  return execute(file, true, arguments, environ);
}

#define EXECUTES_LIST(name, searches, variables)                             \
  HOOK int name(const char *file, const char *first, ...) {                  \
    va_list rest;                                                            \
    size_t count = 1;                                                        \
    for (va_start(rest, first); va_arg(rest, char *);) count++;              \
    va_end(rest);                                                            \
    char *arguments[count + 1];                                              \
    arguments[0] = (char *)first;                                            \
    va_start(rest, first);                                                   \
    for (size_t i = 1; i <= count; i++) arguments[i] = va_arg(rest, char *); \
    char *const *given = variables;                                          \
    va_end(rest);                                                            \
    return execute(file, searches, arguments, given);                        \
  }

EXECUTES_LIST(execl, false, environ)
EXECUTES_LIST(execlp, true, environ)
EXECUTES_LIST(execle, false, va_arg(rest, char *const *))

#define SPAWNS(name, searches)                                                                 \
  HOOK int name(pid_t *restrict child, const char *restrict file,                              \
                const posix_spawn_file_actions_t *actions,                                     \
                const posix_spawnattr_t *restrict attributes, char *const arguments[restrict], \
                char *const given[restrict]) {                                                 \
    if (on_steered_loop()) TELL(spawning, false);                                              \
    WITH_ENVIRONMENT(variables, file, searches, arguments, given);                             \
    pid_t made = -1;                                                                           \
    int error = REAL(name)(&made, file, actions, attributes, arguments, variables);            \
    spawned(error ? -1 : made);                                                                \
    if (child && !error) *child = made;                                                        \
    return error;                                                                              \
  }

SPAWNS(posix_spawn, false)
SPAWNS(posix_spawnp, true)

// `system` and `popen` start their shell where no hook sees it, so they are lent the variables.
struct Loan {
  char **own;
  struct Launch launch;
  char *room[];
};

static struct Loan *lend_environment(void) {
  struct Loan *loan = calloc(1, sizeof *loan + (count_of(environ) + 6) * sizeof *loan->room);
  if (!loan) abort();
  loan->own = environ;
  loan->launch = (struct Launch){.file = "/bin/sh", .variables = environ, .room = loan->room};
  environ = (char **)ASK(environment, environ, &loan->launch);
  return loan;
}

// If another thread has set a variable meanwhile, the loan is still in use.
static void end_loan(struct Loan *loan) {
  if (environ == loan->room) environ = loan->own;
  if (environ == loan->own) free(loan);
}

#define RUNS_SHELL(type, name, parameters, arguments) \
  HOOK type name parameters {                         \
    struct Loan *loan = lend_environment();           \
    type result = REAL(name) arguments;               \
    end_loan(loan);                                   \
    return result;                                    \
  }

RUNS_SHELL(int, system, (const char *command), (command))
RUNS_SHELL(FILE *, popen, (const char *command, const char *type), (command, type))

// A process with a session of its own is out of reach of its parent's group, so it leaves its id.
HOOK pid_t setsid(void) {
  pid_t session = REAL(setsid)();
  char link[PATH_MAX];
  if (session > 0 && *run_folder) REAL(symlink)(".", in_run_folder(link, "session", session));
  return session;
}

HOOK int kill(pid_t process, int signal) {
  return (on_steered_loop() && policy.kill ? policy.kill : REAL(kill))(process, signal);
}

HOOK int pthread_sigmask(int how, const sigset_t *restrict mask, sigset_t *restrict old) {
  if (on_steered_loop() && mask && old) TELL(masking_signals);
  return REAL(pthread_sigmask)(how, mask, old);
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
