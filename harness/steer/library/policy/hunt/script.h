// Makes a Node load the hunt's script, without a variable that the program could see or replace,
// and keeps the script's journal.

#pragma once
#include "base/libc.h"

// This process's own, as a list that ends with NULL.
char **own_arguments(void);
// Gives false for a Node that could not load it, as under `--permission`.
bool prepare_script(void);
// What Node finds in a variable, until the script has begun.
const char *with_script(const char *name, const char *value);
void script_has_begun(void);
// Adds a line to the journal of this thread, which JavaScript knows by this number.
void write_journal(uint32_t thread, const char *line);
