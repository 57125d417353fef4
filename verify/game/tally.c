// Counts by value and parity of the heap, and the invariants and classes that follow from them.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "base/verdict.h"
#include "game/tally.h"

const char *const figure_names[] = {"mask",      "class",     "rare_count", "last_rare",
                                    "max_value", "max_index", "zero_count", "last_zero"};

Tally *new_tally(void) {
  Tally *tally = map_pages(sizeof *tally, false);
  if (!tally) finish(ERROR, "Out of memory.");
  return tally;
}

void free_tally(Tally *tally) {
  if (!tally) return;
  uint64_t paid = tally->paid * sizeof *tally->cell;
  munmap(tally, sizeof *tally);
  refund(paid);
}

void tally_reach(Tally *tally, unsigned limit) {
  tally->limit = MAX(tally->limit, limit);
  if (limit <= tally->paid) return;
  charge_or_finish((limit - tally->paid) * sizeof *tally->cell);
  tally->paid = limit;
}

// One word holds a count and, below it, the last place.
INLINE void see(uint64_t *word, uint64_t place) { *word = (*word | UINT32_MAX) + 1 + place; }

// A tally must be given its heaps in rising order, and under 2^32 at a time.
void tally_values(Tally *tally, uint64_t first, const uint16_t *values, uint64_t count) {
  uint16_t bits = 0;
  for (uint64_t i = 0; i < count; i++) bits |= values[i];
  // Four words for each value, so that equal values close together do not wait for one another.
  uint64_t(*seen)[4] = allocate(bits + 1U, sizeof *seen), unplaced = 0;
  uint64_t done = 0;
  for (; done + 4 <= count; done += 4)
#pragma GCC unroll 4
    for (uint64_t j = 0; j < 4; j++) see(&seen[values[done + j]][j], done);
  for (uint64_t j = 0; done + j < count; j++) see(&seen[values[done + j]][j], done);
  for (unsigned i = 0; i < 4 * (bits + 1U); i++) {
    uint64_t word = seen[i / 4][i % 4];
    if (word == 0) continue;
    tally_reach(tally, i / 4 + 1);
    Cell *cell = &tally->cell[i / 4][(first + i) % 2];
    if (cell->count == 0) cell->first = NONE, unplaced++;
    cell->count += word >> 32;
    cell->last = MAX(cell->last, first + (uint32_t)word + i % 4);
  }
  release(seen);
  for (uint64_t i = 0; unplaced > 0; i++) {
    Cell *cell = &tally->cell[values[i]][(first + i) % 2];
    if (cell->first == NONE) cell->first = first + i, unplaced--;
  }
}

void tally_merge(Tally *into, const Tally *from) {
  tally_reach(into, from->limit);
  for (unsigned i = 0; i < 2 * from->limit; i++) {
    Cell *a = &into->cell[i / 2][i % 2], b = from->cell[i / 2][i % 2];
    if (b.count == 0) continue;
    *a = a->count ? (Cell){a->count + b.count, MIN(a->first, b.first), MAX(a->last, b.last)} : b;
  }
}

void tally_clear(Tally *tally) {
  memset(tally->cell, 0, tally->limit * sizeof *tally->cell);
  tally->limit = 0;
}

// All ones, over the width of the largest value.
unsigned tally_bits(const Tally *tally) {
  unsigned bits = 1;
  while (bits + 1 < tally->limit) bits = 2 * bits + 1;
  return bits;
}

void tally_figures(const Tally *tally, const Game *game, Class class, uint64_t *figures) {
  memset(figures, 0xff, FIGURES * sizeof *figures);
  figures[MASK] = class.mask;
  figures[CLASS] = class.position;
  figures[RARE_COUNT] = figures[ZERO_COUNT] = 0;
  for (unsigned i = 0; i < 2 * tally->limit; i++) {
    unsigned value = i / 2;
    Cell cell = tally->cell[value][i % 2];
    if (cell.count == 0) continue;
    if (is_rare(game, class, i % 2, value)) {
      figures[LAST_RARE] = figures[RARE_COUNT] ? MAX(figures[LAST_RARE], cell.last) : cell.last;
      figures[RARE_COUNT] += cell.count;
    }
    if (value == 0) {
      figures[LAST_ZERO] = figures[ZERO_COUNT] ? MAX(figures[LAST_ZERO], cell.last) : cell.last;
      figures[ZERO_COUNT] += cell.count;
    }
    if (figures[MAX_VALUE] != value || cell.first < figures[MAX_INDEX])
      figures[MAX_INDEX] = cell.first;
    figures[MAX_VALUE] = value;
  }
}

// Sets excess[mask] to rare heaps minus common ones, for all masks at once, by a Walsh-Hadamard
// transform.  Returns the number of heaps.
static int64_t rare_excess(const Tally *tally, const Game *game, bool position, int64_t *excess) {
  unsigned size = tally_bits(tally) + 1;
  int64_t heaps = 0;
  memset(excess, 0, size * sizeof *excess);
  for (unsigned i = 0; i < 2 * size; i++) {
    int64_t count = (int64_t)tally->cell[i / 2][i % 2].count;
    excess[i / 2] += is_rare(game, (Class){0, position}, i % 2, 0) ? count : -count;
    heaps += count;
  }
  for (unsigned bit = 1; bit < size; bit *= 2)
    for (unsigned i = 0; i < size; i++)
      if (i & bit) {
        int64_t low = excess[i - bit], high = excess[i];
        excess[i - bit] = low + high;
        excess[i] = low - high;
      }
  return heaps;
}

// Among the classes that match the `wanted` figures (NONE matches all; of a mask only `bits`
// count): the fewest rare heaps, then the value class, then the lowest mask.  Mask 0 if none.
Class best_class(const Tally *tally, const Game *game, const uint64_t *wanted, unsigned bits) {
  Class best = {0};
  uint64_t fewest = NONE, figures[FIGURES];
  int64_t *excess = allocate(tally_bits(tally) + 1, sizeof *excess);
  for (unsigned position = 0; position <= game->has_position_class; position++) {
    if (wanted[CLASS] != NONE && wanted[CLASS] != position) continue;
    int64_t heaps = rare_excess(tally, game, position, excess);
    for (unsigned mask = 1, last = tally_bits(tally); mask <= last; mask++) {
      uint64_t rare = (uint64_t)(heaps + excess[mask]) / 2;
      if (rare >= fewest || (wanted[MASK] != NONE && ((wanted[MASK] ^ mask) & bits)) ||
          (wanted[RARE_COUNT] != NONE && wanted[RARE_COUNT] != rare))
        continue;
      if (wanted[LAST_RARE] != NONE) {
        stop_if_asked();
        tally_figures(tally, game, (Class){mask, position}, figures);
        if (figures[LAST_RARE] != wanted[LAST_RARE]) continue;
      }
      best = (Class){mask, position};
      fewest = rare;
    }
  }
  release(excess);
  return best;
}
