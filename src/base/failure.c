#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(struct failure *failure, enum status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  failure->status = status;
  (void)vsnprintf(failure->message, sizeof failure->message, format, arguments);
  va_end(arguments);
}
