#include "base/programs.h"

#include <fcntl.h>
#include <limits.h>
#include <link.h>

__attribute__((visibility("hidden"))) extern const ElfW(Ehdr) __ehdr_start;

#ifdef __GLIBC__
static const bool is_glibc = true;
#else
static const bool is_glibc = false;
#endif

static bool read_at(int file, uint64_t offset, void *bytes, size_t length) {
  return pread(file, bytes, length, offset) == (ssize_t)length;
}

static bool has_at(int file, uint64_t offset, const char *part) {
  char text[128] = "";
  return pread(file, text, sizeof text - 1, offset) > 0 && strstr(text, part);
}

// A sanitizer's runtime is the first library that the program needs.
static bool is_sanitized(int file, const ElfW(Phdr) * segments, size_t count, uint64_t dynamic) {
  ElfW(Dyn) entries[64] = {0};
  if (pread(file, entries, sizeof entries, dynamic) <= 0) return false;
  uint64_t names = 0, first = 0;
  for (ElfW(Dyn) *entry = entries; entry < entries + LENGTH(entries) && entry->d_tag; entry++) {
    if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
    if (entry->d_tag == DT_NEEDED && !first) first = entry->d_un.d_val;
  }
  for (const ElfW(Phdr) *segment = segments; segment < segments + count; segment++) {
    if (segment->p_type != PT_LOAD || names - segment->p_vaddr >= segment->p_filesz) continue;
    uint64_t name = names - segment->p_vaddr + segment->p_offset + first;
    return has_at(file, name, "san.so") || has_at(file, name, "libclang_rt.");
  }
  return false;
}

static enum Linkage inspect(int file) {
  ElfW(Ehdr) header;
  ElfW(Phdr) segments[32];
  if (!read_at(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
    return LIKE_OURS;
  if (header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] ||
      header.e_machine != __ehdr_start.e_machine)
    return FOREIGN_C;
  size_t count = header.e_phnum < LENGTH(segments) ? header.e_phnum : LENGTH(segments);
  if (!read_at(file, header.e_phoff, segments, count * sizeof *segments)) return LIKE_OURS;
  uint64_t loader = 0, dynamic = 0;
  for (size_t i = 0; i < count; i++) {
    if (segments[i].p_type == PT_INTERP) loader = segments[i].p_offset;
    if (segments[i].p_type == PT_DYNAMIC) dynamic = segments[i].p_offset;
  }
  if (!loader) return STATIC;
  if (has_at(file, loader, "musl") == is_glibc) return FOREIGN_C;
  return is_sanitized(file, segments, count, dynamic) ? SANITIZED : LIKE_OURS;
}

static const char *find_on_path(const char *name, char path[PATH_MAX]) {
  const char *folders = REAL(getenv)("PATH");
  for (folders = folders ? folders : "/bin:/usr/bin"; *folders; folders += *folders == ':') {
    size_t length = strcspn(folders, ":");
    if (length + strlen(name) + 2 > PATH_MAX) break;
    strcpy(stpcpy(mempcpy(path, folders, length), length ? "/" : ""), name);
    if (REAL(access)(path, X_OK) == 0) return path;
    folders += length;
  }
  return "";
}

const char *program_path(const char *name, bool searches_path, char path[PATH_MAX]) {
  return searches_path && !strchr(name, '/') ? find_on_path(name, path) : name;
}

enum Linkage linkage_of(const char *name, bool searches_path) {
  char path[PATH_MAX];
  int file = REAL(open)(program_path(name, searches_path, path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return LIKE_OURS;
  enum Linkage linkage = inspect(file);
  close(file);
  return linkage;
}
