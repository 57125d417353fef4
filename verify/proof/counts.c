// The recount of a leg.  The planes that find its witnesses also give its counts.
#include "proof/counts.h"

#include <stdlib.h>
#include <string.h>

#include "base/verdict.h"
#include "vectors/dispatch.h"

static void widen(Counts *counts, size_t limit) {
  Cell(*cell)[2] = allocate(limit, sizeof *cell);
  if (counts->limit) memcpy(cell, counts->cell, counts->limit * sizeof *cell);
  release(counts->cell);
  *counts = (Counts){cell, limit};
}

void load_counts(Counts *counts, const Tally *tally) {
  counts->limit = 0;
  widen(counts, tally->limit);
  memcpy(counts->cell, tally->cell, tally->limit * sizeof *tally->cell);
}

static void count(Counts *counts, unsigned value, Cell more) {
  if (value >= counts->limit) widen(counts, value + 1);
  Cell *cell = &counts->cell[value][more.first % 2];
  *cell = (Cell){cell->count + more.count, cell->count ? cell->first : more.first, more.last};
}

void count_values(Counts *counts, Span span, Range range) {
  for (uint64_t n = range.from; n < range.to; n++) count(counts, *at(span, n), (Cell){1, n, n});
}

void count_planes(Counts *counts, const RareList *rare, const Plan *plan, const Set *planes,
                  Span span, Range piece) {
  const uint64_t even = 0x5555555555555555;
  size_t words = (piece.to - piece.from) / 64;
  uint64_t counted = 0;
  for (size_t k = 0; k < plan->planes; k++) {
    const uint64_t *word = (const uint64_t *)plane_of(plan, planes, plan->chosen[k]);
    for (unsigned parity = 0; parity < 2; parity++) {
      uint64_t among = even << parity, first = 0, last = words - 1;
      if (is_rare(rare->game, rare->class, parity, plan->chosen[k])) continue;
      uint64_t heaps = vectors.count_bits(word, words, among);
      if (heaps == 0) continue;
      while (!(word[first] & among)) first++;
      while (!(word[last] & among)) last--;
      first = 64 * first + (uint64_t)__builtin_ctzll(word[first] & among);
      last = 64 * last + 63 - (uint64_t)__builtin_clzll(word[last] & among);
      count(counts, plan->chosen[k], (Cell){heaps, piece.from + first, piece.from + last});
      counted += heaps;
    }
  }
  // The values with no plane.
  for (size_t block = 0; block < words / WORDS && counted < 64 * words; block++) {
    Set planed = {0};
    for (size_t k = 0; k < plan->planes; k++)
      vectors.unite(&planed, plane_of(plan, planes + block, plan->chosen[k]));
    for (size_t i = 0; i < WORDS; i++)
      for (uint64_t bits = ~planed.word[i]; bits; bits &= bits - 1, counted++) {
        uint64_t n = piece.from + block * BLOCK + 64 * i + (uint64_t)__builtin_ctzll(bits);
        count(counts, *at(span, n), (Cell){1, n, n});
      }
  }
}

char *miscount(const Counts *counts, const Tally *stored, uint64_t heaps) {
  for (size_t i = 0; i < 2 * MAX(counts->limit, stored->limit); i++) {
    Cell a = stored->cell[i / 2][i % 2],
         b = i / 2 < counts->limit ? counts->cell[i / 2][i % 2] : (Cell){0};
    if (memcmp(&a, &b, sizeof a) != 0)
      return text(
          "The stored tally of " U64 " heaps gives value %zu to " U64 " %s heaps (first " U64
          ", last " U64 "), but the replay gives it to " U64 " (first " U64 ", last " U64 ").",
          heaps, i / 2, a.count, i % 2 ? "odd" : "even", a.first, a.last, b.count, b.first, b.last);
  }
  return NULL;
}
