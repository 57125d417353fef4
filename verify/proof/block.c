// Level `full`, a block of neighbouring heaps at a time.  When they all split off the same part,
// their other parts are neighbours too, so one vector serves many heaps.  A set of the block's
// heaps is a row of bits.
//
// This file only ever shows a heap to be right.  What it leaves open goes to settle().
#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "base/verdict.h"
#include "proof/block.h"
#include "proof/vectors.h"
#include "read/resident.h"

enum {
  WORDS = BLOCK / 64,
  NEAR = 1 << 17,  // bitmaps reach this far back, and so serve the parts below it
  BITMAPS = 384,   // of the most frequent values
  CHUNK = 256,     // rare parts tried between two looks at what they gave
  FEW = 64,        // heaps that cost as much one by one as a round of the whole block
};

typedef uint64_t Set[WORDS];

// Parts by value: those of value v are part[start[v]..start[v + 1]-1].
typedef struct {
  uint32_t part[NEAR], start[VALUES + 2];
} Index;

static Index all_parts, rare_parts;
static uint64_t by_frequency[VALUES];      // count << 16 | value, falling
static uint64_t *bitmap[BITMAPS], origin;  // bit i: heap origin + i has the value of that rank
static unsigned bitmaps;

static void make_index(Index *index, const Game *game, Class class, uint32_t parts) {
  memset(index->start, 0, sizeof index->start);
  for (uint32_t n = 1; n < parts; n++) index->start[G[n] + 2] += is_rare(game, class, n, G[n]);
  for (unsigned v = 2; v < VALUES + 2; v++) index->start[v] += index->start[v - 1];
  for (uint32_t n = 1; n < parts; n++)
    if (is_rare(game, class, n, G[n])) index->part[index->start[G[n] + 1]++] = n;
}

static int falling(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x < y) - (x > y);
}

// Makes bitmaps for the heaps from..to-1 and their near parts.  The caller frees the result.
static uint64_t *make_bitmaps(uint64_t from, uint64_t to, unsigned values) {
  static uint64_t *of_value[VALUES];
  origin = from - MIN(from, NEAR + MAX_TAKE);
  for (unsigned v = 0; v < values; v++) by_frequency[v] = v, of_value[v] = NULL;
  for (uint64_t n = to - MIN(to, VALUES); n < to; n++) by_frequency[G[n]] += VALUES;
  qsort(by_frequency, values, sizeof *by_frequency, falling);
  for (bitmaps = 0; bitmaps < MIN(values, BITMAPS) && by_frequency[bitmaps] / VALUES >= 16;)
    bitmaps++;
  uint64_t words = (to - origin) / 64 + 2, *memory = allocate(bitmaps * words, sizeof *memory);
  for (size_t i = 0; i < bitmaps; i++)
    bitmap[i] = of_value[by_frequency[i] % VALUES] = memory + i * words;
#pragma omp parallel for
  for (uint64_t word = 0; word < words; word++)
    for (uint64_t n = origin + 64 * word; n < MIN(to, origin + 64 * word + 64); n++)
      if (of_value[G[n]]) of_value[G[n]][word] |= UINT64_C(1) << (n - origin) % 64;
  return memory;
}

// Takes out of `open` each i for which bit at + i - part of `bits` is set, for one of the parts.
// There is one for each width, as GCC 12 keeps a vector that is wider than the CPU's in memory.
// Given plain words instead, it vectorises across the parts, which is about as slow.
// clang-format off
#define STRIKE(name, bytes)                                                                    \
  INLINE void name(const uint64_t *bits, uint64_t at, const uint32_t *part, size_t count,      \
                   uint64_t *open) {                                                           \
    typedef uint64_t Words __attribute__((vector_size(bytes), aligned(1), may_alias));         \
    enum { VECTORS = WORDS * 8 / (bytes) };                                                    \
    Words hit[VECTORS] = {0};                                                                  \
    for (const uint32_t *end = part + count; part < end; part++) {                             \
      const uint8_t *byte = (const uint8_t *)bits + (at - *part) / 8;                          \
      const Words *low = (const Words *)byte, *high = (const Words *)(byte + 1);               \
      uint64_t shift = (at - *part) % 8;                                                       \
      _Pragma("GCC unroll 8")                                                                  \
      for (size_t i = 0; i < VECTORS; i++) hit[i] |= low[i] >> shift | high[i] << (8 - shift); \
    }                                                                                          \
    _Pragma("GCC unroll 8")                                                                    \
    for (size_t i = 0; i < VECTORS; i++) ((Words *)open)[i] &= ~hit[i];                        \
  }
