// Who is at the other end of a loop's sockets, and whether bytes may be on their way.

#pragma once
#include "policy/hunt/company.h"
#include "track/descriptors.h"

void note_port(int descriptor);
void note_sent(int descriptor);
void note_received(int descriptor);
// Fills in what this loop's sockets are waiting for.
void describe_peers(struct Wait *wait);
