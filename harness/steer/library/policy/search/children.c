#include "policy/search/children.h"

#include <stdio.h>
#include <sys/stat.h>

#include "base/programs.h"
#include "base/trace.h"
#include "policy/search/acts.h"
#include "policy/search/choices.h"
#include "policy/search/clock.h"
#include "policy/search/pipes.h"
#include "policy/search/rest.h"
#include "track/children.h"

#define ACTOR_VARIABLE "LOOP_LITMUS_ACTOR"

enum { MOST_INHERITED = 64 };

// ---- In the parent ----

static char *variables[4];
static struct stat own_program;
static struct Actor *newest;
static int64_t printed_at_spawn;
static uint32_t own_number;
static bool has_signalled_self;

void keep_preload(const char *script) {
  static const char *const kept[] = {"LD_PRELOAD", "LOOP_LITMUS_RUN", "LOOP_LITMUS_WATCH"};
  bool is_kept = asprintf(&variables[0], "NODE_OPTIONS=--require %s", script) > 0;
  for (size_t i = 0; i < LENGTH(kept); i++)
    is_kept &= asprintf(&variables[i + 1], "%s=%s", kept[i], REAL(getenv)(kept[i]) ?: "") > 0;
  if (is_kept) stat("/proc/self/exe", &own_program);
}

void search_spawning(bool will_fork) {
  catch_up_date();
  note_company();
  printed_at_spawn = bytes_printed();
  newest = add_actor(true);
  if (newest) mark(MARK_ACTOR_MADE, number_in_cast(newest));
  if (!will_fork || !newest) beyond_control("child");
}

void search_spawned(pid_t child) {
  if (!on_main_loop() || !newest) return;
  newest->process = newest->thread = child;
  if (child < 0) newest->standing = GONE;
}

void search_child_pipe_made(struct Descriptor *entry) {
  if (!on_main_loop() || !newest) return;
  size_t place = 0;
  while (place < MAX_PIPES && newest->pipes[place]) place++;
  if (place == MAX_PIPES) disband("full-table");
  else newest->pipes[place] = entry->other_end;
}

static struct Actor *actor_of(pid_t child) {
  FOR_ACTORS (actor)
    if (!this_actor && actor->is_node && actor->process == child) return actor;
  return NULL;
}

struct Actor *actor_behind(int descriptor) {
  const struct Descriptor *entry = as_known(descriptor);
  return entry->nature == CHILD_PIPE && !cast->is_disbanded ? actor_of(entry->child) : NULL;
}

// The main thread may be about to end.
static void before_ending(void) {
  before_printing();
  if (has_actors()) reconsider_all();
  FOR_ACTORS (actor)
    if (is_present(actor) && actor->is_child && actor->prints) beyond_control_from_now("orphan");
}

// The signal waits for the child's next turn, since its end may be seen late.
static bool hold_signal(struct Actor *actor, int signal) {
  uint64_t bit = signal < SIGRTMIN ? UINT64_C(1) << (signal - 1) : 0;
  before_act((struct Act){.deed = STOPS, .with = bit_of(actor)});
  // Which of two signals a process handles first depends on when it runs.
  bool is_plain = bit && signal != SIGSTOP && signal != SIGCONT && !(actor->signals & ~bit);
  if (is_present(actor) && !is_plain) disband("child");
  if (is_present(actor)) actor->signals |= bit;
  return is_present(actor);
}

static int signal_self(int signal) {
  if (this_actor) {
    before_act((struct Act){.deed = ENDS});
    this_actor->may_end = true;
  } else {
    before_ending();
  }
  has_signalled_self = true;
  int result = REAL(kill)(getpid(), signal);
  if (this_actor) this_actor->may_end = false;
  return result;
}

int search_kill(pid_t process, int signal) {
  struct Actor *actor = actor_of(process);
  if (signal <= 0) return REAL(kill)(process, signal);
  if (process == getpid() && on_main_loop()) return signal_self(signal);
  if (actor && hold_signal(actor, signal)) return 0;
  if (!actor) disband("child");
  note_meddling();
  return REAL(kill)(process, signal);
}

bool signal_can_be_late(void) {
  if (!has_signalled_self) return has_children();
  // A signal to oneself is there at once, and shows the poll those of children too.
  if (exited_children() > 0) beyond_control_from_now("child");
  return false;
}

void note_signals_shown(void) { has_signalled_self = false; }

// Of several children that have exited, any may have done so only after this look.
bool search_hides_exit(pid_t child) {
  if (!on_main_loop()) return false;
  struct Actor *actor = actor_of(child);
  if (actor) before_act((struct Act){.deed = REAPS, .with = bit_of(actor)});
  if (exit_may_overtake(child) && choose(POINT_CHOICE, 2) == 1) return true;
  FOR_ACTORS (any)
    if (any->process == child && has_exited(child)) mark(MARK_ACTOR_GONE, number_in_cast(any));
  return false;
}

