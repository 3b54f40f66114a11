// Makes Node follow an `s1` schedule, which the model chose. It decides two things, and nothing
// else: when the main loop's clock moves, and when a job reports.

#pragma once
#include "policy/policy.h"

extern const struct Policy play_policy;
