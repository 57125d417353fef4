// A block of neighbouring heaps.  When they all split off the same part, their other parts are
// neighbours too, so one vector serves many heaps.
//
// The methods for blocks only ever show a heap to be right.  What they leave open goes to heaps.c.
#include "proof/block.h"

#include "base/verdict.h"
#include "vectors/dispatch.h"

void begin_block(Block *block, const RareList *rare, Span span, uint64_t first) {
  *block = (Block){.rare = rare, .span = span, .first = first};
  block->most = vectors.classify(at(span, first), (uint16_t)rare->class.mask, &block->rare_valued);
  uint64_t changed = common_at(rare, first, 0);  // where a position class has odd values rare
  for (size_t i = 0; i < WORDS; i++) block->rare_valued.word[i] ^= changed;
}

// Below 512, a mask with bit 8 tells that bit from the others.
bool narrow_values(const RareList *rare, Span span, Range range, uint8_t *bytes) {
  unsigned limit = rare->class.mask & 256 ? 512 : 256;
  for (uint64_t k = 0; k < rare->count && rare->entry[k] >> 16 < range.to; k++)
    if ((uint16_t)rare->entry[k] >= limit) return false;
  for (uint64_t first = range.from; first < range.to; first += BLOCK, bytes += BLOCK) {
    Block block;
    begin_block(&block, rare, span, first);
    if (block.most >= limit || vectors.count_bits(block.rare_valued.word, WORDS, UINT64_MAX))
      return false;
    vectors.narrow(at(span, first), bytes);
  }
  return true;
}

uint64_t far_rare_parts(const Block *block) {
  return first_rare_from(block->rare, block->first - block->rare->game->places);
}

void match_rare_parts(const Block *block, const uint16_t *wanted, Set *found) {
  enum { CHUNK = 128 };  // parts whose partners stay in cache
  const Game *game = block->rare->game;
  for (unsigned take = 1; take <= game->places; take++)
    if (game->digit[take] & 2)
      vectors.match(at(block->span, block->first - take), &(Part){0}, 1, wanted, found);
  _Alignas(64) uint8_t wanted_bytes[BLOCK];
  if (block->bytes) vectors.narrow(wanted, wanted_bytes);
  for (uint64_t k = 0, count = far_rare_parts(block); k < count && !stopping(); k += CHUNK)
    for (const unsigned *take = game->split; take < game->split + game->splits; take++) {
      const Part *parts = block->rare->entry + k;
      size_t size = MIN(CHUNK, count - k);
      if (block->bytes)
        vectors.match_bytes(block->bytes - *take, parts, size, wanted_bytes, found);
      else
        vectors.match(at(block->span, block->first - *take), parts, size, wanted, found);
    }
}

// Only a split with a rare part can give a common value.
void check_absence(Block *block) {
  const RareList *rare = block->rare;
  const uint16_t *value = at(block->span, block->first);
  Set found = {0};
  match_rare_parts(block, value, &found);
  uint64_t end = first_rare_from(rare, block->first + BLOCK);
  for (uint64_t k = far_rare_parts(block); k < end; k++)
    for (unsigned s = 0; s < rare->game->splits; s++) {
      uint64_t start = (rare->entry[k] >> 16) + rare->game->split[s];  // leaves nothing beside it
      uint64_t from = minus(start + 1, block->first);
      if (from >= BLOCK) continue;
      const uint16_t *other = at(block->span, block->first + from - start);
      for (size_t i = BLOCK - from;
           (i = vectors.find(other, value + from, i, (uint16_t)rare->entry[k]));)
        add(&found, from + --i);
    }
  for (size_t i = 0; i < BLOCK && rare->game->endless; i++)
    if (value[i] == 0) add(&block->open, i);
  for (size_t i = 0; i < WORDS; i++) block->open.word[i] |= found.word[i];
}
