#include "base/run.h"

bool is_watching;
_Atomic bool steering;
char run_folder[PATH_MAX - 64];

const char *in_run_folder(char path[PATH_MAX], const char *name, uint64_t number) {
  append_number(stpcpy(stpcpy(stpcpy(stpcpy(path, run_folder), "/"), name), "."), number);
  return path;
}
