// The two ends of a socket. Ports are as the network orders them, and 0 where there is none.

#pragma once
#include "base/libc.h"

uint16_t port_of(int descriptor, bool of_peer);
// Works too while it is connecting, and once both ends have shut down.
uint16_t port_of_last_peer(int descriptor);
// Of a Unix socket. 0 if the process cannot be seen from here, and -1 if there is none.
pid_t process_of_peer(int descriptor);
