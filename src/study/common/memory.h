/* Allocation that never returns NULL, and growing arrays.  A study has nothing to save, so when
 * memory runs out the program ends at once, with status 3. */
#ifndef OCTAB_STUDY_MEMORY_H
#define OCTAB_STUDY_MEMORY_H

#include <stdlib.h>

/* `count` items of `size` bytes, all zero. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* Returns `items`, moved if need be so that it holds `count`.  New items are not set. */
void *grow(void *items, size_t *capacity, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* A growing array: {0} is empty, and free(list.item) releases it. */
#define LIST(type)          \
  struct {                  \
    type *item;             \
    size_t count, capacity; \
  }

#define RESERVE(list, total) \
  ((list).item = grow((list).item, &(list).capacity, (total), sizeof(__typeof__(*(list).item))))

#define PUSH(list, ...) \
  (RESERVE(list, (list).count + 1), (list).item[(list).count++] = (__VA_ARGS__))

/* For qsort() and bsearch(). */
static inline int compare_unsigned(const void *a, const void *b) {
  unsigned first = *(const unsigned *)a, second = *(const unsigned *)b;
  return (first > second) - (first < second);
}

typedef LIST(char) char_list;

/* Prints at the end of the text.  A '\0' follows, but is not counted. */
void append(char_list *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
