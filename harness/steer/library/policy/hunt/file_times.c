#include "policy/hunt/file_times.h"

#include "policy/hunt/company.h"

void note_file_change(void) { company->files_changed = true; }

bool stamps_are_settled(void) {
  if (atomic_exchange(&company->files_changed, false))
    company->last_change = read_clock(CLOCK_REALTIME);
  return read_clock(CLOCK_REALTIME_COARSE) > company->last_change;
}

void note_jump(int64_t skipped) {
  // Where the tick is shared, stamps that have been made keep their meaning, and the next seem old.
  int64_t date =
      stamps_are_settled() ? read_clock(CLOCK_REALTIME_COARSE) : company->last_change + 1;
  uint32_t count = company->jump_count;
  bool is_new =
      count == 0 || (company->jumps[count - 1].date < date && count < LENGTH(company->jumps));
  if (is_new) company->jumps[count++].date = date;
  company->jumps[count - 1].skipped = skipped;
  company->jump_count = count;
}

static _Atomic int64_t *place_of(int64_t time) {
  return &company->given_times[(uint64_t)time % LENGTH(company->given_times)];
}

void note_given_time(int64_t time) { *place_of(time) = time; }

int64_t shown_file_time(int64_t stamp) {
  uint32_t low = 0, high = company->jump_count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (company->jumps[middle].date <= stamp) low = middle + 1;
    else high = middle;
  }
  int64_t age = read_clock(CLOCK_REALTIME) - stamp;
  if (*place_of(stamp) == stamp || age < 0) return stamp;
  return stamp + (low > 0 ? company->jumps[low - 1].skipped : 0) - lag_at(real_time() - age);
}
