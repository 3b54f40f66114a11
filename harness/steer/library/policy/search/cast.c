#include "policy/search/cast.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/procfs.h"
#include "base/trace.h"
#include "track/children.h"
#include "track/pool.h"

static struct Cast alone = {.is_disbanded = true};
struct Cast *cast = &alone;
THREAD_LOCAL struct Actor *this_actor;

static int output = STDOUT_FILENO;

static bool map_cast(int flags) {
  char path[PATH_MAX];
  int file = REAL(open)(in_run_folder(path, "cast", 0), O_RDWR | O_CLOEXEC | flags, 0600);
  if (file < 0) return false;
  void *memory = posix_fallocate(file, 0, sizeof *cast) != 0
                     ? MAP_FAILED
                     : mmap(NULL, sizeof *cast, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory != MAP_FAILED) cast = memory;
  return memory != MAP_FAILED;
}

void make_cast(void) {
  map_cast(O_CREAT);
  sem_init(&cast->gate, true, 0);
  cast->process = getpid();
  for (int stream = 0; stream < 2; stream++)
    cast->streams[stream] = inode_of(STDOUT_FILENO + stream);
}

void join_cast(uint32_t number) {
  if (!map_cast(0) || number - 1 >= cast->count) return;
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/1", cast->process);
  output = set_aside(REAL(open)(path, O_PATH | O_CLOEXEC));
  if (output >= 0) this_actor = &cast->actors[number - 1];
}

struct Actor *add_actor(bool is_child) {
  if (this_actor) disband(is_child ? "child" : "worker");
  if (cast->count == MAX_ACTORS) disband("full-table");
  if (cast->is_disbanded) return NULL;
  struct Actor *actor = &cast->actors[cast->count++];
  sem_init(&actor->gate, true, 0);
  actor->is_child = is_child;
  actor->printed_at_birth = bytes_printed();
  show_life(0);
  return actor;
}

bool is_present(const struct Actor *actor) {
  return !cast->is_disbanded && actor->standing != GONE && (actor->is_node || !actor->is_child);
}

bool has_actors(void) {
  FOR_ACTORS (actor)
    if (is_present(actor)) return true;
  return false;
}

bool has_strangers(void) {
  if (cast->is_disbanded) return has_children() || has_workers();
  uint32_t known = 0;
  FOR_ACTORS (actor) known += actor->is_node && is_unreaped(actor->process);
  return unreaped_children() > known;
}

int64_t bytes_printed(void) {
  struct stat file = {0};
  int saved = errno;
  fstat(output, &file);
  errno = saved;
  return file.st_size;
}

void show_life(int64_t for_span) {
  cast->last_seen = real_time() + for_span;
  if (this_loop) this_loop->last_seen = cast->last_seen;
}

// ---- The main thread's side ----

static int64_t processor_time(const struct Actor *actor) {
  char text[PROC_TEXT];
  read_proc(text, "/proc/%d/task/%d/schedstat", actor->process, actor->thread);
  return strtoll(text, NULL, 10);
}

// An actor that blocks or computes for long may be waiting for the main thread. Naps are counted
// and not timed, here and in `end_turn`, since a busy machine may stop everyone for a while.
static void await_end_of(struct Actor *actor, enum Standing standing) {
  // The audit stops each look at `/proc`, and the actor's own calls wait behind it.
  enum { NAPS_A_LOOK = 25, MOST_LOOKS_WHILE_BLOCKED = 20 };
  const int64_t most_computed = 2 * SECOND;
  int64_t began = -1, computed = -1;
  for (int naps = 0, looks = 0; actor->standing == standing && !cast->is_disbanded;) {
    if (wait_at_most(&cast->gate, 2 * MILLISECOND)) continue;
    if (actor->is_child && has_exited(actor->process)) {
      if (!actor->may_end) report_gap("child", actor->printed_at_birth);
      actor->standing = GONE;
      return;
    }
    bool is_stalling = cast->last_seen > (main_loop.last_seen = real_time());
    if (!is_stalling) show_life(0);
    if (is_stalling || !actor->thread || ++naps % NAPS_A_LOOK != 0) continue;
    int64_t before = computed;
    computed = processor_time(actor);
    if (began < 0) began = computed;
    looks = computed == before && is_asleep(actor->process, actor->thread) ? looks + 1 : 0;
    if (looks > MOST_LOOKS_WHILE_BLOCKED || computed - began > most_computed) disband("restless");
  }
}

void await_start(struct Actor *actor) { await_end_of(actor, STARTING); }

void give_turn(struct Actor *actor) {
  actor->standing = RUNNING;
  sem_post(&actor->gate);
  await_end_of(actor, RUNNING);
  show_life(0);
}

// ---- An actor's side ----

static void raise_signals(void) {
  bool could_end = this_actor->may_end;
  this_actor->may_end = true;
  for (int signal = 1; this_actor->signals; signal++) {
    uint64_t bit = UINT64_C(1) << (signal - 1);
    if (!(this_actor->signals & bit)) continue;
    this_actor->signals &= ~bit;
    raise(signal);
  }
  this_actor->may_end = could_end;
}

bool end_turn(enum Standing standing) {
  enum { MOST_NAPS_IN_A_CALLBACK = 60 };
  const int64_t nap = 50 * MILLISECOND;
  int saved = errno;
  this_actor->standing = standing;
  sem_post(&cast->gate);
  for (int naps = 0; !cast->is_disbanded && !wait_at_most(&this_actor->gate, nap);) {
    this_loop->last_seen = real_time();
    if (this_actor->is_child && getppid() != cast->process) disband(NULL);
    naps = real_time() - cast->last_seen > nap ? naps + 1 : 0;
    if (naps > MOST_NAPS_IN_A_CALLBACK) disband("long-callback");
  }
  show_life(0);
  raise_signals();
  errno = saved;
  return !cast->is_disbanded;
}

void leave_cast(void) {
  this_actor->standing = GONE;
  sem_post(&cast->gate);
}

void disband(const char *word) {
  if (word && has_actors()) report_gap(word, bytes_printed());
  if (atomic_exchange(&cast->is_disbanded, true)) return;
  sem_post(&cast->gate);
  FOR_ACTORS (actor) sem_post(&actor->gate);
}