// clang-format on
STRIKE(strike_narrow, 32)
STRIKE(strike_wide, 64)

// The heaps at which w is common: all, none, or under a position class every other one.
static uint64_t common_at(const RareList *rare, uint64_t first, unsigned w) {
  const uint64_t even = 0x5555555555555555;
  return (is_rare(rare->game, rare->class, first, w) ? 0 : even) |
         (is_rare(rare->game, rare->class, first + 1, w) ? 0 : ~even);
}

// Finds most witnesses.  The option w comes from a part of value u ^ w, which is looked up, beside
// one of value u, which is read from u's bitmap.  One u may serve only some heaps, so each pass
// gives every u a quota, by its frequency.  A value is given up once few heaps miss it.
VECTORISED static void seek_by_bitmaps(const RareList *rare, uint64_t first, Set *missing,
                                       unsigned most, bool common) {
  const Index *index = common ? &rare_parts : &all_parts;  // only a rare part gives a common value
  uint64_t worth = common ? rare->count / 64 + 1 : 48;     // of a witness, in parts tried
  static _Thread_local uint16_t sought[VALUES];
  const bool wide = WIDE_VECTORS;
  size_t count = most;
  for (size_t w = 0; w < most; w++) sought[w] = (uint16_t)w;
  for (uint64_t done = 0, effort = 1024; count && done < NEAR; done = effort, effort *= 2) {
    size_t kept = 0;
    for (const uint16_t *w = sought; w < sought + count; w++) {
      uint64_t heaps = 0, among = common ? common_at(rare, first, *w) : ~common_at(rare, first, *w);
      for (size_t i = 0; i < WORDS && among; i++)
        heaps += (uint64_t)__builtin_popcountll(missing[*w][i] & among);
      if (heaps * worth > effort - done) sought[kept++] = *w;
    }
    count = kept;
    for (unsigned rank = 0; rank < bitmaps && !stopping(); rank++) {
      uint64_t u = by_frequency[rank] % VALUES, times = by_frequency[rank] / VALUES;
      uint64_t from = done * times / VALUES / 8 * 8, quota = effort * times / VALUES / 8 * 8;
      for (const uint16_t *w = sought; w < sought + count && from < quota; w++) {
        const uint32_t *start = index->start + (u ^ *w);
        uint64_t to = MIN(quota, start[1] - start[0]);
        for (unsigned s = 0; s < rare->game->splits && from < to; s++) {
          uint64_t at = first - rare->game->split[s] - origin;
          if (wide)
            strike_wide(bitmap[rank], at, index->part + *start + from, to - from, missing[*w]);
          else
            strike_narrow(bitmap[rank], at, index->part + *start + from, to - from, missing[*w]);
        }
      }
    }
  }
}

