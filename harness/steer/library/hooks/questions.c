#include "hooks/questions.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/time.h"
#include "hooks/scripts.h"
#include "policy/policy.h"

static const char opening[] = "\0loop-litmus ";

// Its length, or -1 if it is not there; and then as much of it as fits.
static void read_setting(const char *name, char *answer, size_t room) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", run_folder, name);
  int file = strchr(name, '/') ? -1 : REAL(open)(path, O_RDONLY | O_CLOEXEC);
  int head = sprintf(answer, "%" PRId64 " ", (int64_t)lseek(file, 0, SEEK_END));
  ssize_t length = pread(file, answer + head, room - head - 1, 0);
  answer[head + (length < 0 ? 0 : length)] = '\0';
  close(file);
}

bool answer_question(void *bytes, size_t length) {
  enum { SHORTEST = 256 };
  char *text = bytes, kind;
  if (!policy.record || length < SHORTEST || memcmp(text, opening, sizeof opening - 1) != 0 ||
      text[length - 1] != '\0')
    return false;
  const char *question = text + sizeof opening - 1, *rest;
  int64_t detail, answer = 0;
  if ((rest = after("read ", question))) return read_setting(rest, text, length), true;
  if ((rest = after("tell ", question))) hear_script(rest);
  else if ((rest = after("record ", question))) policy.record(0, rest);
  else if (sscanf(question, "point %c %" SCNd64, &kind, &detail) == 2)
    answer = ASK(point, -1, kind, detail);
  else if (strcmp(question, "steered") == 0) answer = policy.point != NULL;
  else answer = real_time() / 1000;
  sprintf(text, "%" PRId64, answer);
  return true;
}
