/* What this process may use, and what it runs on. */
#ifndef OCTAB_MACHINE_H
#define OCTAB_MACHINE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The most threads that a job or a command may ask for. */
enum { MAX_THREADS = 1024 };

/* The CPUs of the affinity mask, capped by the cgroup's quota and by OMP_NUM_THREADS. */
unsigned machine_threads(void);

/* The machine's memory in bytes, capped by the cgroup's limit. */
uint64_t machine_memory(void);

/* What the process may map, under `ulimit -v` and `ulimit -d`. */
uint64_t machine_address_space(void);

/* Processor seconds so far, of this process and of the children that it has waited for. */
double machine_cpu_seconds(void);

/* The CPU's model name, or failing that its architecture. */
void machine_cpu(char *model, size_t size);

/* Notes main()'s argv[0].  Without Linux's /proc, that is how the program's folder is found. */
void machine_note_program(const char *called);

/* Sets `path` to `name` in the running program's folder, and returns whether that exists. */
bool machine_find_beside(const char *name, char path[PATH_MAX]);

#endif
