#include "policy/hunt/company.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>

#include "base/procfs.h"
#include "base/run.h"

struct Company *company;
static struct Member nobody;
struct Member *this_member = &nobody;

void open_company(bool is_slowed) {
  static struct Company alone;
  char path[PATH_MAX];
  int file = REAL(open)(in_run_folder(path, "company", 0), O_RDWR | O_CLOEXEC);
  bool has_room = file >= 0 && (lseek(file, 0, SEEK_END) >= (off_t)sizeof alone ||
                                REAL(ftruncate)(file, sizeof alone) == 0);
  company =
      has_room ? mmap(NULL, sizeof alone, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  if (file >= 0) close(file);
  if (company == MAP_FAILED) (company = &alone)->cannot_skip = true;
  if (is_slowed) atomic_compare_exchange_strong(&company->slowed_since, &(int64_t){0}, real_time());
  // Those of the program that this process was before.
  for (uint32_t i = 0; i < company->waiter_count; i++)
    if (company->waiters[i].process == getpid()) company->waiters[i].process = 0;
}

// Finds a place in a table whose entries begin with their process, if need be that of one which is
// gone. `used` says how many have ever been.
static void *claim(void *table, size_t size, size_t places, _Atomic uint32_t *used, pid_t process) {
  for (uint32_t attempt = 0; attempt < 2 * places; attempt++) {
    uint32_t place = attempt % places;
    _Atomic pid_t *owner = (void *)((char *)table + place * size);
    pid_t last = *owner;
    bool is_free = !last || (attempt >= places && kill(last, 0) != 0 && errno == ESRCH);
    if (!is_free || !atomic_compare_exchange_strong(owner, &last, process)) continue;
    for (uint32_t count = *used; count <= place; count = *used)
      atomic_compare_exchange_weak(used, &count, place + 1);
    return (void *)owner;
  }
  company->cannot_skip = true;
  return NULL;
}

#define CLAIM(table, used, process) claim(table, sizeof *table, LENGTH(table), &used, process)

struct Member *member_for(pid_t process) {
  for (uint32_t i = 0; i < company->member_count; i++)
    if (company->members[i].process == process) return &company->members[i];
  return NULL;
}

void enrol(pid_t process, enum Role role) {
  struct Member *member =
      member_for(process) ?: CLAIM(company->members, company->member_count, process);
  if (!member) return;
  member->since = real_time();
  member->jobs = member->resting_jobs = member->pool_size = 0;
  member->role = role;
}

void enrol_as_steered(void) {
  enrol(getpid(), STEERED);
  this_member = member_for(getpid()) ?: &nobody;
  for (pid_t ancestor = getppid(); ancestor > 1; ancestor = parent_of(ancestor)) {
    struct Member *member = member_for(ancestor);
    if (member && member->role != OUTSIDER) break;
    if (member) member->role = LAUNCHER;
  }
}

struct Waiter *new_waiter(void) {
  struct Waiter *waiter = CLAIM(company->waiters, company->waiter_count, getpid());
  if (!waiter) return NULL;
  waiter->thread = thread_id();
  waiter->state = BUSY;
  return waiter;
}
