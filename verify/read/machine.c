// What this process may use of the machine.
#include "read/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/threads.h"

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

static void obey_cgroup(const char *folder, Machine *machine) {
  static const char *const caps[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
  for (size_t i = 0; i < sizeof caps / sizeof *caps; i++) {
    uint64_t cap = read_limit(folder, caps[i], false);
    machine->memory = MIN(machine->memory, cap);
  }
  for (int v2 = 0; v2 < 2; v2++) {
    uint64_t quota = read_limit(folder, v2 ? "cpu.max" : "cpu.cfs_quota_us", false);
    uint64_t period = read_limit(folder, v2 ? "cpu.max" : "cpu.cfs_period_us", v2);
    if (quota != NONE && period != NONE)
      machine->cores = MIN(machine->cores, (quota + period - 1) / period);
  }
}

// A line of /proc/self/cgroup is "ID:CONTROLLERS:PATH", with no controllers in version 2.  The
// limits of every cgroup above hold too, and a container may show only the topmost.
static void obey_cgroups(const char *root, Machine *machine) {
  char line[PATH_MAX], folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
  FILE *file = fopen(folder, "re");
  while (file && fgets(line, sizeof line, file)) {
    char *rest = line;
    strsep(&rest, ":");
    const char *controllers = strsep(&rest, ":");
    for (char *path = strsep(&rest, "\n"), *cut = path; cut;) {
      snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
      obey_cgroup(folder, machine);
      if ((cut = strrchr(path, '/'))) *cut = '\0';
    }
  }
  if (file) fclose(file);
}

Machine usable_machine(const char *root) {
  Machine machine = {(uint64_t)sysconf(_SC_NPROCESSORS_ONLN),
                     (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE), NONE};
  cpu_set_t allowed[MAX_THREADS / CPU_SETSIZE];
  if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
    machine.cores = (uint64_t)CPU_COUNT_S(sizeof allowed, allowed);
  const char *asked = getenv("OMP_NUM_THREADS");  // as the engine's threads follow it
  long threads = asked ? strtol(asked, NULL, 10) : 0;
  if (threads > 0) machine.cores = (uint64_t)MIN(threads, MAX_THREADS);
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0) machine.addresses = MIN(machine.addresses, limit.rlim_cur);
  if (getrlimit(RLIMIT_DATA, &limit) == 0)
    machine.addresses = MIN(machine.addresses, limit.rlim_cur);
  obey_cgroups(root, &machine);
  return machine;
}
