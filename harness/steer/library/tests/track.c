#include "policy/points.h"
#include "tests/check.h"
#include "track/children.h"

static void queue(uint32_t serial, bool is_slow) {
  queue_job(&(struct Job){.loop = &main_loop, .serial = serial, .is_slow = is_slow});
}

static uint32_t take(void) {
  struct Job job;
  return take_job(&job) ? job.serial : 0;
}

TEST(lookups_share_one_place_and_fill_half_of_the_pool) {
  set_pool_size(4);
  for (uint32_t serial = 1; serial <= 6; serial++) queue(serial, serial <= 3);
  CHECK(take() == 1 && take() == 4 && take() == 5 && take() == 6);
  CHECK(!take_is_due() && take() == 2);
  queue(7, false);
  CHECK(take() == 7);
  note_lookup_left();
  CHECK(take() == 3 && take() == 0);
}

TEST(a_full_table_is_reported) {
  begin_points(0);
  CHECK(known_nature(-1) == UNKNOWN && !trace_has("full-table"));
  for (pid_t child = 1; child < 5000; child++) note_child(child);
  CHECK(trace_has("uncontrolled full-table 0\n"));
}
