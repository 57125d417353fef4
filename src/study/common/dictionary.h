/* A hash table that gives each distinct key a number: 0, 1, 2, ... in the order of first sight.
 * A key is any run of bytes. */
#ifndef OCTAB_STUDY_DICTIONARY_H
#define OCTAB_STUDY_DICTIONARY_H

#include <stdint.h>

#include "study/common/memory.h"

#define NO_KEY UINT32_MAX

/* {0} is empty.  Any number of threads may read it while none adds. */
struct dictionary {
  LIST(unsigned char) bytes;
  LIST(size_t) ends;
  uint32_t *slots; /* a key's number plus 1, or 0 */
  size_t slot_count;
};

static inline uint32_t dictionary_count(const struct dictionary *dictionary) {
  return (uint32_t)dictionary->ends.count;
}

/* The key's number, which is the count before the call if the key is new. */
uint32_t dictionary_add(struct dictionary *dictionary, const void *key, size_t size);

/* The key's number, or NO_KEY. */
uint32_t dictionary_find(const struct dictionary *dictionary, const void *key, size_t size);

/* Valid until the next addition.  Keys are stored end to end, so a key is aligned for its type if
 * all keys are arrays of that type. */
const void *dictionary_key(const struct dictionary *dictionary, uint32_t number);
size_t dictionary_key_size(const struct dictionary *dictionary, uint32_t number);

void dictionary_free(struct dictionary *dictionary);

#endif
