#include "base/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pool_block {
  struct pool_block *before;
  max_align_t bytes[];
};

void *pool_take(struct pool *pool, size_t size, struct failure *failure) {
  struct pool_block *block = calloc(1, sizeof *block + size);
  if (!block) {
    failure_set(failure, STATUS_RESOURCES, "out of memory");
    return NULL;
  }
  block->before = pool->last;
  pool->last = block;
  return block->bytes;
}

char *pool_print(struct pool *pool, struct failure *failure, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = pool_take(pool, size, failure);
  va_start(arguments, format);
  if (text) (void)vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

/* The room is doubled whenever the count reaches a power of two. */
void *pool_grow(struct pool *pool, void *array, size_t count, size_t size,
                struct failure *failure) {
  if (count & (count - 1)) return array;
  void *larger = pool_take(pool, (count ? 2 * count : 1) * size, failure);
  return larger && count ? memcpy(larger, array, count * size) : larger;
}

void pool_free(struct pool *pool) {
  for (struct pool_block *block; (block = pool->last); free(block)) pool->last = block->before;
}