// Lowers least[i] to 0, for i < lanes, if a part split from rest + i counters gives wanted[i].
INLINE void match(uint64_t rest, const uint64_t *entry, size_t count, size_t lanes,
                  const uint16_t *wanted, uint16_t *restrict least) {
  enum { AT_ONCE = 8 };
  for (size_t first = 0; first < count; first += AT_ONCE) {
    const uint16_t *other[AT_ONCE];
    uint16_t value[AT_ONCE];
#pragma GCC unroll 8
    for (size_t j = 0; j < AT_ONCE; j++) {
      uint64_t part = entry[MIN(first + j, count - 1)];
      other[j] = G + rest - (part >> 16), value[j] = (uint16_t)part;
    }
    for (size_t i = 0; i < lanes; i++) {
      uint16_t low = least[i];
#pragma GCC unroll 8
      for (size_t j = 0; j < AT_ONCE; j++) {
        uint16_t difference = other[j][i] ^ value[j] ^ wanted[i];
        low = MIN(low, difference);
      }
      least[i] = low;
    }
  }
}

// Sets least[i] to 0 if heap first + i has the option wanted[i] by a split with one of CHUNK rare
// parts, or, with the first chunk, by a move to one heap.  Equal parts, which give 0, count as
// legal.
VECTORISED static void try_chunk(const RareList *rare, uint64_t first, uint64_t at,
                                 const uint16_t *wanted, uint16_t *least) {
  const Game *game = rare->game;
  for (unsigned take = 0; take <= game->places; take++) {
    uint64_t rest = first - take, end = MIN(rare->count, at + CHUNK);
    if (game->digit[take] & 2 && at == 0) match(rest, &(uint64_t){0}, 1, BLOCK, wanted, least);
    if (!(game->digit[take] & 4)) continue;
    for (; end > at && rare->entry[end - 1] >> 16 >= rest; end--) {
      uint64_t i = (rare->entry[end - 1] >> 16) + 1 - rest;  // the first heap that is large enough
      if (i < BLOCK) match(rest + i, rare->entry + end - 1, 1, BLOCK - i, wanted + i, least + i);
    }
    if (end > at) match(rest, rare->entry + at, end - at, BLOCK, wanted, least);
  }
}

// The next common value after w, up to `last`, that heap first + i misses, or 0.
static uint16_t next_missing(const RareList *rare, uint64_t first, Set *missing, size_t i,
                             unsigned w, unsigned last) {
  while (++w <= last)
    if (missing[w][i / 64] >> i % 64 & 1 && !is_rare(rare->game, rare->class, first + i, w))
      return (uint16_t)w;
  return 0;
}

// Goes round and round the rare parts, each heap seeking one missing common value after another,
// for as long as a round finishes off enough heaps.
static void seek_in_rounds(const RareList *rare, uint64_t first, Set *missing, unsigned most) {
  _Alignas(64) uint16_t wanted[BLOCK] = {0}, last[BLOCK] = {0}, least[BLOCK];
  uint64_t parts = first_rare_from(rare, first + BLOCK), seeking = 0, before = NONE;
  // Few bits are left, so one pass over the sets is cheaper than a search for each heap.
  for (unsigned w = 1; w < most; w++) {
    uint64_t among = common_at(rare, first, w);
    for (size_t word = 0; word < WORDS && among; word++)
      for (uint64_t bits = missing[w][word] & among; bits; bits &= bits - 1) {
        size_t i = 64 * word + (size_t)__builtin_ctzll(bits);
        if (!wanted[i]) wanted[i] = (uint16_t)w, seeking++;
        last[i] = (uint16_t)w;
      }
  }
  while (seeking + FEW < before) {
    before = seeking;
    for (uint64_t at = 0; at <= parts && seeking > FEW && !stopping(); at += CHUNK) {
      for (size_t i = 0; i < BLOCK; i++) least[i] = 1;
      try_chunk(rare, first, at, wanted, least);
      for (size_t i = 0; i < BLOCK; i++) {
        if (least[i] | !wanted[i]) continue;
        missing[wanted[i]][i / 64] ^= UINT64_C(1) << i % 64;
        seeking -= !(wanted[i] = next_missing(rare, first, missing, i, wanted[i], last[i]));
      }
    }
  }
}

