#include "policy/search/search.h"

#include "policy/search/choices.h"
#include "tests/check.h"

static void begin(const char *schedule) {
  write_file("schedule", schedule);
  policy = search_policy;
  policy.begin();
}

TEST(a_choice_takes_the_scheduled_option_if_there_is_one) {
  begin("0 99 1 0 2\n0 99 3 0 7\n");
  CHECK(choose(POINT_CHOICE, 1) == 0 && choose(POINT_CHOICE, 3) == 2);
  CHECK(choose(POINT_CHOICE, 3) == 0 && !trace_has("astray"));
  CHECK(choose(POINT_CHOICE, 3) == 0 && trace_has("astray"));
}

TEST(time_stands_still_until_the_loop_waits) {
  struct epoll_event events[8];
  begin("");
  int64_t began = policy.loop_time();
  sleep_for(3 * MILLISECOND);
  CHECK(policy.loop_time() == began && poll_for(5, events) == 0);
  CHECK(policy.loop_time() == began + 5 * MILLISECOND);
}

TEST(the_schedule_orders_sockets_that_are_both_ready) {
  int first[2], second[2];
  struct epoll_event events[8];
  begin("0 99 1 0 1\n");
  make_pair(first, TCP);
  make_pair(second, TCP);
  CHECK(write(first[1], "a", 1) == 1 && write(second[1], "b", 1) == 1);
  CHECK(poll_for(-1, events) == 2 && events[0].data.fd == second[0]);
}
