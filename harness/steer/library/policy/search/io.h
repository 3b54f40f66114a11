// Reads and writes. A read of a TCP connection inside this process may stop where one of the peer's
// writes ended, as if the later ones were still on their way.

#pragma once
#include <sys/socket.h>

#include "track/descriptors.h"

// Whether the latest poll was one of `spawnSync`.
extern THREAD_LOCAL bool is_in_private_loop;

bool has_made_descriptors(void);
bool has_outside_peer(int descriptor);

void search_descriptor_made(struct Descriptor *entry);
void search_port_taken(int descriptor);
ssize_t search_read(int descriptor, void *bytes, size_t room);
ssize_t search_receive(int descriptor, struct msghdr *message, int flags);
void search_writing(int descriptor);
void search_written(int descriptor, size_t wanted, ssize_t result);
void search_shutting(int descriptor);
void search_closing(int descriptor);
void search_changing_file(void);
