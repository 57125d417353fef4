#include "base/linux.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined __linux__ && !defined OCTAB_POSIX_ONLY

#include <malloc.h>
#include <omp.h>
#include <sched.h>
#include <sys/prctl.h>

enum { LINE_SIZE = 1024 };

/* Finds the first line of a file that holds `marker`, and copies the rest of that line. */
static bool read_after(const char *path, const char *marker, char rest[LINE_SIZE]) {
  FILE *file = fopen(path, "re");
  if (!file) return false;
  char line[LINE_SIZE];
  const char *found = NULL;
  while (!found && fgets(line, sizeof line, file)) found = strstr(line, marker);
  (void)fclose(file);
  if (!found) return false;
  found += strlen(marker);
  found += strspn(found, " \t:");
  (void)snprintf(rest, LINE_SIZE, "%.*s", (int)strcspn(found, "\n"), found);
  return true;
}

/* The number that follows `marker` in a cgroup's file; infinite for "max", -1 or no file. */
static double group_number(const char *group, const char *name, const char *marker) {
  char path[PATH_MAX];
  char text[LINE_SIZE];
  (void)snprintf(path, sizeof path, "%s/%s", group, name);
  double number = read_after(path, marker, text) ? strtod(text, NULL) : 0;
  return number > 0 ? number : INFINITY;
}

/* These two read the files of both versions of cgroups.  With no limit a quotient is inf / inf,
 * which is NaN, and fmin() ignores that. */
static double group_cpus(const char *group) {
  return fmin(
      group_number(group, "cpu.max", "") / group_number(group, "cpu.max", " "),
      group_number(group, "cpu.cfs_quota_us", "") / group_number(group, "cpu.cfs_period_us", ""));
}

static double group_memory(const char *group) {
  return fmin(fmin(group_number(group, "memory.max", ""), group_number(group, "memory.high", "")),
              group_number(group, "memory.limit_in_bytes", ""));
}

/* A limit may be set on any group above ours, as Slurm sets it on the job and not the task. */
static double tightest(const char *controller, double (*limit_of)(const char *), double limit) {
  char marker[64];
  char own[LINE_SIZE];
  char group[2 * LINE_SIZE];
  (void)snprintf(marker, sizeof marker, "%s:/", controller);
  bool version_1 = read_after("/proc/self/cgroup", marker, own);
  if (!version_1 && !read_after("/proc/self/cgroup", "0::/", own)) return limit;
  (void)snprintf(group, sizeof group, "/sys/fs/cgroup/%s/%s", version_1 ? controller : "", own);
  for (; strlen(group) >= strlen("/sys/fs/cgroup"); *strrchr(group, '/') = '\0')
    limit = fmin(limit, limit_of(group));
  return limit;
}

double cgroup_cpus(double cpus) {
  return tightest("cpu,cpuacct", group_cpus, tightest("cpu", group_cpus, cpus));
}

double cgroup_memory(double bytes) { return tightest("memory", group_memory, bytes); }

static uint64_t status_bytes(pid_t process, const char *field) {
  char path[64];
  char kibibytes[LINE_SIZE];
  (void)snprintf(path, sizeof path, "/proc/%d/status", process);
  return read_after(path, field, kibibytes) ? strtoull(kibibytes, NULL, 10) << 10 : 0;
}

uint64_t process_resident(pid_t process) { return status_bytes(process, "VmRSS"); }
uint64_t process_peak_resident(pid_t process) { return status_bytes(process, "VmHWM"); }

void process_forget_peak(void) {
  FILE *file = fopen("/proc/self/clear_refs", "we");
  if (!file) return;
  (void)fputs("5", file);
  (void)fclose(file);
}

/* Under OMP_PROC_BIND or OMP_PLACES this thread is tied to one place, and a child would inherit
 * that. The set is empty if there are no places. */
