#include "track/children.h"

#include <sys/wait.h>

#include "base/trace.h"

static _Atomic pid_t children[4096];  // Those not yet reaped; 0 is a free place.
static _Atomic uint32_t child_count, places_used;
static THREAD_LOCAL int new_pipes[64];
static THREAD_LOCAL uint32_t pipes_made, pipes_taken;

void note_socket_pair(int first_end, int other_end) {
  as_known(first_end)->other_end = inode_of(other_end);
  if (pipes_made < LENGTH(new_pipes)) new_pipes[pipes_made++] = first_end;
  else report_full_table();
}

struct Descriptor *take_child_pipe(pid_t child) {
  while (child > 0 && pipes_taken < pipes_made) {
    struct Descriptor *entry = describe(new_pipes[pipes_taken++]);
    if (entry->nature != LOCAL) continue;
    entry->nature = CHILD_PIPE;
    entry->child = child;
    return entry;
  }
  pipes_made = pipes_taken = 0;
  return NULL;
}

void note_child(pid_t child) {
  for (uint32_t i = 0; i < LENGTH(children); i++) {
    pid_t nobody = 0;
    if (!atomic_compare_exchange_strong(&children[i], &nobody, child)) continue;
    if (places_used <= i) places_used = i + 1;
    child_count++;
    return;
  }
  report_full_table();
}

void note_reaped(pid_t child) {
  for (uint32_t i = 0; i < places_used; i++) {
    pid_t expected = child;
    if (atomic_compare_exchange_strong(&children[i], &expected, 0)) child_count--;
  }
}

bool has_children(void) { return child_count > 0; }

uint32_t unreaped_children(void) { return child_count; }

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

bool exit_may_overtake(pid_t child) { return has_exited(child) && exited_children() > 1; }
