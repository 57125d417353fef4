/* Why something could not be done: an exit status, and a message for the user. */
#ifndef OCTAB_FAILURE_H
#define OCTAB_FAILURE_H

#include <stdbool.h>

enum status {
  STATUS_DONE = 0,
  STATUS_CHECK_FAILED = 1,
  STATUS_USAGE = 2,
  STATUS_RESOURCES = 3,
  STATUS_STOPPED = 75,
};

struct failure {
  enum status status;
  char message[2048];
};

void failure_set(struct failure *failure, enum status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fills *failure and is false, for `return fail(...)`.  It is a macro, so that static
 * analysers see that it is false. */
#define fail(...) (failure_set(__VA_ARGS__), false)

#endif
