// Messages between the main thread and its workers.
//
// A poll that is woken goes through its ports in the order of their making, and takes messages from
// each until it finds none (`MessagePort::OnMessage` in node_messaging.cc). So a message can also
// come in time while the listeners of an earlier one run. The script says when one is posted or
// delivered, and a port is known by the mutex that is locked for both.

#pragma once
#include "policy/search/cast.h"

// Gives false for a note of the script's that is not about ports.
bool hear_of_ports(const char *note);
// Whether the latest message was the one that a worker is to start with.
bool is_worker_announced(void);
void note_inbox_of(const struct Actor *worker);
void note_script_delivered(void);

void ports_see_lock(const void *mutex);
void ports_see_unlock(const void *mutex);
// A poll has shown so many events, which libuv keeps at this place on its stack.
void ports_see_poll(const void *events, int count);
// Whether a wake-up of this loop can lead to no callback.
bool is_without_mail(void);
