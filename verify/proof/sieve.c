// Witnesses for a block whose heaps take many values.  Each heap seeks its own, as seek.c does it,
// but neighbours go through the same parts together, and so share what is read from memory.
#include "proof/sieve.h"

#include "base/verdict.h"
#include "proof/heaps.h"
#include "vectors/dispatch.h"

enum {
  GROUP = MOST_CHECKS,  // heaps
  CHUNK = 2048,         // parts
  STRIDE = CHUNK + 32,  // to use every set of the cache
};

struct Sieve {
  _Alignas(64) uint16_t other[TURNED][STRIDE], value[CHUNK];
  ptrdiff_t back[CHUNK];
  Check check[GROUP];
  uint64_t sought[GROUP * ((VALUES + FILTER) / 64)];
};

Sieve *new_sieve(void) { return allocate_aligned(sizeof(Sieve)); }

// Values drift as heaps grow, so the first splits all give much the same options.  The runs are
// scattered by the golden ratio, and lie thicker among the small heaps, whose values vary more.
void spread_parts(Spread *spread, Span low, uint64_t limit) {
  uint64_t runs = MIN(limit, SEGMENT) / RUN;
  spread->runs = MIN(RUNS, runs);
  for (size_t k = 0; k < spread->runs; k++) {
    uint64_t share = (uint32_t)(k * 0x9e3779b9);
    uint64_t first = 1 + ((share * share >> 32) * runs >> 32) * RUN;
    spread->last[k] = (uint32_t)(first + RUN - 1);
    vectors.reverse(at(low, first), RUN, spread->value + k * RUN);
  }
}

static void seek_common_values(Sieve *sieve, const Block *block) {
  const RareList *rare = block->rare;
  uint8_t seeking[GROUP / TURNED];  // a bit for each heap
  for (size_t g = 0; g < GROUP / TURNED; g++) seeking[g] = 0xff;
  for (uint64_t k = 0, end = far_rare_parts(block), count; k < end && !stopping(); k += count) {
    count = MIN(CHUNK, end - k);
    for (size_t i = 0; i < count; i++) {
      sieve->value[i] = (uint16_t)rare->entry[k + i];
      sieve->back[i] = -(ptrdiff_t)(rare->entry[k + i] >> 16);
    }
    for (size_t g = 0; g < GROUP / TURNED; g++)
      for (unsigned s = 0; s < rare->game->splits && seeking[g]; s++) {
        Check *check = sieve->check + g * TURNED;
        vectors.turn(at(block->span, check->heap - rare->game->split[s]), sieve->back, count,
                     sieve->other[0], STRIDE);
        for (size_t i = 0; i < TURNED; i++)
          if (seeking[g] >> i & 1 &&
              !seek(rare, check + i, COMMON_VALUES, sieve->other[i], sieve->value, count))
            seeking[g] ^= (uint8_t)(1 << i);
      }
  }
}

static void seek_rare_values(Sieve *sieve, const Block *block, const Spread *spread) {
  const RareList *rare = block->rare;
  bool done[GROUP] = {0};
  for (size_t k = 0, runs; k < spread->runs && !stopping(); k += runs) {
    runs = MIN(CHUNK / RUN, spread->runs - k);
    for (size_t i = 0; i < GROUP; i++)
      for (unsigned s = 0; s < rare->game->splits && !done[i]; s++) {
        Check *check = &sieve->check[i];
        vectors.gather(at(block->span, check->heap - rare->game->split[s]), spread->last + k, runs,
                       sieve->other[0]);
        done[i] =
            !seek(rare, check, RARE_VALUES, sieve->other[0], spread->value + k * RUN, runs * RUN);
      }
  }
}

void check_by_sieve(Sieve *sieve, Block *block, const Spread *spread, Span low, uint64_t limit) {
  const RareList *rare = block->rare;
  for (size_t first = 0; first < BLOCK; first += GROUP) {
    uint64_t *sought = sieve->sought, zero[GROUP];
    for (size_t i = 0; i < GROUP; i++) {
      uint64_t heap = block->first + first + i;
      Check *check = &sieve->check[i];
      *check = begin_check(heap, *at(block->span, heap), sought);
      sought += check_words(check->value);
      if (!has(&block->rare_valued, first + i)) conclude_absence(check);
      see_takes(rare, block->span, check);
      zero[i] = check->sought[0] & 1;
    }
    seek_common_values(sieve, block);
    for (size_t i = 0; i < GROUP; i++) {
      // A rare part may have been half of its heap, which is no move in Grundy's game.
      if (rare->game->grundy) sieve->check[i].sought[0] |= zero[i];
      sieve->check[i].tried = 0;
    }
    seek_rare_values(sieve, block, spread);

    try_splits(rare, low, block->span, (Range){1, limit + 1}, sieve->check, GROUP);
    for (size_t i = 0; i < GROUP; i++) {
      Check *check = &sieve->check[i];
      if (limit >= check->heap / 2) conclude_absence(check);
      if (is_refuted(check) || in_question(rare, check, ALL_VALUES)) add(&block->open, first + i);
    }
  }
}
