// How a preloaded script speaks to the library: it loads it as an addon, or asks whether a path
// exists. That works from any thread, and without the library it does nothing.

#include "base/node.h"
#include "policy/policy.h"
#include "track/locks.h"

static void hear(const char *note) {
  if (strcmp(note, "begin") != 0) return TELL(hear, note);
  note_script_begins();
  TELL(begin);
}

HOOK int access(const char *path, int wanted) {
  const char *note = is_watching ? after("/dev/null/loop-litmus/", path) : NULL;
  if (note) hear(note);
  else if (steering) TELL(reading_file);
  return note ? 0 : REAL(access)(path, wanted);
}

// follow(steps: Uint32Array)
static void *follow(void *env, void *call) {
  void *array, *numbers;
  size_t count = 1, length;
  if (napi_get_cb_info(env, call, &count, &array, NULL, NULL) != 0 ||
      napi_get_typedarray_info(env, array, NULL, &length, &numbers, NULL, NULL) != 0)
    napi_throw_error(env, NULL, "follow takes a Uint32Array");
  else if (!ASK(follow, false, numbers, length))
    napi_throw_error(env, NULL, "the runtime's loop does not read its clock as libuv does");
  return NULL;
}

HOOK void *napi_register_module_v1(void *env, void *exports) {
  napi_create_function(env, "follow", strlen("follow"), follow, NULL, &exports);
  return exports;
}
