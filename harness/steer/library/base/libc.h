// The C library, and the way round our own hooks to it. Every file needs this one.

#pragma once
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#define HOOK __attribute__((visibility("default")))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

struct Real {
  const char *name;
  void *_Atomic function;
};

void *find_real(struct Real *real);
// Looking one up later would not be safe between `fork` and `exec`.
void find_all_real(void);

// The function that a hook stands in front of.
#define REAL(name)                                                                      \
  ({                                                                                    \
    static struct Real real __attribute__((section("real_functions"))) = {#name, NULL}; \
    (__typeof__(&name))(real.function ? real.function : find_real(&real));              \
  })

pid_t thread_id(void);
// Tells a descriptor from an earlier one that had its number.
uint64_t inode_of(int descriptor);
// Moves one of ours far up, so that the program's own descriptors keep their numbers.
int set_aside(int descriptor);
// At most two for each thread. The main thread's are not called.
void at_thread_exit(void (*function)(void *), void *data);
// What follows `prefix` in `text`, or NULL.
const char *after(const char *prefix, const char *text);
// Safe between `fork` and `exec`, as `sprintf` is not. Gives the end.
char *append_number(char *text, uint64_t number);
