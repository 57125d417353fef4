// How the program ends, and what it says meanwhile.
#ifndef VERIFY_VERDICT_H
#define VERIFY_VERDICT_H

#include <stdatomic.h>
#include <sys/types.h>

#include "base/settings.h"

typedef enum { PASSED = 0, FAILED = 1, USAGE = 2, ERROR = 3, STOPPED = 75 } Status;
extern struct Verdict {
  char game[72], digest[HEX];
  uint64_t heaps, from, to, heap, rare_checked, sampled, seed, depth;
  const char *established;  // as JSON, once the check has passed
  pid_t child;              // a process that must not outlive this one, or 0
} verdict;

noreturn void finish(Status status, const char *format, ...) PRINTF(2);
void note(const char *format, ...) PRINTF(1);

// For problems that are best named together.  Each becomes a sentence of the verdict.
void add_problem(const char *format, ...) PRINTF(1);
bool has_problems(void);
void finish_if_problems(Status status);

// Call it first.  After it a signal such as SIGTERM only sets `stopping`, and no file of the table
// can be given the number of a closed standard descriptor.
void prepare_process(void);
extern atomic_bool stopping;
void stop_if_asked(void);

double seconds(void);
// Spent filling memory or on receipts.  Estimates of the time left do not count it.
extern double loading_seconds;
void progress(const char *step, double share);

#endif
