#include "base/linux.h"

#if defined(__linux__) && !defined(OCTAB_POSIX_ONLY)
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// The first or second number in a cgroup's file.  NONE for "max", for -1 and for no file.
static uint64_t read_limit(const char *folder, const char *name, bool second) {
  char path[2 * PATH_MAX], line[64];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "re");
  if (!file) return NONE;
  const char *word = fgets(line, sizeof line, file);
  fclose(file);
  if (word && second) word = strchr(word, ' ');
  long long number = word ? strtoll(word, NULL, 10) : 0;
  return number > 0 ? (uint64_t)number : NONE;
}

static void obey_cgroup(const char *folder, uint64_t *cores, uint64_t *memory) {
  static const char *const caps[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
  for (size_t i = 0; i < sizeof caps / sizeof *caps; i++) {
    uint64_t cap = read_limit(folder, caps[i], false);
    *memory = MIN(*memory, cap);
  }
  for (int v2 = 0; v2 < 2; v2++) {
    uint64_t quota = read_limit(folder, v2 ? "cpu.max" : "cpu.cfs_quota_us", false);
    uint64_t period = read_limit(folder, v2 ? "cpu.max" : "cpu.cfs_period_us", v2);
    if (quota != NONE && period != NONE) *cores = MIN(*cores, (quota + period - 1) / period);
  }
}

// A line of /proc/self/cgroup is "ID:CONTROLLERS:PATH", with no controllers in version 2.  The
// limits of every cgroup above hold too, and a container may show only the topmost.
void obey_cgroups(const char *root, uint64_t *cores, uint64_t *memory) {
  char line[PATH_MAX], folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
  FILE *file = fopen(folder, "re");
  while (file && fgets(line, sizeof line, file)) {
    char *unread = line;
    strsep(&unread, ":");
    const char *controllers = strsep(&unread, ":");
    for (char *path = strsep(&unread, "\n"), *cut = path; cut;) {
      snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
      obey_cgroup(folder, cores, memory);
      if ((cut = strrchr(path, '/'))) *cut = '\0';
    }
  }
  if (file) fclose(file);
}

void set_thread_memory(size_t stack) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return;
  if (pthread_attr_setstacksize(&attributes, stack) == 0) pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

char *running_program(void) { return realpath("/proc/self/exe", NULL); }

void prefer_huge_pages(void *memory, size_t size) {
  size_t before = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)memory - before, before + size, MADV_HUGEPAGE);
}

void handle_power_failure(const struct sigaction *action) { sigaction(SIGPWR, action, NULL); }

#else
void obey_cgroups(const char *root, uint64_t *cores, uint64_t *memory) {
  (void)root, (void)cores, (void)memory;
}
void set_thread_memory(size_t stack) { (void)stack; }
char *running_program(void) { return NULL; }
void prefer_huge_pages(void *memory, size_t size) { (void)memory, (void)size; }
void handle_power_failure(const struct sigaction *action) { (void)action; }
#endif
