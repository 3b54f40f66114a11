// For the Node engine. The main loop's clock is virtual and every race is a numbered choice, so a
// schedule fixes the whole run.

#pragma once
#include "policy/policy.h"

extern const struct Policy search_policy;