static cpu_set_t all_places(void) {
  cpu_set_t all;
  CPU_ZERO(&all);
  for (int place = 0; place < omp_get_num_places(); place++) {
    int cpus[CPU_SETSIZE], count = omp_get_place_num_procs(place);
    if (count <= CPU_SETSIZE) omp_get_place_proc_ids(place, cpus);
    for (int i = 0; count <= CPU_SETSIZE && i < count; i++) CPU_SET((size_t)cpus[i], &all);
  }
  return all;
}

/* posix_spawn() cannot tie a child's life to its parent's, and fork() may be refused to a process
 * that holds most of the memory. */
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
pid_t process_start(char *const *words, int output) {
  pid_t parent = getpid();
  cpu_set_t places = all_places();
  bool tied = CPU_COUNT(&places);
  pid_t child = vfork();
  if (child) return child;
  if (tied) (void)sched_setaffinity(0, sizeof places, &places);
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
      dup2(output, STDOUT_FILENO) >= 0)
    execv(words[0], words);
  _exit(127);
}
// NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)

bool process_file(const char *called, char path[PATH_MAX]) {
  (void)called;
  ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
  if (length > 0) path[length] = '\0';
  return length > 0;
}

void cpu_model(char *model, size_t size) {
  char name[LINE_SIZE];
  if (read_after("/proc/cpuinfo", "model name", name)) (void)snprintf(model, size, "%s", name);
}

int power_signal(void) { return SIGPWR; }

void pages_prefer_huge(void *pages, size_t size) { (void)madvise(pages, size, MADV_HUGEPAGE); }
void pages_release(void *pages, size_t size) { (void)madvise(pages, size, MADV_DONTNEED); }

void heap_trim(void) {
#ifdef __GLIBC__
  (void)malloc_trim(0);
#endif
}

#else

#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>

extern char **environ;

double cgroup_cpus(double cpus) { return cpus; }
double cgroup_memory(double bytes) { return bytes; }

uint64_t process_resident(pid_t process) {
  (void)process;
  return 0;
}

uint64_t process_peak_resident(pid_t process) {
  (void)process;
  struct rusage self = {0}, children = {0};
  (void)getrusage(RUSAGE_SELF, &self);
  (void)getrusage(RUSAGE_CHILDREN, &children);
  long peak = self.ru_maxrss > children.ru_maxrss ? self.ru_maxrss : children.ru_maxrss;
#ifdef __APPLE__
  return (uint64_t)peak; /* macOS counts bytes, where others count KiB */
#else
  return (uint64_t)peak << 10;
#endif
}

void process_forget_peak(void) {}

pid_t process_start(char *const *words, int output) {
  posix_spawn_file_actions_t actions;
  pid_t child = -1;
  int error = posix_spawn_file_actions_init(&actions);
  if (!error) {
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error) error = posix_spawn(&child, words[0], &actions, NULL, words, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
  }
  errno = error;
  return error ? -1 : child;
}

bool process_file(const char *called, char path[PATH_MAX]) {
  if (strchr(called, '/')) return realpath(called, path) != NULL;
  for (const char *folder = getenv("PATH"); folder;) {
    int length = (int)strcspn(folder, ":");
    char tried[PATH_MAX];
    struct stat file;
    /* An empty entry of PATH stands for the working folder. */
    if (snprintf(tried, PATH_MAX, "%.*s%s%s", length, folder, length ? "/" : "", called) <
            PATH_MAX &&
        stat(tried, &file) == 0 && S_ISREG(file.st_mode) && access(tried, X_OK) == 0)
      return realpath(tried, path) != NULL;
    folder = folder[length] ? folder + length + 1 : NULL;
  }
  return false;
}

void cpu_model(char *model, size_t size) { (void)model, (void)size; }
int power_signal(void) { return 0; }

void pages_prefer_huge(void *pages, size_t size) { (void)pages, (void)size; }

/* posix_madvise() would not do: it never discards what the pages hold. */
void pages_release(void *pages, size_t size) {
  (void)mmap(pages, size, PROT_READ | PROT_WRITE,
             MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

void heap_trim(void) {}

#endif
