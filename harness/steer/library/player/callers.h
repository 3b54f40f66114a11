// Which of libuv's functions is calling a hook.

#pragma once

#include "player.h"

#include <unwind.h>

// libuv's own readings of the clock are within this many frames of `uv_run`. One made by
// JavaScript has V8's frames in between, which are more, or have no unwind tables at all.
enum { NEAR_FRAMES = 12 };

struct Search {
  void *function;
  int frames_left;
  bool found, through_update_time;
};

static inline _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data) {
  struct Search *search = data;
  void *function = (void *)_Unwind_GetRegionStart(frame);
  search->found = function == search->function;
  search->through_update_time |= function == (void *)uv_update_time;
  return search->found || --search->frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static inline struct Search find_caller(void *function, int frames) {
  struct Search search = {.function = function, .frames_left = frames};
  _Unwind_Backtrace(visit_frame, &search);
  return search;
}
