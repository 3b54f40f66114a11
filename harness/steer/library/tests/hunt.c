#include "policy/hunt/hunt.h"

#include <stdio.h>

#include "policy/hunt/family.h"
#include "policy/hunt/file_times.h"
#include "policy/hunt/skipping.h"
#include "policy/hunt/waiting.h"
#include "tests/check.h"

#define HOUR (3600 * SECOND)

// In scope 1, which has the points of `schedule`.
static void begin(char manner, const char *schedule) {
  char variable[PATH_MAX];
  write_file("schedule", schedule);
  write_file("company.0", "");
  snprintf(variable, sizeof variable, "%c 0 0 0 %s", manner, run_folder);
  setenv("LOOP_LITMUS_HUNT", variable, true);
  CHECK(join_hunt(&policy, true) && !getenv("LOOP_LITMUS_HUNT"));
  policy.begin();
  policy.hear("scope 1");
}

TEST(a_delay_takes_no_real_time) {
  begin(ON_SKIPPING_CLOCK, "1 100 2 0 3600000\n");
  int64_t first = policy.date();
  CHECK(policy.date() >= first + HOUR && policy.loop_time() > real_time() + HOUR / 2);
}

TEST(work_takes_less_time_on_the_slowed_clock) {
  begin(ON_SLOWED_CLOCK, "");
  int64_t real = real_time(), slowed = run_time();
  sleep_for(8 * MILLISECOND);
  int64_t seems = run_time() - slowed;
  CHECK(seems >= MILLISECOND && seems <= (real_time() - real) / SLOWDOWN + 1);
  make_up_lag(real);
  CHECK(run_time() - slowed >= 8 * MILLISECOND);
}

// What the clock does while this thread waits for a timer or a delay.
static enum Outlook outlook(bool is_delay) {
  int64_t due = run_time() + 60 * SECOND;
  struct Waiter *self = &company->waiters[0];
  self->wait = (struct Wait){.timer = is_delay ? NEVER : due, .delay = is_delay ? due : NEVER};
  self->wait.descriptor = -1;
  self->state = WAITING;
  return try_to_skip(self, -1, true);
}

TEST(the_clock_waits_for_jobs_and_outsiders) {
  begin(ON_SKIPPING_CLOCK, "");
  this_member->pool_size = this_member->jobs = 1;
  CHECK(outlook(true) == SOMEONE_BUSY);
  this_member->resting_jobs = 1;
  CHECK(outlook(true) == SKIPPED);

  pid_t child = fork();
  if (child == 0) _exit(sleep(100));
  policy.spawned(child);
  CHECK(outlook(true) == NOT_YET && outlook(false) == NOT_YET);
  member_for(child)->since -= HOUR;
  enum Outlook for_timer;
  while ((for_timer = outlook(false)) == NOT_YET) sleep_for(MILLISECOND);
  CHECK(for_timer == TIED && outlook(true) == SKIPPED);
  kill(child, SIGKILL);
  while (outlook(false) != SKIPPED) sleep_for(MILLISECOND);
}

TEST(a_stamp_is_shown_as_the_clock_read_when_it_was_made) {
  begin(ON_SKIPPING_CLOCK, "");
  int64_t before = read_clock(CLOCK_REALTIME);
  note_file_change();
  note_jump(HOUR);
  int64_t after = read_clock(CLOCK_REALTIME);
  CHECK(shown_file_time(before) == before && shown_file_time(after) == after + HOUR);
  note_given_time(after);
  CHECK(shown_file_time(after) == after);
}

TEST(a_childs_later_write_waits_for_its_earlier_one) {
  int out[2], error[2], other[2];
  struct epoll_event events[8];
  begin(ON_SKIPPING_CLOCK, "1 102 1 1 3600000\n");
  make_pair(out, CHILD_PIPE);
  make_pair(error, CHILD_PIPE);
  make_pair(other, CHILD_PIPE);
  as_known(other[0])->child = 1;
  CHECK(write(out[1], "a", 1) == 1 && write(error[1], "b", 1) == 1 && write(other[1], "c", 1) == 1);
  CHECK(poll_for(0, events) == 1 && events[0].data.fd == other[0]);
  close(other[0]);
  CHECK(poll_for(-1, events) == 2 && events[0].data.fd == out[0]);
}

TEST(a_read_is_split_unless_the_rest_would_be_lost) {
  int pair[2];
  char bytes[8];
  begin(ON_REAL_CLOCK, "1 118 1 1 2\n1 118 1 2 1\n");
  make_pair(pair, TCP);
  CHECK(write(pair[1], "hello", 5) == 5 && policy.read(pair[0], bytes, sizeof bytes) == 2);
  as_known(pair[0])->shows_hang_up = true;
  CHECK(policy.read(pair[0], bytes, sizeof bytes) == 3);
}

TEST(a_job_that_may_have_been_cancelled_is_reported) {
  begin(ON_REAL_CLOCK, "");
  policy.cancelled();
  CHECK(!pool_is_released);
  queue_job(&(struct Job){.loop = &main_loop});
  policy.cancelled();
  CHECK(pool_is_released && trace_has("uncontrolled cancelled-job"));
}

TEST(a_child_is_given_the_library_after_its_own_preloads) {
  begin(ON_REAL_CLOCK, "");
  char *room[5], *own[] = {"LD_PRELOAD=own.so", "A=1", NULL};
  struct Launch launch = {.file = "/proc/self/exe", .variables = own, .room = room};
  char *const *given = policy.environment(&launch);
  CHECK(strcmp(given[0], "A=1") == 0 && after("LOOP_LITMUS_HUNT=r 0 0 0 /", given[2]) && !given[3]);
  CHECK(strcmp(after("LD_PRELOAD=own.so:", given[1]), library_path) == 0);
  // Once it is gone, anyone might put another in its place.
  strcpy(library_path, "/proc/self/exe/gone");
  CHECK(policy.environment(&launch) == own);
}
