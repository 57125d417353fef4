#include "read/tally.h"

const char *const figure_names[] = {"mask",      "class",     "rare_count", "last_rare",
                                    "max_value", "max_index", "zero_count", "last_zero"};

void tally_add(Tally *tally, unsigned key, Cell more) {
  if (!tally->cell || key / 2 > tally_bits(tally)) {
    Cell *cells = allocate(tally_bits(&(Tally){.limit = key / 2 + 1}) + 1, sizeof(Cell[2]));
    if (tally->cell) memcpy(cells, tally->cell, tally->limit * sizeof(Cell[2]));
    release(tally->cell);
    tally->cell = cells;
  }
  tally->limit = MAX(tally->limit, key / 2 + 1);
  Cell *a = &tally->cell[key];
  *a = a->count ? (Cell){a->count + more.count, MIN(a->first, more.first), MAX(a->last, more.last)}
                : more;
}

// One word holds a count and, below it, the last place.
static inline void count_at(uint64_t *word, uint64_t place) {
  *word = (*word | UINT32_MAX) + 1 + place;
}

void tally_values(Tally *tally, uint64_t first, const uint16_t *values, uint64_t count) {
  uint16_t bits = 0;
  for (uint64_t i = 0; i < count; i++) bits |= values[i];
  // Four words for each value, so that equal values close together do not wait for one another.
  uint64_t(*seen)[4] = allocate(bits + 1U, sizeof *seen), unplaced = 0;
  uint64_t done = 0;
  for (; done + 4 <= count; done += 4)
#pragma GCC unroll 4
    for (uint64_t j = 0; j < 4; j++) count_at(&seen[values[done + j]][j], done);
  for (uint64_t j = 0; done + j < count; j++) count_at(&seen[values[done + j]][j], done);
  for (unsigned i = 0; i < 4 * (bits + 1U); i++) {
    uint64_t word = seen[i / 4][i % 4];
    if (word == 0) continue;
    unsigned key = i / 4 * 2 + (unsigned)((first + i) % 2);
    unplaced += cell_of(tally, key).count == 0;
    tally_add(tally, key, (Cell){word >> 32, NONE, first + (uint32_t)word + i % 4});
  }
  release(seen);
  for (uint64_t i = 0; unplaced > 0; i++) {
    Cell *cell = &tally->cell[2U * values[i] + (first + i) % 2];
    if (cell->first == NONE) cell->first = first + i, unplaced--;
  }
}

void tally_merge(Tally *into, const Tally *from) {
  for (unsigned key = 0; key < 2 * from->limit; key++)
    if (from->cell[key].count) tally_add(into, key, from->cell[key]);
}

void tally_clear(Tally *tally) {
  release(tally->cell);
  *tally = (Tally){0};
}

unsigned tally_bits(const Tally *tally) {
  return UINT32_MAX >> __builtin_clz(MAX(tally->limit, 2) - 1);
}

Fault miscount(const Tally *counted, const Tally *stored, uint64_t heaps) {
  for (unsigned key = 0; key < 2 * MAX(counted->limit, stored->limit); key++) {
    Cell a = cell_of(stored, key), b = cell_of(counted, key);
    if (memcmp(&a, &b, sizeof a) != 0)
      return FAULT(FAILED, NONE,
                   "The stored tally of " U64 " heaps gives value %u to " U64
                   " %s heaps (first " U64 ", last " U64 "), but the values give it to " U64
                   " (first " U64 ", last " U64 ").",
                   heaps, key / 2, a.count, key % 2 ? "odd" : "even", a.first, a.last, b.count,
                   b.first, b.last);
  }
  return (Fault){0};
}

void tally_figures(const Tally *tally, const Game *game, Class class, uint64_t *figures) {
  memset(figures, 0xff, FIGURES * sizeof *figures);
  figures[MASK] = class.mask;
  figures[CLASS] = class.position;
  figures[RARE_COUNT] = figures[ZERO_COUNT] = 0;
  for (unsigned i = 0; i < 2 * tally->limit; i++) {
    unsigned value = i / 2;
    Cell cell = tally->cell[i];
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
    int64_t count = (int64_t)cell_of(tally, i).count;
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

Class sparsest_class(const Tally *tally, const Game *game) {
  return best_class(tally, game, (uint64_t[]){NONE, NONE, NONE, NONE}, 0);
}

RareHeaps rare_heaps_of(const Tally *tally, const Game *game, Class class) {
  uint64_t figures[FIGURES];
  tally_figures(tally, game, class, figures);
  return (RareHeaps){class, figures[RARE_COUNT], figures[RARE_COUNT] ? figures[LAST_RARE] : 0};
}
