#include "study/common/memory.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/failure.h"
#include "base/progress.h"

static void *or_exit(void *memory) {
  if (memory) return memory;
  log_line("octab-study: out of memory");
  _Exit(STATUS_RESOURCES);
}

void *allocate(size_t count, size_t size) { return or_exit(calloc(count ? count : 1, size)); }

void *grow(void *items, size_t *capacity, size_t count, size_t size) {
  if (items && count <= *capacity) return items;
  *capacity = count + count / 2 + 16;
  return or_exit(*capacity <= SIZE_MAX / size ? realloc(items, *capacity * size) : NULL);
}

void append(char_list *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  RESERVE(*text, text->count + length + 1);
  va_start(arguments, format);
  (void)vsnprintf(text->item + text->count, length + 1, format, arguments);
  va_end(arguments);
  text->count += length;
}
