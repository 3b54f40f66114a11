#include "policy/policy.h"

struct Policy policy;
