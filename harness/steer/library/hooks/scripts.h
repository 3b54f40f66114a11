#pragma once

// A word from a preloaded script, by whichever way it came.
void hear_script(const char *note);
