// For `hunt`. The clock is real, and a schedule is a list of delays.

#pragma once
#include "policy/policy.h"

extern const struct Policy hunt_policy;
