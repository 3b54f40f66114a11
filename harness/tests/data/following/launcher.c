// Starts `node FILE` with an empty environment, in the way that its first argument names.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
  char *none[] = {NULL}, command[4096];
  int status = 1;
  pid_t child;
  if (count != 4) return 2;
  snprintf(command, sizeof command, "'%s' '%s'", words[2], words[3]);
  if (strcmp(words[1], "system") == 0) return system(command) != 0;
  if (strcmp(words[1], "execle") == 0) return execle(words[2], words[2], words[3], NULL, none);
  if (posix_spawn(&child, words[2], NULL, NULL, words + 2, none) == 0) waitpid(child, &status, 0);
  return status != 0;
}
