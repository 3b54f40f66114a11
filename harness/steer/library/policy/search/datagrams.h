// Datagrams between sockets of this process. They keep their order, and any may be late.

#pragma once
#include <sys/socket.h>

void note_datagram_port(int descriptor);
ssize_t receive_datagram(int descriptor, struct msghdr *message, int flags);
