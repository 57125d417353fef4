// Witnesses for a block whose heaps need large parts.  Where values nearly repeat, in a pattern
// that drifts, the small parts all give the same few options, and no plan lasts.  But a move that
// is a witness for one heap is then one for many of its neighbours.  So each move that a search
// finds is tried on the whole block, and again on the next.
//
// What is remembered bears only on speed: strike() reads the values anew for every heap.
#include "proof/recall.h"

#include <string.h>

#include "base/verdict.h"
#include "vectors/dispatch.h"

enum {
  MOVES = 1 << 17,  // that are remembered, for all values
  LISTS = 1 << 11,  // more values than this share them
  CREDIT = 16,      // for a heap settled, so that a move outlasts a few blocks in which it is idle
  TILE = 1024,      // neighbouring parts that are searched at once
};

// It leaves a part of this value, beside the heap that lies `back` before the one that is split.
typedef struct {
  uint64_t back;
  uint16_t value;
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
  uint64_t limit, rare_parts, reach;  // no move goes further back than `reach`
  uint16_t value;
} Hunt;

Recall *new_recall(unsigned most) {
  Recall *recall = allocate(1, sizeof *recall);
  recall->lists = MIN(LISTS, most + 1U);
  recall->each = MOVES / recall->lists;
  return recall;
}

// Returns how many heaps the move settles.  One that was found for another block need not be a move
// of each heap of this one; and Grundy's game has no equal split, which would give 0.
static uint32_t try_move(Hunt *hunt, Move move) {
  const Block *block = hunt->block;
  if (move.back > hunt->reach ||
      (block->rare->game->grundy && hunt->value == 0 && 2 * move.back >= block->first))
    return 0;
  return (uint32_t)vectors.strike(at(block->span, block->first - move.back),
                                  hunt->value ^ move.value, &hunt->lacking, &hunt->used);
}

// Each search gives a move with `back` 0 if it finds none.
static Move seek_rare_part(const Hunt *hunt, uint64_t heap, uint64_t *place) {
  const RareList *rare = hunt->block->rare;
  uint64_t k = *place;
  for (uint64_t left = hunt->rare_parts, size; left > 0; left -= size, k += size) {
    if (k >= hunt->rare_parts) k = 0;
    size = MIN(TILE / 4, MIN(left, hunt->rare_parts - k));
    for (unsigned s = 0; s < rare->game->splits; s++) {
      const uint16_t *rest = at(hunt->block->span, heap - rare->game->split[s]);
      for (const Part *part = rare->entry + k, *end = part + size; part < end; part++) {
        if ((*(rest - (*part >> 16)) ^ (uint16_t)*part) != hunt->value) continue;
        *place = (uint64_t)(part - rare->entry);
        return (Move){(*part >> 16) + rare->game->split[s], (uint16_t)*part, 0};
      }
    }
  }
  return (Move){0};
}

// Neighbouring tiles give much the same options, so the steps between them are long.  An odd step
// meets each number below a power of two.
static Move seek_any_part(const Hunt *hunt, uint64_t heap, uint64_t *tile) {
  const Game *game = hunt->block->rare->game;
  uint64_t round = 1;
  while (round * TILE < hunt->limit) round *= 2;
  for (uint64_t i = 0; i < round; i++, *tile += (round * 633 / 1024) | 1) {
    uint64_t before = (*tile & (round - 1)) * TILE, last = MIN(hunt->limit, before + TILE);
    if (before >= last) continue;
    _Alignas(64) uint16_t reversed[TILE];
    vectors.reverse(at(hunt->low, before + 1), last - before, reversed);
    for (unsigned s = 0; s < game->splits; s++) {
      size_t found = vectors.find(reversed, at(hunt->block->span, heap - game->split[s] - last),
                                  last - before, hunt->value);
      if (found) return (Move){last + 1 - found + game->split[s], reversed[found - 1], 0};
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

// Settles every heap of the hunt, or adds it to `open`.  Only a rare part gives a common value.
static void hunt_value(Recall *recall, Hunt *hunt, Set *open) {
  const Block *block = hunt->block;
  const Game *game = block->rare->game;
  for (unsigned take = 1; take <= game->places; take++)
    if (game->digit[take] & 2) try_move(hunt, (Move){.back = take});

  List *list = &recall->list[hunt->value % recall->lists];
  Move *moves = recall->move + hunt->value % recall->lists * recall->each;
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    Move move = moves[i];
    if (hunt->used) move.gain = move.gain / 2 + CREDIT * try_move(hunt, move);
    if (move.gain) remember(moves, &kept, recall->each, move);
  }
  list->count = kept;

  while (hunt->used) {
    size_t word = (size_t)__builtin_ctzll(hunt->used);
    size_t lane = 64 * word + (size_t)__builtin_ctzll(hunt->lacking.word[word]);
    uint64_t heap = block->first + lane;
    Move move = is_rare(game, block->rare->class, heap, hunt->value)
                    ? seek_any_part(hunt, heap, &list->tile)
                    : seek_rare_part(hunt, heap, &list->place);
    if (move.back) move.gain = CREDIT * try_move(hunt, move);
    if (move.gain) remember(moves, &list->count, recall->each, move);
    if (!has(&hunt->lacking, lane)) continue;
    add(open, lane);
    hunt->lacking.word[word] &= hunt->lacking.word[word] - 1;
    hunt->used ^= (uint64_t)(hunt->lacking.word[word] == 0) << word;
  }
}

void check_by_recall(Recall *recall, Block *block, Span low, uint64_t limit, double deadline) {
  const RareList *rare = block->rare;
  Hunt hunt = {.block = block, .low = low, .limit = limit, .rare_parts = far_rare_parts(block)};
  uint64_t largest = MAX(limit, hunt.rare_parts ? rare->entry[hunt.rare_parts - 1] >> 16 : 0);
  hunt.reach = MIN(largest + rare->game->places, block->first - 1);
  vectors.unite(&block->open, &block->rare_valued);
  Set above;  // the heaps that have a smaller value still to seek
  memset(&above, 0xff, sizeof above);
  uint64_t used = UINT64_MAX;
  for (unsigned w = 0; w < block->most && !stopping(); w++) {
    if (seconds() > deadline) {
      vectors.unite(&block->open, &above);
      return;
    }
    vectors.strike(at(block->span, block->first), (uint16_t)w, &above, &used);
    if (w == 0 && rare->game->endless) continue;
    hunt.value = (uint16_t)w, hunt.used = 0;
    for (size_t i = 0; i < WORDS; i++) {
      hunt.lacking.word[i] = above.word[i] & ~block->open.word[i];
      hunt.used |= (uint64_t)(hunt.lacking.word[i] != 0) << i;
    }
    hunt_value(recall, &hunt, &block->open);
  }
}
