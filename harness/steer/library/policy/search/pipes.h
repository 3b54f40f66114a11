// A child's pipes. The kernel lists descriptors in the order in which they became ready, unless
// they were on its list already (`ep_poll_callback` and `ep_insert` in fs/eventpoll.c). So a poll
// sees what one child wrote up to some moment, in the order of writing or in the kernel's own.

#pragma once
#include <sys/epoll.h>

#include "track/descriptors.h"

// Call before a child can write to it.
void watch_writes_to(int descriptor);
// Call before each poll and each read.
void note_writes(void);
// Takes the result of a read, and gives it back.
ssize_t note_read(int descriptor, ssize_t length);
// Call with what each poll shows.
void note_listed(const struct epoll_event *events, int count);

bool has_unread(int descriptor);
// Whether something that was written to it has not been read at the other end.
bool is_unread_by_peer(int descriptor);
bool are_of_one_child(int descriptor, int other);
// Whether the second event could not have been there without the first.
bool was_written_before(const struct epoll_event *first, const struct epoll_event *second);
// Puts them last, in the order of their writes. Where the kernel has them is a matter of luck.
void sort_child_pipes(struct epoll_event *events, uint32_t count);
bool must_be_listed_before(const struct epoll_event *first, const struct epoll_event *second);
