#include "tests/check.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/node.h"

// As much of libuv as a policy calls.
static int epoll;
void *uv_default_loop(void) { return &epoll; }
size_t uv_loop_size(void) { return sizeof epoll; }
int uv_backend_fd(void *loop) { return *(int *)loop; }
int uv_backend_timeout(void *loop) { return (void)loop, 0; }
void uv_update_time(void *loop) { (void)loop, policy.loop_time(); }
size_t uv_handle_size(int type) { return type; }
int uv_async_init(void *loop, void *handle, void (*callback)(void *)) {
  return !loop || !handle || callback;
}
void uv_unref(void *handle) { (void)handle; }
void uv_walk(void *loop, void (*visit)(void *, void *), void *data) {
  (void)loop, (void)visit, (void)data;
}
void since_node_16(void) {}

void fail(const char *file, int line, const char *claim) {
  fprintf(stderr, "%s:%d: %s\n", file, line, claim);
  _exit(1);
}

void write_file(const char *name, const char *text) {
  FILE *file = fopen(name, "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

bool trace_has(const char *text) {
  char path[PATH_MAX], all[65536] = "";
  FILE *file = fopen(in_run_folder(path, "trace", getpid()), "r");
  CHECK(file && fread(all, 1, sizeof all - 1, file) > 0 && fclose(file) == 0);
  return strstr(all, text);
}

int poll_for(int timeout, struct epoll_event events[8]) {
  return policy.poll((struct Poll){epoll, events, 8, timeout, NULL});
}

void make_pair(int pair[2], enum Nature nature) {
  CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) == 0);
  TELL(descriptor_made, note_created(pair[0], nature));
  epoll_ctl(epoll, EPOLL_CTL_ADD, pair[0], &(struct epoll_event){EPOLLIN, {.fd = pair[0]}});
}

static bool passes(const struct Test *test) {
  int status;
  pid_t child = fork();
  if (child > 0) return waitpid(child, &status, 0) == child && status == 0;
  // A test that waits for a time which should have been skipped ends here.
  alarm(100);
  CHECK(mkdir(test->name, 0700) == 0 && chdir(test->name) == 0);
  CHECK(getcwd(run_folder, sizeof run_folder));
  epoll = epoll_create1(0);
  this_loop = &main_loop;
  test->body();
  _exit(0);
}

int main(void) {
  extern const struct Test __start_tests[], __stop_tests[];
  int failures = 0;
  for (const struct Test *test = __start_tests; test < __stop_tests; test++) {
    bool passed = passes(test);
    fprintf(stderr, "%s: %s\n", test->name, passed ? "passed" : "FAILED");
    failures += !passed;
  }
  return failures > 0;
}