void dismiss_actors(void) {
  before_ending();
  disband(NULL);
}

// ---- Children that run by themselves ----

bool await_strangers(void) {
  if (!has_strangers()) return true;
  await_rest();
  uint32_t at_work = unreaped_children() - exited_children();
  FOR_ACTORS (actor) at_work -= is_present(actor) && actor->is_child;
  if (at_work > 0 || cast->is_disbanded) note_meddling();
  else beyond_control_from_now("brief-child");
  return at_work == 0 && !cast->is_disbanded;
}

// ---- Between `fork` and `exec` ----

static bool is_forked;

void search_forked(void) {
  is_forked = true;
  this_actor = NULL;
  if (newest) mark(MARK_FORKED, number_in_cast(newest));
}

static bool can_be_actor(const struct Launch *launch) {
  char path[PATH_MAX];
  struct stat file;
  if (stat(program_path(launch->file, launch->searches_path, path), &file) != 0 ||
      file.st_dev != own_program.st_dev || file.st_ino != own_program.st_ino)
    return false;
  for (char *const *variable = launch->variables; variable && *variable; variable++)
    if (after("LD_PRELOAD=", *variable) || after("NODE_OPTIONS=", *variable)) return false;
  return true;
}

// A child that shares a stream with its parent may print at any moment.
static void report_shared_streams(void) {
  char line[64] = "uncontrolled child ";
  strcpy(append_number(line + strlen(line), printed_at_spawn), "\n");
  if (stream_behind(STDOUT_FILENO) || stream_behind(STDERR_FILENO)) trace_text(line);
}

char *const *search_environment(struct Launch *launch) {
  if (!is_forked) return launch->variables;
  if (!newest || !can_be_actor(launch)) {
    report_shared_streams();
    return launch->variables;
  }
  char **next = launch->room;
  for (char *const *variable = launch->variables; variable && *variable; variable++)
    *next++ = *variable;
  next = mempcpy(next, variables, sizeof variables);
  append_number(stpcpy(*next++ = launch->text, ACTOR_VARIABLE "="), number_in_cast(newest));
  *next = NULL;
  newest->is_node = true;
  mark(MARK_ACTOR_STARTS, number_in_cast(newest));
  return launch->room;
}

// ---- In a child that is an actor ----

int stream_behind(int descriptor) {
  if (getpid() == cast->process) return descriptor == 1 || descriptor == 2 ? descriptor : 0;
  uint64_t inode = inode_of(descriptor);
  return !inode ? 0 : inode == cast->streams[0] ? 1 : inode == cast->streams[1] ? 2 : 0;
}

static void before_exit(void) {
  if (!this_actor) return;
  before_act((struct Act){.deed = ENDS});
  this_actor->may_end = true;
}

bool is_child(void) { return own_number > 0; }

void join_as_child(void) {
  own_number = atoi(REAL(getenv)(ACTOR_VARIABLE) ?: "0");
  if (is_child()) join_cast(own_number);
  if (!this_actor) return;
  open_trace_of(cast->process);
  for (int descriptor = 0; descriptor < MOST_INHERITED; descriptor++)
    this_actor->prints |= stream_behind(descriptor) != 0;
  before_act((struct Act){.deed = HEEDS});
}

// Gives false for a socket that leads to someone else.
static bool take_inherited(int descriptor) {
  struct stat file;
  if (fstat(descriptor, &file) != 0) return true;
  for (size_t i = 0; i < MAX_PIPES; i++) {
    if (this_actor->pipes[i] != file.st_ino || !S_ISSOCK(file.st_mode)) continue;
    note_created(descriptor, PARENT_PIPE)->other_end = file.st_ino;
    if (is_unread_by_peer(descriptor))
      note_act((struct Act){.deed = WRITES, .channel = file.st_ino});
    return true;
  }
  return !S_ISSOCK(file.st_mode) && (descriptor > STDERR_FILENO || !S_ISFIFO(file.st_mode));
}

void begin_as_child(void) {
  for (int descriptor = 0; descriptor < MOST_INHERITED; descriptor++)
    if (!take_inherited(descriptor)) report_gap("child", this_actor->printed_at_birth);
  before_act((struct Act){.deed = HEEDS});
  atexit(before_exit);
}

// libuv blocks every signal before it changes a handler.
void search_masking_signals(void) {
  if (this_actor && this_actor->is_child) before_act((struct Act){.deed = HEEDS});
}
