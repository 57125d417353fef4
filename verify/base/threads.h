// The threads, which are those of OpenMP.
#ifndef VERIFY_THREADS_H
#define VERIFY_THREADS_H

#include "common.h"

enum { MAX_THREADS = 4096 };

// As many as the processors that the process may use, or OMP_NUM_THREADS.
uint64_t default_threads(void);

// Lowers settings.threads to as many as --memory and the system allow, and runs `program`, which
// never returns.
noreturn void run_with_threads(void *(*program)(void *));

// Calls `task` for each item below `items`, starting them in rising order, and returns when all are
// done.  Its `thread` is below settings.threads.
void share_out(uint64_t items, Task *task, void *context);

#endif
