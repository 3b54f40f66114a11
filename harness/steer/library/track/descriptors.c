#include "track/descriptors.h"

#include "base/trace.h"

static struct Descriptor table[65536];
_Atomic int highest_descriptor = -1;

static bool has_place(int descriptor) { return (size_t)descriptor < LENGTH(table); }

struct Descriptor *as_known(int descriptor) {
  static THREAD_LOCAL struct Descriptor nowhere;
  if (has_place(descriptor)) return &table[descriptor];
  if (descriptor >= 0) report_full_table();
  nowhere = (struct Descriptor){0};
  return &nowhere;
}

int number_of(const struct Descriptor *entry) {
  return entry >= table && entry < table + LENGTH(table) ? entry - table : -1;
}

struct Descriptor *note_created(int descriptor, enum Nature nature) {
  struct Descriptor *entry = as_known(descriptor);
  *entry = (struct Descriptor){.nature = nature, .inode = inode_of(descriptor), .loop = this_loop};
  if (has_place(descriptor) && descriptor > highest_descriptor) highest_descriptor = descriptor;
  return entry;
}

void note_closed(int descriptor) {
  if (this_loop && this_loop->epoll == descriptor) this_loop->handle = NULL;
  if (known_nature(descriptor) != UNKNOWN) *as_known(descriptor) = (struct Descriptor){0};
}

struct Descriptor *describe(int descriptor) {
  struct Descriptor *entry = as_known(descriptor);
  uint64_t inode = inode_of(descriptor);
  if (entry->nature == UNKNOWN || entry->inode != inode)
    *entry = (struct Descriptor){.nature = FOREIGN, .inode = inode};
  return entry;
}
