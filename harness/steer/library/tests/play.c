#include "policy/play/play.h"

#include "policy/play/steps.h"
#include "tests/check.h"

TEST(loop_time_moves_only_where_the_schedule_says) {
  policy = play_policy;
  CHECK(policy.follow((uint32_t[]){TIMER_CALL, 2, 3600000}, 3));
  int64_t first = policy.loop_time(), date = policy.date();
  CHECK(policy.loop_time() == first + 3600 * SECOND);
  sleep_for(2 * MILLISECOND);
  CHECK(policy.loop_time() == first + 3600 * SECOND);
  CHECK(policy.date() > date + 3500 * SECOND);
}

TEST(a_schedule_that_names_a_missing_job_lets_go) {
  policy = play_policy;
  struct epoll_event events[8];
  CHECK(policy.follow((uint32_t[]){POLL, 2, 1}, 3));
  CHECK(poll_for(-1, events) == 0 && steering);
  CHECK(poll_for(-1, events) == 0 && !steering);
}

TEST(a_job_that_passes_a_full_pool_is_foreseen) {
  load_steps((struct Step[]){{POLL, 1, 1}, {POLL, 1, 6}, {POLL, 2, 2}}, 3);
  CHECK(some_job_passes(1, 4) && !some_job_passes(1, 5) && !some_job_passes(6, 4));
}
