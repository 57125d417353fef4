#include "cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool output_flush(struct failure *failure) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return true;
  if (errno == EPIPE) return fail(failure, STATUS_DONE, "%s", "");
  return fail(failure, STATUS_RESOURCES, "cannot write the output: %s", strerror(errno));
}

bool output_bytes(const void *bytes, size_t size, struct failure *failure) {
  (void)fwrite(bytes, 1, size, stdout);
  return output_flush(failure);
}

bool output_json(json_t *json, struct failure *failure) {
  if (!json) return fail(failure, STATUS_RESOURCES, "out of memory");
  (void)json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
  json_decref(json);
  putchar('\n');
  return output_flush(failure);
}
