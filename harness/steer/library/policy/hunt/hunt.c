#include "policy/hunt/hunt.h"

#include "base/node.h"
#include "base/trace.h"
#include "policy/hunt/delays.h"
#include "policy/hunt/family.h"
#include "policy/hunt/file_times.h"
#include "policy/hunt/jobs.h"
#include "policy/hunt/peers.h"
#include "policy/hunt/poll.h"
#include "policy/hunt/readings.h"
#include "policy/hunt/script.h"
#include "policy/hunt/shaken.h"
#include "policy/hunt/waiting.h"
#include "policy/turns.h"

static bool has_script, has_begun;

// ---- The start of a process or a worker ----

static void note_descent(uint32_t scope, uint32_t from) { trace("descends %x %x", scope, from); }

static void begin(void) {
  static const struct Patience patience = {.nap = 2 * MILLISECOND,
                                           .callback = 50 * MILLISECOND,
                                           .blocked = 3 * MILLISECOND,
                                           .working = 2 * MILLISECOND};
  if (on_worker() && steering) stall_at(POINT_SLOW_START, -1);
  if (has_begun || !on_main_loop()) return;
  has_begun = true;
  script_has_begun();
  enlist_loop();
  enrol_as_steered();
  take_turns_with(&patience);
  main_loop.handle = uv_default_loop();
  begin_points(claim_key());
  calm_points_can_wait = true;
  atexit(flush_trace);
  note_descent(main_loop.scope, inherited.spawn);
  // `hunting.rs` has applied this one, to every process alike.
  struct Address date = {0, POINT_DATE, 1, 0};
  if (value_at(date)) hunt_point(date, -1);
}

static const char *variable(const char *name, const char *value) {
  if (has_begun) return value;
  // Node reads this just before the program, which is all there is to go by without the script.
  if (!has_script && strcmp(name, "NODE_CHANNEL_FD") == 0) begin();
  // io_uring takes file operations away from the pool.
  return strcmp(name, "UV_USE_IO_URING") == 0 ? "0" : with_script(name, value);
}

// A Node may be built to ignore `NODE_OPTIONS`.
static int poll(struct Poll poll) {
  if (!has_begun) begin();
  return hunt_poll(poll);
}

static struct Birth making_thread(void) {
  uint32_t key = mix(mix(this_loop->scope, POINT_WORKER_PAUSE), ++this_loop->counts[THREADS_MADE]);
  note_descent(key, this_loop->scope);
  company->has_new_thread = true;
  note_start();
  return (struct Birth){.key = key};
}

static void worker_has_sent(void) {
  note_progress();
  stall_at(POINT_WORKER_PAUSE, -1);
}

static void timed_wait(bool begins) {
  note_timed_wait(begins);
  forget_readings();
}

// ---- What the script says and asks ----

static void hear(const char *note) {
  const char *scope = after("scope ", note);
  if (!on_steered_loop()) return;
  if (scope) {
    enter_scope(this_loop, strtoul(scope, NULL, 16));
    set_date_of_scope();
  }
  note_progress();
}

static int64_t point(char kind, int64_t detail) {
  if (!on_steered_loop() || kind < 'a' || kind > 'z' || has_had_enough(kind)) return -1;
  return hunt_point(next_address(kind), detail);
}

static int64_t now(void) { return run_time(); }

// ---- Descriptors and children ----

static void descriptor_made(struct Descriptor *entry) {
  if (this_loop && entry->nature != WAKE_UP && entry->nature != SIGNALS) give_address(entry);
}

static void written(int descriptor, size_t wanted, ssize_t result) {
  (void)wanted;
  if (result <= 0) return;
  // Whoever reads this may kill the process for it.
  if (known_nature(descriptor) != WAKE_UP) flush_trace();
  if (descriptor > STDERR_FILENO && known_nature(descriptor) == UNKNOWN) note_file_change();
  else note_sent(descriptor);
}

static void spawning(bool is_forked) {
  (void)is_forked;
  uint32_t key = mix(this_loop->scope, ++this_loop->counts[CHILDREN_MADE]);
  note_descent(key, this_loop->scope);
  note_start();
  struct Address start = {key, POINT_SLOW_START, 1, 0};
  bequeathed = (struct Heritage){key, hunt_point(start, next_timer())};
}

static void spawned(pid_t child) {
  bequeathed = (struct Heritage){0};
  if (child > 0 && !member_for(child)) enrol(child, OUTSIDER);
  // What an outsider does to files is not seen.
  note_file_change();
  note_progress();
}

static void executing(void) {
  enrol(getpid(), OUTSIDER);
  note_progress();
}

// Held from the start, so that it does not matter whether another child is quicker.
static void child_pipe_made(struct Descriptor *entry) { hold_descriptor(entry); }

static const struct Policy steered_node = {
    .begin = begin,
    .hear = hear,
    .point = point,
    .now = now,
    .record = write_journal,
    .variable = variable,
    .loop_time = hunt_loop_time,
    .hrtime = hunt_hrtime,
    .date = hunt_date,
    .timed_wait = timed_wait,
    .poll = poll,
    .submitting = hunt_submitting,
    .cancelled = hunt_cancelled,
    .before_work = hunt_before_work,
    .before_report = hunt_before_report,
    .reported = hunt_reported,
    .making_thread = making_thread,
    .worker_made = enlist_loop,
    .joining = stop_if_pool,
    .worker_has_sent = worker_has_sent,
    .descriptor_made = descriptor_made,
    .port_taken = note_port,
    .read = hunt_read,
    .written = written,
    .changing_file = note_file_change,
    .giving_file_time = note_given_time,
    .file_time = shown_file_time,
    .spawning = spawning,
    .child_pipe_made = child_pipe_made,
};

static const struct Policy plain_node = {
    .begin = script_has_begun,
    .record = write_journal,
    .variable = with_script,
};

static void start_late(void) {
  enrol(getpid(), STEERED);
  pause_for(inherited.delay_ms * MILLISECOND);
  enrol(getpid(), OUTSIDER);
  step_away();
}

bool join_hunt(struct Policy *policy, bool is_node) {
  if (!join_family()) return false;
  if (is_node && since_node_16) {
    *policy = manner == PLAIN ? plain_node : steered_node;
    has_script = prepare_script();
  } else if (napi_create_function && (is_node || !join_as_shaken(policy))) {
    report_unsteered(is_node ? "old" : "runtime", own_arguments());
  }
  if (!policy->environment) policy->environment = environment_for;
  if (manner == PLAIN) return true;
  open_company(manner == ON_SLOWED_CLOCK);
  policy->spawned = spawned;
  policy->executing = executing;
  if (!member_for(getpid())) enrol(getpid(), OUTSIDER);
  if (inherited.delay_ms > 0) start_late();
  return true;
}
