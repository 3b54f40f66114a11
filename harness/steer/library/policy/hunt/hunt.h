// For `hunt`. Time is real, though idle time may be skipped, and a schedule is a list of delays.

#pragma once
#include "policy/policy.h"

// Gives false if this process is not part of a hunt. Else it is followed into its children; if it
// is a Node it loads the hunt's script; and unless the run is plain, that Node is steered.
bool join_hunt(struct Policy *policy, bool is_node);
