// The library is also a Node-API addon, whose `follow` starts the counts at the program's first
// statement.

#include "player.h"

_Atomic bool steering;
THREAD_LOCAL bool on_loop_thread;
char *_Atomic loop;

// Gives false if libuv's clock does not pass through this library.
static bool attach(void) {
  if (!uv_default_loop) return false;
  loop = uv_default_loop();
  on_loop_thread = true;
  uv_update_time(loop);
  return libuv_reader && prepare_wake_up();
}

// follow(steps: Uint32Array), sorted by event and count. No job may be under way.
static void *follow(void *env, void *info) {
  void *array, *numbers;
  size_t count = 1, length;
  if (napi_get_cb_info(env, info, &count, &array, NULL, NULL) != 0 ||
      napi_get_typedarray_info(env, array, NULL, &length, &numbers, NULL, NULL) != 0) {
    napi_throw_error(env, NULL, "follow takes a Uint32Array");
    return NULL;
  }
  load_schedule(numbers, length / 3);
  restart_job_count();
  spare_blocking_polls = 0;
  steering = true;
  return NULL;
}

void *napi_register_module_v1(void *env, void *exports) {
  void *function = exports;
  if (attach()) napi_create_function(env, "follow", strlen("follow"), follow, NULL, &function);
  else napi_throw_error(env, NULL, "the runtime's loop does not read its clock as libuv does");
  return function;
}
