// Preloaded into a Node child so that it follows an `s1` schedule.
//
// It decides two things, and nothing else: when libuv's clock moves, and how long a pool job
// takes. Node and libuv still choose and run every callback.
//
// libuv is often linked into Node statically, so the hooks are on what it calls in libc.

#pragma once

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/time.h>
#include <time.h>

// The libc function that a hook stands in front of.
#define REAL(name)                                    \
  ({                                                  \
    static _Atomic(void *) next;                      \
    if (!next) next = dlsym(RTLD_NEXT, #name);        \
    (__typeof__(&name))(void *)next;                  \
  })

// Weak, so that a process without them, such as a version manager's shell script, still starts.
#define FROM_NODE __attribute__((weak))
enum { UV_ASYNC = 1 };
FROM_NODE void *uv_default_loop(void);
FROM_NODE size_t uv_loop_size(void);
FROM_NODE size_t uv_handle_size(int type);
FROM_NODE int uv_run(void *loop, int mode);
FROM_NODE int uv_loop_alive(void *loop);
FROM_NODE int uv_backend_fd(void *loop);
FROM_NODE int uv_backend_timeout(void *loop);
FROM_NODE void uv_update_time(void *loop);
FROM_NODE int uv_async_init(void *loop, void *handle, void (*callback)(void *));
FROM_NODE int uv_async_send(void *handle);
FROM_NODE void uv_unref(void *handle);
FROM_NODE void uv_getaddrinfo(void);
FROM_NODE int napi_create_function(void *env, const char *name, size_t length,
                                   void *(*body)(void *, void *), void *data, void **result);
FROM_NODE int napi_get_cb_info(void *env, void *info, size_t *count, void **arguments,
                               void **receiver, void **data);
FROM_NODE int napi_get_typedarray_info(void *env, void *array, int *type, size_t *length,
                                       void **data, void **buffer, size_t *offset);
FROM_NODE int napi_throw_error(void *env, const char *code, const char *message);

#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)

// The codes come from `codes.rs`.
enum Event {
  TIMER_CALL = STEP_TIMER_CALL,
  TIMERS_PHASE = STEP_TIMERS_PHASE,
  POLL = STEP_POLL,
  EVENT_KINDS
};

// At the `count`-th event of a kind, `value` milliseconds pass or job `value` finishes.
struct Step {
  uint32_t event, count, value;
};

#pragma GCC visibility push(hidden)

// addon.c
extern _Atomic bool steering;
extern THREAD_LOCAL bool on_loop_thread;
extern char *_Atomic loop;

// schedule.c
extern struct Step *steps, *steps_end;
extern uint32_t counts[EVENT_KINDS];
extern uint32_t last_scheduled_turn;
void load_schedule(const struct Step *source, size_t count);
struct Step *take_step(enum Event event);

// clock.c
extern void *libuv_reader;
extern bool just_polled, loop_has_run;
int64_t real_time(clockid_t clock);

// pool.c
void restart_job_count(void);
bool finish_job(uint32_t job);
void let_go(void);

// poll.c
extern uint32_t spare_blocking_polls;
bool prepare_wake_up(void);

#pragma GCC visibility pop
