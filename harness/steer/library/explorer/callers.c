// Who is calling. libc is all that can be hooked, so the stack must say what a call is for.

#include "explorer.h"

#include <unwind.h>

struct Search {
  void *function;
  const char *name;
  int frames_left;
  struct Caller caller;
};

static bool is_named(void *function, const char *part) {
  Dl_info symbol;
  return dladdr(function, &symbol) && symbol.dli_sname && strstr(symbol.dli_sname, part);
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data) {
  struct Search *search = data;
  void *function = (void *)_Unwind_GetRegionStart(frame);
  bool found = search->name ? is_named(function, search->name) : function == search->function;
  search->caller.found = found;
  search->caller.through_update_time |= function == (void *)uv_update_time;
  return found || --search->frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
}

struct Caller find_caller(void *function, int frames) {
  struct Search search = {.function = function, .frames_left = frames};
  _Unwind_Backtrace(visit_frame, &search);
  return search.caller;
}

bool is_called_within(const char *name) {
  struct Search search = {.name = name, .frames_left = 9};
  _Unwind_Backtrace(visit_frame, &search);
  return search.caller.found;
}
