// How a preloaded script speaks to the library: it loads it as an addon, or asks whether a path
// exists. Without the library that does nothing, but a test that mocks `fs` is in its way.

#include "hooks/scripts.h"

#include "base/node.h"
#include "base/time.h"
#include "policy/policy.h"
#include "track/locks.h"

void hear_script(const char *note) {
  if (strcmp(note, "begin") != 0) return TELL(hear, note);
  note_script_begins();
  TELL(begin);
}

HOOK int access(const char *path, int wanted) {
  const char *note = is_watching ? after("/dev/null/loop-litmus/", path) : NULL;
  if (note) hear_script(note);
  else if (steering) TELL(reading_file);
  return note ? 0 : REAL(access)(path, wanted);
}

static void *argument(void *env, void *call, size_t place) {
  void *values[2] = {0};
  napi_get_cb_info(env, call, &(size_t){LENGTH(values)}, values, NULL, NULL);
  return values[place];
}

// The caller frees it. Anything but a string is empty.
static char *text_of(void *env, void *value) {
  size_t length = 0;
  napi_get_value_string_utf8(env, value, NULL, 0, &length);
  char *text = calloc(length + 1, 1);
  if (!text) abort();
  napi_get_value_string_utf8(env, value, text, length + 1, NULL);
  return text;
}

static int64_t integer_of(void *env, void *value) {
  int64_t number = 0;
  napi_get_value_int64(env, value, &number);
  return number;
}

static void *as_value(void *env, int64_t number) {
  void *value = NULL;
  napi_create_int64(env, number, &value);
  return value;
}

// follow(steps: Uint32Array)
static void *follow(void *env, void *call) {
  void *numbers;
  size_t length;
  if (napi_get_typedarray_info(env, argument(env, call, 0), NULL, &length, &numbers, NULL, NULL))
    napi_throw_error(env, NULL, "follow takes a Uint32Array");
  else if (!ASK(follow, false, numbers, length))
    napi_throw_error(env, NULL, "the runtime's loop does not read its clock as libuv does");
  return NULL;
}

// The rest are described in `channel.cjs`.

static void *tell(void *env, void *call) {
  char *note = text_of(env, argument(env, call, 0));
  hear_script(note);
  free(note);
  return NULL;
}

static void *record(void *env, void *call) {
  char *line = text_of(env, argument(env, call, 1));
  TELL(record, integer_of(env, argument(env, call, 0)), line);
  free(line);
  return NULL;
}

static void *point(void *env, void *call) {
  char kind = integer_of(env, argument(env, call, 0));
  return as_value(env, ASK(point, -1, kind, integer_of(env, argument(env, call, 1))));
}

static void *now(void *env, void *call) {
  (void)call;
  return as_value(env, ASK(now, real_time()) / 1000);
}

static void export_function(void *env, void *exports, const char *name,
                            void *(*body)(void *, void *)) {
  void *function = NULL;
  napi_create_function(env, name, strlen(name), body, NULL, &function);
  napi_set_named_property(env, exports, name, function);
}

HOOK void *napi_register_module_v1(void *env, void *exports) {
  void *value = NULL;
  if (this_loop) napi_get_uv_event_loop(env, &this_loop->handle);
  if (!policy.record) {
    napi_create_function(env, "follow", strlen("follow"), follow, NULL, &value);
    return value;
  }
  export_function(env, exports, "tell", tell);
  export_function(env, exports, "record", record);
  export_function(env, exports, "now", now);
  if (policy.point) export_function(env, exports, "point", point);
  napi_create_string_utf8(env, run_folder, strlen(run_folder), &value);
  napi_set_named_property(env, exports, "folder", value);
  return exports;
}
