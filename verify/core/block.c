#include "core/block.h"

Block new_block(const Context *context, Span span, uint64_t first) {
  Block block = {.context = context, .span = span, .first = first};
  block.most = context->vectors->classify(at(span, first), (uint16_t)context->class.mask,
                                          &block.rare_valued);
  uint64_t changed = common_at(context, first, 0);  // where a position class has odd values rare
  for (size_t i = 0; i < WORDS; i++) block.rare_valued.word[i] ^= changed;
  return block;
}

// Below 512, a mask with bit 8 tells that bit from the others.
bool narrow_values(const Context *context, Span span, Range range, uint8_t *bytes) {
  unsigned limit = context->class.mask & 256 ? 512 : 256;
  for (uint64_t k = 0; k < context->count && context->heap[k] < range.to; k++)
    if (context->value[k] >= limit) return false;
  for (uint64_t first = range.from; first < range.to; first += BLOCK, bytes += BLOCK) {
    Block block = new_block(context, span, first);
    if (block.most >= limit ||
        context->vectors->count_bits(block.rare_valued.word, WORDS, UINT64_MAX))
      return false;
    context->vectors->narrow(at(span, first), bytes);
  }
  return true;
}

uint64_t far_rare_parts(const Block *block) {
  return first_rare_from(block->context, block->first - block->context->game->places);
}

void match_rare_parts(const Block *block, const uint16_t *wanted, Set *found) {
  enum { AT_ONCE = 128 };  // parts whose partners stay in cache
  const Context *context = block->context;
  const Game *game = context->game;
  for (unsigned take = 1; take <= game->places; take++)
    if (game->digit[take] & 2)
      context->vectors->match(at(block->span, block->first - take), &(uint64_t){0}, &(uint16_t){0},
                              1, wanted, found);
  _Alignas(64) uint8_t wanted_bytes[BLOCK];
  if (block->bytes) context->vectors->narrow(wanted, wanted_bytes);
  for (uint64_t k = 0, count = far_rare_parts(block); k < count && !stopped(context); k += AT_ONCE)
    for (const unsigned *take = game->split; take < game->split + game->splits; take++) {
      size_t size = MIN(AT_ONCE, count - k);
      if (block->bytes)
        context->vectors->match_bytes(block->bytes - *take, context->heap + k, context->value + k,
                                      size, wanted_bytes, found);
      else
        context->vectors->match(at(block->span, block->first - *take), context->heap + k,
                                context->value + k, size, wanted, found);
    }
}

// Only a split with a rare part can give a common value.
void check_absence(Block *block) {
  const Context *context = block->context;
  const uint16_t *value = at(block->span, block->first);
  Set found = {0};
  match_rare_parts(block, value, &found);
  uint64_t end = first_rare_from(context, block->first + BLOCK);
  for (uint64_t k = far_rare_parts(block); k < end; k++)
    for (unsigned s = 0; s < context->game->splits; s++) {
      uint64_t start = context->heap[k] + context->game->split[s];  // leaves nothing beside it
      uint64_t from = minus(start + 1, block->first);
      if (from >= BLOCK) continue;
      const uint16_t *other = at(block->span, block->first + from - start);
      for (size_t i = BLOCK - from;
           (i = context->vectors->find(other, value + from, i, context->value[k]));)
        add(&found, from + --i);
    }
  for (size_t i = 0; i < BLOCK && context->game->endless; i++)
    if (value[i] == 0) add(&block->open, i);
  unite(context, &block->open, &found);
}
