#include "policy/search/rest.h"

#include <dirent.h>

#include "base/procfs.h"
#include "base/trace.h"
#include "policy/search/choices.h"
#include "track/pool.h"

enum { MAX_FAMILY = 512 };

static _Atomic bool stirred;

void note_stirred(void) { stirred = true; }

// This process and its descendants. `/proc` lists parents first, until process ids wrap around.
static int list_family(pid_t family[MAX_FAMILY]) {
  static uint8_t strangers[(1 << 22) / 8];
  int count = 0;
  family[count++] = getpid();
  DIR *all = has_strangers() ? opendir("/proc") : NULL;
  if (!all) return count;
  for (struct dirent *entry; (entry = readdir(all)) && count < MAX_FAMILY;) {
    pid_t process = atoi(entry->d_name);
    if (process <= 1 || process == family[0] || strangers[process / 8] & 1 << process % 8) continue;
    pid_t ancestor = process;
    while (ancestor > 1 && ancestor != family[0]) ancestor = parent_of(ancestor);
    if (ancestor == family[0]) family[count++] = process;
    else strangers[process / 8] |= 1 << process % 8;
  }
  closedir(all);
  if (count == MAX_FAMILY) report_full_table();
  return count;
}

// Such a thread wakes often, only to see whether it has been forgotten.
static bool awaits_turn(pid_t thread) {
  FOR_ACTORS (actor)
    if (actor->thread == thread) return is_present(actor) && actor->standing != STARTING;
  return this_actor && thread == cast->process;
}

// Adds to `activity` how long each thread has run, so that two equal sums mean that none ran.
static bool is_at_rest(pid_t process, pid_t thread, void *activity) {
  if (thread == thread_id() || awaits_turn(thread)) return true;
  FOR_POOL_THREADS (of_pool)
    if (of_pool->id == thread) return true;
  bool rests = is_asleep(process, thread);
  char text[PROC_TEXT];
  read_proc(text, "/proc/%d/task/%d/schedstat", process, thread);
  *(uint64_t *)activity += thread + strtoull(text, NULL, 10);
  return rests;
}

void await_rest(void) {
  // Someone who computes without end is not waited for again.
  const int64_t patience = 3 * SECOND;
  static bool is_restless;
  if (!atomic_exchange(&stirred, false) && !has_strangers()) return;
  int64_t began = real_time(), pause = MILLISECOND / 20;
  for (uint64_t before = 0;;) {
    pid_t family[MAX_FAMILY];
    uint64_t activity = 1;
    bool rests = true;
    for (int i = list_family(family); rests && i-- > 0;)
      rests = holds_for_threads(family[i], is_at_rest, &activity);
    show_life(0);
    if (rests && activity == before) break;
    before = rests ? activity : 0;
    if (rests) continue;
    if (is_restless || real_time() - began > patience) {
      beyond_control("restless");
      is_restless = true;
      return;
    }
    sleep_for(pause);
    if (pause < MILLISECOND) pause *= 2;
  }
  is_restless = false;
}