// Leaves in missing[w] the heaps whose value is above w, and for which no witness of w was found.
static void seek_smaller_values(const RareList *rare, uint64_t first, Set *missing, unsigned most) {
  memset(missing, 0, (most + 1) * sizeof *missing);
  for (size_t i = 0; i < BLOCK; i++)
    if (G[first + i]) missing[G[first + i] - 1][i / 64] |= UINT64_C(1) << i % 64;
  for (unsigned w = most; w-- > 0;)
    for (size_t i = 0; i < WORDS; i++) missing[w][i] |= missing[w + 1][i];
  seek_by_bitmaps(rare, first, missing, most, false);
  seek_by_bitmaps(rare, first, missing, most, true);
  seek_in_rounds(rare, first, missing, most);
}

// Returns the first suspect, or NONE.  `pool` has room for 64 lists of the values below `values`.
static uint64_t check_block(const RareList *rare, uint64_t first, Set *missing, uint16_t *pool,
                            size_t values) {
  _Alignas(64) uint16_t least[BLOCK];
  unsigned most = 0;
  for (size_t i = 0; i < BLOCK; i++) most = MAX(most, G[first + i]), least[i] = 1;
  // A common value is absent if no move to one heap, and no split with a rare part, gives it.
  for (uint64_t at = 0, parts = first_rare_from(rare, first + BLOCK); at <= parts && !stopping();
       at += CHUNK)
    try_chunk(rare, first, at, G + first, least);
  seek_smaller_values(rare, first, missing, most);
  uint64_t suspect = NONE;
  for (size_t word = 0; word < WORDS && suspect == NONE; word++) {
    Check checks[64];
    for (size_t i = 0; i < 64; i++) {
      uint64_t heap = first + 64 * word + i;
      bool absent = least[heap - first] && !is_rare(rare->game, rare->class, heap, G[heap]);
      checks[i] = (Check){heap, .missing = pool + values * i, .value = G[heap], .absent = absent};
    }
    for (unsigned w = 0; w < most; w++)
      for (uint64_t bits = missing[w][word]; bits; bits &= bits - 1) {
        Check *check = &checks[__builtin_ctzll(bits)];
        check->missing[check->missings++] = (uint16_t)w;
      }
    size_t count = 0;
    for (size_t i = 0; i < 64; i++)
      if (checks[i].missings || !checks[i].absent) checks[count++] = checks[i];
    if (count) suspect = settle(rare, checks, count, &(uint64_t){0});
  }
  return suspect;
}

uint64_t block_memory(unsigned bits) {
  uint64_t own = (bits + UINT64_C(1)) * (BLOCK / 8 + 2 * 64) + BITMAPS * STRETCH / 8;
  return 12 * MIB + options.threads * own;
}

// As check_heaps, for all of from..to-1: whole blocks, with from > MAX_TAKE and no value past
// `bits`.  Heaps 0..to-1 must be held, so that the threads' own calls of hold() change nothing.
uint64_t check_blocks(const RareList *rare, uint64_t from, uint64_t to, unsigned bits) {
  static uint64_t indexed;
  uint32_t parts = (uint32_t)MIN(NEAR, (from - MAX_TAKE) / 2);  // so each is the smaller part
  if (indexed != parts) {
    make_index(&all_parts, rare->game, (Class){0}, parts);
    make_index(&rare_parts, rare->game, rare->class, parts);
    indexed = parts;
  }
  unsigned values = bits + 1;
  uint64_t *memory = make_bitmaps(from, to, values), suspect = NONE;
#pragma omp parallel reduction(min : suspect)
  {
    Set *missing = allocate(values, sizeof *missing);
    uint16_t *pool = allocate(64 * (size_t)values, sizeof *pool);
#pragma omp for schedule(monotonic : dynamic)
    for (uint64_t first = from; first < to; first += BLOCK)
      if (suspect == NONE && !stopping()) suspect = check_block(rare, first, missing, pool, values);
    free(pool);
    free(missing);
  }
  free(memory);
  return suspect;
}
