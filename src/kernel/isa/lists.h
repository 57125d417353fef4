/* The short loops on lists and sets, compiled once for each instruction set. */
#ifndef OCTAB_LISTS_H
#define OCTAB_LISTS_H

#include "kernel/isa/places.h"
#include "kernel/isa/primitives.h"

/* The file that includes this defines it. */
static INLINE TARGET bytes reversed(bytes some);

/* Lists the nonzero words, then the nonzero bytes in those, and then the set bits in those. */
static TARGET size_t list_bits(const uint64_t *bits, size_t count, uint16_t *list) {
  uint16_t word[MOST_LISTED + 8], byte[8 * MOST_LISTED + 8];
  uint16_t *words_end = word, *bytes_end = byte, *end = list;
  size_t at = 0;
  for (; at + 8 <= count; at += 8) {
    uint64_t some = 0;
    for (unsigned i = 0; i < 8; i += VECTOR_WORDS) some |= nonzero(load_words(bits + at + i)) << i;
    words_end = append_places(words_end, (uint8_t)some, (uint16_t)(at / 8));
  }
  for (; at < count; at++) {
    *words_end = (uint16_t)at;
    words_end += bits[at] != 0;
  }
  for (const uint16_t *next = word; next < words_end; next++)
    bytes_end =
        append_places(bytes_end, (uint8_t)nonzero_bytes((bytes)(words){bits[*next]}), *next);
  for (const uint16_t *next = byte; next < bytes_end; next++)
    end = append_places(end, ((const uint8_t *)bits)[*next], *next);
  return (size_t)(end - list);
}

static TARGET unsigned missing_end(const uint64_t *set, unsigned full, unsigned count,
                                   unsigned end) {
  for (unsigned word = full / 64; 64 * word < end; word++) {
    uint64_t missing = ~set[word];
    unsigned here = (unsigned)__builtin_popcountll(missing);
    if (here > count) {
      while (count--) missing &= missing - 1;
      unsigned index = 64 * word + (unsigned)__builtin_ctzll(missing);
      return index < end ? index : end;
    }
    count -= here;
  }
  return end;
}

/* Many options would wait for one another at the same words, so they go through bytes. */
static TARGET void absorb(const uint16_t *options, const uint16_t *list, size_t count,
                          uint64_t *set, unsigned end) {
  enum { MOST_MAPPED = 8192 };
  if (count * VECTOR_BYTES < 2 * end + 512 || end > MOST_MAPPED) {
    for (size_t i = 0; i < count; i++) set_add(set, options[list[i]]);
    return;
  }
  alignas(64) uint8_t map[MOST_MAPPED];
  for (unsigned at = 0; at < end + -end % 64; at += VECTOR_BYTES) *(bytes *)(map + at) = (bytes){0};
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) map[options[list[i]]] = 0xff;
  for (unsigned at = 0; at < end; at += VECTOR_BYTES)
    set[at / 64] |= top_bits(load_bytes(map + at)) << at % 64;
}

static TARGET void reverse(const uint8_t *from, size_t count, uint8_t *to) {
  for (size_t at = 0; at < count; at += VECTOR_BYTES)
    *(bytes *)(to + count - at - VECTOR_BYTES) = reversed(load_bytes(from + at));
}

static TARGET void decode(struct coding coding, uint64_t first, uint64_t count,
                          const uint16_t *labels, uint16_t *values) {
  coding_decode(coding, first, count, labels, values);
}

#endif
