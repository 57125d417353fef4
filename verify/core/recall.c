#include "core/recall.h"

enum {
  MOVES = 1 << 17,  // that are remembered, for all values
  LISTS = 1 << 11,  // more values than this share them
  CREDIT = 16,      // for a heap settled, so that a move outlasts a few blocks in which it is idle
  TILE = 1024,      // neighbouring parts that are searched at once
};

// It leaves a part of this value, beside the heap that lies `back` before the one that is split.
typedef struct {
  uint64_t back;
  uint16_t value, take;
  uint32_t gain;  // its credit, which is halved whenever it is tried
} Move;

typedef struct {
  size_t count;
  uint64_t place, tile;  // where the last searches ended, in the list of rare heaps and in `low`
} List;

struct Recall {
  size_t lists, each;
  List list[LISTS];
  Move move[MOVES];
};

// The search for the witnesses of one value.
typedef struct {
  Set lacking;
  uint64_t used;  // a bit for each word of `lacking` that may not be empty
  const Block *block;
  Span low;
  uint64_t limit, rare_parts, largest;  // no move splits off a part past `largest`
  uint16_t value;
} Search;

_Static_assert(sizeof(Recall) <= RECALL_MEMORY, "as the header says");

void clear_recall(Recall *recall, unsigned most) {
  recall->lists = MIN(LISTS, most + 1U);
  recall->each = MOVES / recall->lists;
  memset(recall->list, 0, sizeof recall->list);
}

// Returns how many heaps the move settles.  One that was found for another block need not be a move
// of each heap of this one; and Grundy's game has no equal split, which would give 0.
static uint32_t try_move(Search *search, Move move) {
  const Block *block = search->block;
  if (move.back - move.take > search->largest || move.back >= block->first ||
      (block->context->game->grundy && search->value == 0 && 2 * move.back >= block->first))
    return 0;
  return (uint32_t)block->context->vectors->strike(at(block->span, block->first - move.back),
                                                   search->value ^ move.value, &search->lacking,
                                                   &search->used);
}

static Move split_move(const Game *game, unsigned s, uint64_t part, uint16_t value) {
  return (Move){part + game->split[s], value, (uint16_t)game->split[s], 0};
}

// Each search gives a move with `back` 0 if it finds none.
static Move seek_rare_part(const Search *search, uint64_t heap, uint64_t *place) {
  const Context *context = search->block->context;
  uint64_t k = *place;
  for (uint64_t left = search->rare_parts, size; left > 0; left -= size, k += size) {
    if (k >= search->rare_parts) k = 0;
    size = MIN(TILE / 4, MIN(left, search->rare_parts - k));
    for (unsigned s = 0; s < context->game->splits; s++) {
      const uint16_t *remainder = at(search->block->span, heap - context->game->split[s]);
      for (uint64_t i = k; i < k + size; i++) {
        if ((*(remainder - context->heap[i]) ^ context->value[i]) != search->value) continue;
        *place = i;
        return split_move(context->game, s, context->heap[i], context->value[i]);
      }
    }
  }
  return (Move){0};
}

// Neighbouring tiles give much the same options, so the steps between them are long.  An odd step
// meets each number below a power of two.
static Move seek_any_part(const Search *search, uint64_t heap, uint64_t *tile) {
  const Context *context = search->block->context;
  const Game *game = context->game;
  uint64_t round = 1;
  while (round * TILE < search->limit) round *= 2;
  for (uint64_t i = 0; i < round; i++, *tile += (round * 633 / 1024) | 1) {
    uint64_t before = (*tile & (round - 1)) * TILE, last = MIN(search->limit, before + TILE);
    if (before >= last) continue;
    _Alignas(64) uint16_t reversed[TILE];
    context->vectors->reverse(at(search->low, before + 1), last - before, reversed);
    for (unsigned s = 0; s < game->splits; s++) {
      size_t found =
          context->vectors->find(reversed, at(search->block->span, heap - game->split[s] - last),
                                 last - before, search->value);
      if (found) return split_move(game, s, last + 1 - found, reversed[found - 1]);
    }
  }
  return (Move){0};
}

// Keeps the moves in order of their gain.  If the list is full, its last one goes.
static void remember(Move *moves, size_t *count, size_t most, Move move) {
  size_t i = *count < most ? (*count)++ : most - 1;
  for (; i > 0 && moves[i - 1].gain < move.gain; i--) moves[i] = moves[i - 1];
  moves[i] = move;
}

// Settles every heap of the search, or adds it to `open`.  Only a rare part gives a common value.
static void seek_value(Recall *recall, Search *search, Set *open) {
  const Block *block = search->block;
  const Game *game = block->context->game;
  for (unsigned take = 1; take <= game->places; take++)
    if (game->digit[take] & 2) try_move(search, (Move){.back = take, .take = (uint16_t)take});

  List *list = &recall->list[search->value % recall->lists];
  Move *moves = recall->move + search->value % recall->lists * recall->each;
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    Move move = moves[i];
    if (search->used) move.gain = move.gain / 2 + CREDIT * try_move(search, move);
    if (move.gain) remember(moves, &kept, recall->each, move);
  }
  list->count = kept;

  while (search->used) {
    size_t word = (size_t)__builtin_ctzll(search->used);
    size_t lane = 64 * word + (size_t)__builtin_ctzll(search->lacking.word[word]);
    uint64_t heap = block->first + lane;
    Move move = is_rare(game, block->context->class, heap, search->value)
                    ? seek_any_part(search, heap, &list->tile)
                    : seek_rare_part(search, heap, &list->place);
    if (move.back) move.gain = CREDIT * try_move(search, move);
    if (move.gain) remember(moves, &list->count, recall->each, move);
    if (!has(&search->lacking, lane)) continue;
    add(open, lane);
    search->lacking.word[word] &= search->lacking.word[word] - 1;
    search->used ^= (uint64_t)(search->lacking.word[word] == 0) << word;
  }
}

void check_by_recall(Recall *recall, Block *block, Span low, uint64_t limit,
                     bool (*is_late)(void)) {
  const Context *context = block->context;
  Search search = {.block = block, .low = low, .limit = limit, .rare_parts = far_rare_parts(block)};
  search.largest = MAX(limit, search.rare_parts ? context->heap[search.rare_parts - 1] : 0);
  unite(context, &block->open, &block->rare_valued);
  Set above;  // the heaps that have a smaller value still to seek
  memset(&above, 0xff, sizeof above);
  uint64_t used = UINT64_MAX;
  for (unsigned w = 0; w < block->most && !stopped(context); w++) {
    if (is_late()) {
      unite(context, &block->open, &above);
      return;
    }
    context->vectors->strike(at(block->span, block->first), (uint16_t)w, &above, &used);
    if (w == 0 && context->game->endless) continue;
    search.value = (uint16_t)w, search.used = 0;
    for (size_t i = 0; i < WORDS; i++) {
      search.lacking.word[i] = above.word[i] & ~block->open.word[i];
      search.used |= (uint64_t)(search.lacking.word[i] != 0) << i;
    }
    seek_value(recall, &search, &block->open);
  }
}
