// What Node exports. It is weak, so that the other processes of a command still start.

#pragma once
#include "base/libc.h"

#define FROM_NODE __attribute__((weak, visibility("default")))

enum { UV_ASYNC = 1, UV_TIMER = 13 };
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
FROM_NODE uint64_t uv_hrtime(void);
FROM_NODE void uv_walk(void *loop, void (*visit)(void *handle, void *data), void *data);
FROM_NODE int uv_handle_get_type(const void *handle);
FROM_NODE int uv_is_active(const void *handle);
FROM_NODE int uv_has_ref(const void *handle);
FROM_NODE uint64_t uv_timer_get_due_in(const void *handle);
FROM_NODE void uv_unref(void *handle);
FROM_NODE void uv_getaddrinfo(void);
FROM_NODE void uv_getnameinfo(void);
FROM_NODE void free_environment(void *) __asm__("_ZN4node15FreeEnvironmentEPNS_11EnvironmentE");
FROM_NODE double platform_time(void *) __asm__(
    "_ZN4node12NodePlatform27MonotonicallyIncreasingTimeEv");

FROM_NODE int napi_create_function(void *env, const char *name, size_t length,
                                   void *(*body)(void *, void *), void *data, void **result);
FROM_NODE int napi_set_named_property(void *env, void *object, const char *name, void *value);
FROM_NODE int napi_get_cb_info(void *env, void *info, size_t *count, void **arguments,
                               void **receiver, void **data);
FROM_NODE int napi_get_typedarray_info(void *env, void *array, int *type, size_t *length,
                                       void **data, void **buffer, size_t *offset);
FROM_NODE int napi_get_value_string_utf8(void *env, void *value, char *text, size_t room,
                                         size_t *length);
FROM_NODE int napi_create_string_utf8(void *env, const char *text, size_t length, void **result);
FROM_NODE int napi_get_value_int64(void *env, void *value, int64_t *result);
FROM_NODE int napi_create_int64(void *env, int64_t number, void **result);
FROM_NODE int napi_get_uv_event_loop(void *env, void **loop);
FROM_NODE void since_node_16(void) __asm__("uv_pipe");
FROM_NODE int napi_throw_error(void *env, const char *code, const char *message);
