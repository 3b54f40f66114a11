#include "base/libc.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

void *find_real(struct Real *real) {
#ifdef __GLIBC__
  // `dlsym` may give an older kind of condition variable.
  if (after("pthread_cond_", real->name))
    real->function = dlvsym(RTLD_NEXT, real->name, "GLIBC_2.3.2");
#endif
  if (!real->function) real->function = dlsym(RTLD_NEXT, real->name);
  return real->function;
}

void find_all_real(void) {
  __attribute__((visibility("hidden"))) extern struct Real __start_real_functions[],
      __stop_real_functions[];
  for (struct Real *real = __start_real_functions; real < __stop_real_functions; real++)
    find_real(real);
}

pid_t thread_id(void) { return REAL(syscall)(SYS_gettid); }

uint64_t inode_of(int descriptor) {
  struct stat status;
  int saved = errno;
  uint64_t inode = REAL(syscall)(SYS_fstat, descriptor, &status) == 0 ? status.st_ino : 0;
  errno = saved;
  return inode;
}

int set_aside(int descriptor) {
  enum { FIRST_SPARE_DESCRIPTOR = 900 };
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_SPARE_DESCRIPTOR);
  if (moved < 0) return descriptor;
  close(descriptor);
  return moved;
}

static pthread_key_t exit_keys[2];
static THREAD_LOCAL struct Farewell {
  void (*function)(void *);
  void *data;
} farewells[LENGTH(exit_keys)];

static void say_farewell(void *farewell) {
  ((struct Farewell *)farewell)->function(((struct Farewell *)farewell)->data);
}

static void make_exit_keys(void) {
  for (size_t i = 0; i < LENGTH(exit_keys); i++) pthread_key_create(&exit_keys[i], say_farewell);
}

void at_thread_exit(void (*function)(void *), void *data) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_exit_keys);
  size_t place = farewells[0].function != NULL;
  farewells[place] = (struct Farewell){function, data};
  pthread_setspecific(exit_keys[place], &farewells[place]);
}

const char *after(const char *prefix, const char *text) {
  size_t length = strlen(prefix);
  return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *append_number(char *text, uint64_t number) {
  if (number >= 10) text = append_number(text, number / 10);
  *text++ = '0' + number % 10;
  *text = '\0';
  return text;
}
