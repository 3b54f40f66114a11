// Each test runs in a process and a folder of its own, and stands in for the hooks.

#pragma once
#include "base/time.h"
#include "base/trace.h"
#include "policy/policy.h"

struct Test {
  const char *name;
  void (*body)(void);
};

#define TEST(name)                                                                        \
  static void name(void);                                                                 \
  static struct Test test_##name __attribute__((used, section("tests"))) = {#name, name}; \
  static void name(void)

#define CHECK(claim) ((claim) ? (void)0 : fail(__FILE__, __LINE__, #claim))

void fail(const char *file, int line, const char *claim);
// Writes a file of the run's folder.
void write_file(const char *name, const char *text);
bool trace_has(const char *text);
// Asks the policy's poll, with the main loop's epoll.
int poll_for(int timeout, struct epoll_event events[8]);
// Makes a pair of sockets whose first end the main loop listens to.
void make_pair(int pair[2], enum Nature nature);
