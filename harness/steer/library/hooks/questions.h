// How the script speaks to the library in Deno, which lets it load no addon: it writes a question,
// which is never sent, and finds the answer in its place (`preload/shaken/for-deno.cjs`).

#pragma once
#include "base/libc.h"

// Gives false if these bytes are the program's own.
bool answer_question(void *bytes, size_t length);
