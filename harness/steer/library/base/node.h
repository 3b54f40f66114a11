// What Node exports. It is weak, so that the other processes of a command still start.

#pragma once
#include "base/libc.h"

#define FROM_NODE __attribute__((weak, visibility("default")))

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
FROM_NODE void uv_getnameinfo(void);
FROM_NODE void free_environment(void *) __asm__("_ZN4node15FreeEnvironmentEPNS_11EnvironmentE");

FROM_NODE int napi_create_function(void *env, const char *name, size_t length,
                                   void *(*body)(void *, void *), void *data, void **result);
FROM_NODE int napi_set_named_property(void *env, void *object, const char *name, void *value);
FROM_NODE int napi_get_cb_info(void *env, void *info, size_t *count, void **arguments,
                               void **receiver, void **data);
FROM_NODE int napi_get_typedarray_info(void *env, void *array, int *type, size_t *length,
                                       void **data, void **buffer, size_t *offset);
FROM_NODE int napi_throw_error(void *env, const char *code, const char *message);
