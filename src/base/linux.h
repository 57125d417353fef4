/* What only Linux offers.  On another system, or in a build with -DOCTAB_POSIX_ONLY, each function
 * does what its comment gives after "Elsewhere". */
#ifndef OCTAB_LINUX_H
#define OCTAB_LINUX_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The number given, or the cgroups' limit if that is less.  Elsewhere, the number given. */
double cgroup_cpus(double cpus);
double cgroup_memory(double bytes);

/* The resident set of a process in bytes; 0 if it has gone.  Elsewhere, 0. */
uint64_t process_resident(pid_t process);

/* The same at its peak.  Elsewhere, the largest peak of this process and its ended children. */
uint64_t process_peak_resident(pid_t process);

/* Starts this process's peak again from its present size.  Elsewhere, nothing. */
void process_forget_peak(void);

/* Runs the program words[0] with `output` as its standard output, on all the CPUs that OpenMP may
 * use.  The child is killed when this process dies; elsewhere it runs to its end.  Returns -1 and
 * sets errno if no child could be started. */
pid_t process_start(char *const *words, int output);

/* The file of the running program.  Elsewhere, the file that a shell finds for `called`, the name
 * that the program was started by. */
bool process_file(const char *called, char path[PATH_MAX]);

/* Replaces `model` by the CPU's model name, if it has one.  Elsewhere, nothing. */
void cpu_model(char *model, size_t size);

/* SIGPWR.  Elsewhere, 0, which is no signal. */
int power_signal(void);

/* Asks for huge pages for a range that starts at a page boundary.  Elsewhere, nothing. */
void pages_prefer_huge(void *pages, size_t size);

/* Gives whole pages back to the system; they then read as zeros.  Elsewhere, the same, by mapping
 * new pages over them. */
void pages_release(void *pages, size_t size);

/* Gives the system back the memory that free() has kept.  Elsewhere, nothing. */
void heap_trim(void);

#endif
