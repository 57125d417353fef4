#include "study/common/dictionary.h"

#include <string.h>
#include <xxhash.h>

static size_t key_start(const struct dictionary *dictionary, uint32_t number) {
  return number ? dictionary->ends.item[number - 1] : 0;
}

const void *dictionary_key(const struct dictionary *dictionary, uint32_t number) {
  return dictionary->bytes.item + key_start(dictionary, number);
}

size_t dictionary_key_size(const struct dictionary *dictionary, uint32_t number) {
  return dictionary->ends.item[number] - key_start(dictionary, number);
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *slot_of(const struct dictionary *dictionary, const void *key, size_t size) {
  for (size_t at = XXH3_64bits(key, size);; at++) {
    uint32_t *slot = &dictionary->slots[at & (dictionary->slot_count - 1)];
    if (!*slot || (dictionary_key_size(dictionary, *slot - 1) == size &&
                   memcmp(dictionary_key(dictionary, *slot - 1), key, size) == 0))
      return slot;
  }
}

static void widen(struct dictionary *dictionary) {
  free(dictionary->slots);
  dictionary->slot_count = dictionary->slot_count ? 2 * dictionary->slot_count : 64;
  dictionary->slots = allocate(dictionary->slot_count, sizeof *dictionary->slots);
  for (uint32_t i = 0; i < dictionary_count(dictionary); i++)
    *slot_of(dictionary, dictionary_key(dictionary, i), dictionary_key_size(dictionary, i)) = i + 1;
}

uint32_t dictionary_add(struct dictionary *dictionary, const void *key, size_t size) {
  if (2 * dictionary->ends.count >= dictionary->slot_count) widen(dictionary);
  uint32_t *slot = slot_of(dictionary, key, size);
  if (!*slot) {
    RESERVE(dictionary->bytes, dictionary->bytes.count + size);
    memcpy(dictionary->bytes.item + dictionary->bytes.count, key, size);
    dictionary->bytes.count += size;
    PUSH(dictionary->ends, dictionary->bytes.count);
    *slot = dictionary_count(dictionary);
  }
  return *slot - 1;
}

uint32_t dictionary_find(const struct dictionary *dictionary, const void *key, size_t size) {
  return dictionary->slots ? *slot_of(dictionary, key, size) - 1 : NO_KEY;
}

void dictionary_free(struct dictionary *dictionary) {
  free(dictionary->bytes.item);
  free(dictionary->ends.item);
  free(dictionary->slots);
  *dictionary = (struct dictionary){0};
}
