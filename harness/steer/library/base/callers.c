#include "base/callers.h"

#include <dlfcn.h>
#include <unwind.h>

#include "base/node.h"

enum { NEAR_FRAMES = 10, NEAREST_FRAMES = 6, MAX_OWN_FRAMES = 8, REMEMBERED_STACKS = 64 };

struct Stack {
  uintptr_t base;
  unsigned count, own, callers;  // The first `own` frames are this library's.
  struct Frame {
    uintptr_t address, function;
    size_t height;  // Where `address` is kept, above the base, if it is kept as on x86.
  } frames[MAX_OWN_FRAMES + NEAR_FRAMES];
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data) {
  __attribute__((visibility("hidden"))) extern const char __ehdr_start[], _etext[];
  struct Stack *stack = data;
  uintptr_t address = _Unwind_GetIP(context), place = _Unwind_GetCFA(context) - sizeof address;
  if (place < stack->base) return _URC_NO_REASON;
  bool is_own = address >= (uintptr_t)__ehdr_start && address < (uintptr_t)_etext;
  stack->own += is_own && stack->own == stack->count;
  stack->frames[stack->count++] =
      (struct Frame){address, _Unwind_GetRegionStart(context), place - stack->base};
  bool is_full = stack->count == stack->own + NEAR_FRAMES || stack->count == LENGTH(stack->frames);
  return is_full ? _URC_END_OF_STACK : _URC_NO_REASON;
}

// Return addresses that are all where they were mean the same callers. Each that matches shows that
// the next frame is there to be read.
static bool is_repeat(const struct Stack *stack, uintptr_t base) {
  for (const struct Frame *frame = stack->frames; frame < stack->frames + stack->count; frame++)
    if (*(const uintptr_t *)(base + frame->height) != frame->address) return false;
  return stack->count > 0;
}

static unsigned name_caller(uintptr_t function) {
  if (!function) return 0;
  if (function == (uintptr_t)platform_time) return BY_PLATFORM;
  if (function == (uintptr_t)uv_run) return BY_RUN;
  if (function == (uintptr_t)uv_update_time) return BY_UPDATE_TIME;
  if (function == (uintptr_t)uv_getaddrinfo || function == (uintptr_t)uv_getnameinfo)
    return BY_LOOKUP;
  return function == (uintptr_t)free_environment ? BY_TEARDOWN : 0;
}

// Unwinding costs more than a job does, so each thread remembers the stacks that it has seen.
unsigned near_callers(void) {
  static THREAD_LOCAL struct Stack *seen;
  static THREAD_LOCAL unsigned next;
  if (!seen && !(seen = calloc(REMEMBERED_STACKS, sizeof *seen))) abort();
  uintptr_t base = (uintptr_t)__builtin_frame_address(0);
  for (struct Stack *stack = seen; stack < seen + REMEMBERED_STACKS; stack++)
    if (is_repeat(stack, base)) return stack->callers;
  struct Stack *stack = &seen[next++ % REMEMBERED_STACKS];
  *stack = (struct Stack){.base = base};
  _Unwind_Backtrace(visit_frame, stack);
  for (unsigned i = 0; i < stack->count; i++)
    stack->callers |= name_caller(stack->frames[i].function);
  return stack->callers;
}

static bool has_nearest(bool (*fits)(const Dl_info *caller, const void *wanted),
                        const void *wanted) {
  struct Stack stack = {0};
  _Unwind_Backtrace(visit_frame, &stack);
  Dl_info caller;
  for (unsigned i = stack.own; i < stack.count && i < stack.own + NEAREST_FRAMES; i++)
    if (dladdr((void *)(stack.frames[i].address - 1), &caller) && fits(&caller, wanted))
      return true;
  return false;
}

static bool has_base(const Dl_info *caller, const void *base) { return caller->dli_fbase == base; }

bool is_called_by_v8(void) {
  struct Stack stack = {0};
  _Unwind_Backtrace(visit_frame, &stack);
  Dl_info caller;
  for (unsigned i = stack.own; i < stack.count; i++) {
    const char *name =
        dladdr((void *)(stack.frames[i].address - 1), &caller) ? caller.dli_sname : 0;
    // The platform's own frame is gone where it ends in a tail call.
    if (name && !after("uv_", name))
      return after("_ZN2v8", name) || strstr(name, "PerIsolatePlatformData");
  }
  return false;
}

bool is_called_beside(void *function) {
  Dl_info library;
  return dladdr(function, &library) && has_nearest(has_base, library.dli_fbase);
}
