// The library is preloaded into an unmodified Node. libuv is often linked into that statically, so
// the hooks stand in front of what it calls in libc. Each tells `track/` what it sees, and asks the
// policy, which is chosen here, what to do.

#include "base/node.h"
#include "policy/hunt/hunt.h"
#include "policy/play/play.h"
#include "policy/search/search.h"

static const struct Policy *policy_named(const char *name) {
  if (!name) return &play_policy;
  return strcmp(name, "search") == 0 ? &search_policy : &hunt_policy;
}

__attribute__((constructor)) static void start(void) {
  find_all_real();
  const char *name = REAL(getenv)("LOOP_LITMUS_MODE"), *folder = REAL(getenv)("LOOP_LITMUS_RUN");
  bool is_node = uv_default_loop && uv_loop_size && uv_backend_fd && uv_getnameinfo;
  if (!is_node || (folder && strlen(folder) >= sizeof run_folder)) return;
  if (folder) strcpy(run_folder, folder);
  policy = *policy_named(name);
  this_loop = &main_loop;
  is_watching = true;
}
