/* A pool of allocations that are freed together, so that they may point at one another freely. */
#ifndef OCTAB_POOL_H
#define OCTAB_POOL_H

#include <stddef.h>

#include "base/failure.h"

/* {0} is an empty pool.  Each function gives NULL, and STATUS_RESOURCES, for want of memory. */
struct pool {
  struct pool_block *last;
};

/* Like calloc(). */
void *pool_take(struct pool *pool, size_t size, struct failure *failure);

/* Like asprintf(). */
char *pool_print(struct pool *pool, struct failure *failure, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The array, or a copy of it, with room for one more than its `count` items.  The array must start
 * empty, and grow only by this call. */
void *pool_grow(struct pool *pool, void *array, size_t count, size_t size, struct failure *failure);

void pool_free(struct pool *pool);

#endif
