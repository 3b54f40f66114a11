#include "hooks/start.h"

#include "base/node.h"
#include "policy/hunt/hunt.h"
#include "policy/play/play.h"
#include "policy/search/search.h"

// Bun and Deno export some of libuv's names too.
static bool is_node(void) { return uv_default_loop && uv_getnameinfo && free_environment; }

__attribute__((constructor)) static void start(void) {
  static bool has_started;
  if (has_started) return;
  has_started = true;
  find_all_real();
  struct Policy chosen = {0};
  if (!join_hunt(&chosen, is_node()) && is_node()) {
    const char *folder = REAL(getenv)("LOOP_LITMUS_RUN");
    if (folder && strlen(folder) < sizeof run_folder) strcpy(run_folder, folder);
    chosen = *run_folder ? search_policy : play_policy;
  }
  policy = chosen;
  is_watching = policy.poll;
  if (is_watching) this_loop = &main_loop;
  TELL(loaded);
}

void start_if_node(void) {
  if (!is_watching && is_node()) start();
}
