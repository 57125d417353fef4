// Checks heaps against the definition, reading the table a few segments at a time.
//
// G(n) = g when every value below g is an option of n (has a witness) and g is not.  A split gives
// a common option only if exactly one part is rare.  So the splits with a rare part settle every
// common value, while a rare value's absence needs every split.
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "base/verdict.h"
#include "proof/heaps.h"
#include "proof/vectors.h"
#include "read/resident.h"

enum {
  TILE = 4096,             // splits looked at together
  FEW = 32,                // up to so many values are sought one by one, in vectors
  MARK_COST = 12,          // of a scalar step, in lanes of a vector step
  SEGMENT_COST = 1 << 26,  // of reading a segment, likewise
};

static _Thread_local uint8_t seen[VALUES];

// Reads 64 marks before it moves any value: a load that waits on a store is slow on many machines.
static void end_marks(Check *check) {
  const uint8_t *marks = seen;
  check->wrong |= marks[check->value];
  uint16_t *kept = check->missing, *end = kept + check->missings;
  for (const uint16_t *value = kept; value < end; value += MIN(64, end - value)) {
    uint64_t unseen = 0;
    for (ptrdiff_t i = MIN(64, end - value); i-- > 0;) unseen = 2 * unseen + !marks[value[i]];
    for (; unseen; unseen &= unseen - 1) *kept++ = value[__builtin_ctzll(unseen)];
  }
  check->missings = (unsigned)(kept - check->missing);
}

// Options are marked in `seen` between this call and end_marks().
static void begin_marks(const Check *check) {
  uint8_t *marks = seen;
  const uint16_t *missing = check->missing;
  marks[check->value] = 0;
  for (unsigned i = 0, count = check->missings; i < count; i++) marks[missing[i]] = 0;
}

static bool is_open(const Check *check) {
  return !check->wrong && (check->missings > 0 || !check->absent);
}

static uint64_t minus(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }

// Marks the options that leave one heap or none.  False if one of them was dropped.
static bool mark_takes(const RareList *rare, uint64_t heap) {
  const Game *game = rare->game;
  bool whole = true;
  for (unsigned take = 1; take <= game->places && take <= heap; take++) {
    if (heap == take && game->digit[take] & 1) seen[0] = 1;
    if (heap == take || !(game->digit[take] & 2)) continue;
    if (is_dropped(rare->table, heap - take, heap - take + 1))
      whole = false;
    else
      seen[G[heap - take]] = 1;
  }
  return whole;
}

// The index in the list of the first rare heap from `heap` on.
uint64_t first_rare_from(const RareList *rare, uint64_t heap) {
  uint64_t low = 0, high = rare->count;
  while (low < high) {
    uint64_t middle = (low + high) / 2;
    if (rare->entry[middle] >> 16 < heap)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Whether a common value is still in question.
static bool needs_rare_parts(const RareList *rare, const Check *check) {
  bool needs = !check->absent && !is_rare(rare->game, rare->class, check->heap, check->value);
  for (unsigned i = 0; i < check->missings && !needs; i++)
    needs = !is_rare(rare->game, rare->class, check->heap, check->missing[i]);
  return needs && !check->wrong;
}

// Tries the splits that have one of the rare heaps first..end-1 of the list as a part.
static void try_rare_parts(const RareList *rare, uint64_t first, uint64_t end, Check *check) {
  const Manifest *m = &rare->table->manifest;
  const uint16_t *values = G;
  uint8_t *marks = seen;
  uint64_t dropped_from = m->dropped_from, dropped = m->dropped_to - m->dropped_from;
  begin_marks(check);
  for (unsigned s = 0; s < rare->game->splits; s++) {
    uint64_t rest = minus(check->heap, rare->game->split[s]);
    uint64_t stop = MIN(end, first_rare_from(rare, rest));
    uint64_t half = rare->game->grundy && rest % 2 == 0 ? rest / 2 : 0;
    for (const uint64_t *entry = rare->entry + first; entry < rare->entry + stop; entry++) {
      uint64_t other = rest - (*entry >> 16);
      if (other - dropped_from < dropped)
        check->partial = true;
      else if (other != half)
        marks[values[other] ^ (uint16_t)*entry] = 1;
    }
    check->work += MARK_COST * minus(stop, first);
  }
  end_marks(check);
}

INLINE bool any_xor_is(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value) {
  uint16_t least = UINT16_MAX;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    uint16_t difference = a[i] ^ b[i] ^ value;
    least = MIN(least, difference);
  }
  return least == 0;
}

// Tries the options a[i] ^ b[i], of which there are at most TILE.
VECTORISED static void try_options(const uint16_t *a, const uint16_t *b, size_t count,
                                   Check *check) {
  uint8_t *marks = seen;
  check->work += check->absent ? 0 : count;
  if (!check->absent && any_xor_is(a, b, count, check->value)) check->wrong = true;
  for (size_t size; count > 0 && check->missings > 0; a += size, b += size, count -= size) {
    size = MIN(count, check->missings > 4 ? TILE / 4 : TILE);
    check->work += size * MIN(MARK_COST, check->missings);
    begin_marks(check);
    if (check->missings > FEW)
      for (size_t i = 0; i < size; i++) marks[a[i] ^ b[i]] = 1;
    else
      for (const uint16_t *w = check->missing; w < check->missing + check->missings; w++)
        marks[*w] = any_xor_is(a, b, size, *w);
    end_marks(check);
  }
}

// One past the largest smaller part of a split of `rest` counters.
static uint64_t parts_end(const Game *game, uint64_t rest) {
  return game->grundy ? (rest + 1) / 2 : rest / 2 + 1;
}

// Tries the splits whose smaller part is in from..to-1.  reversed[i] is G(to - 1 - i).
static void try_tile(const RareList *rare, const uint16_t *reversed, uint64_t from, uint64_t to,
                     Check *check) {
  const Manifest *m = &rare->table->manifest;
  for (unsigned s = 0; s < rare->game->splits && is_open(check); s++) {
    uint64_t rest = minus(check->heap, rare->game->split[s]);
    uint64_t end = MIN(to, parts_end(rare->game, rest));
    if (end <= from) continue;
    uint64_t low = rest - (end - 1), high = rest - from + 1;  // the larger parts
    const uint16_t *small = reversed + (to - end);
    if (is_dropped(rare->table, low, high)) {
      check->partial = true;
      if (high <= m->dropped_to) continue;
      small += m->dropped_to - low;
      low = m->dropped_to;
    }
    try_options(small, G + low, high - low, check);
  }
}

VECTORISED static void try_splits(const RareList *rare, uint64_t from, uint64_t to, Check *checks,
                                  size_t count) {
  static _Thread_local _Alignas(64) uint16_t reversed[TILE];
  for (uint64_t end; from < to && !stopping(); from = end) {
    bool open = false;
    for (size_t i = 0; i < count; i++) open |= is_open(&checks[i]);
    if (!open) return;
    end = MIN(to, from + TILE);
    const uint16_t *last = G + end - 1;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)(end - from); i++) reversed[i] = last[-i];
    for (size_t i = 0; i < count; i++) try_tile(rare, reversed, from, end, &checks[i]);
  }
}

// Holds the parts from..to-1 if `both`, and their partners in the splits of heaps low..high.
static void hold_partners(uint64_t low, uint64_t high, uint64_t from, uint64_t to, bool both) {
  hold(minus(low, MAX_TAKE + to), minus(high + 1, from), from, both ? to : from);
}

// Takes rising heaps that span at most a segment, and finishes what is open of each.  Returns the
// first that is not shown to be right, or NONE; the answer means nothing once stopping() is true.
// Adds to `work` a measure of the effort that depends on the heaps alone.
uint64_t settle(const RareList *rare, Check *checks, size_t count, uint64_t *work) {
  uint64_t low = checks[0].heap, high = checks[count - 1].heap, steps = 1;
  hold(minus(low, MAX_TAKE), high, 0, 0);
  for (Check *check = checks; check < checks + count; check++) {
    begin_marks(check);
    check->partial = !mark_takes(rare, check->heap);
    end_marks(check);
  }

  for (uint64_t first = 0, end; first < first_rare_from(rare, high) && !stopping(); first = end) {
    bool needed = false;
    for (size_t i = 0; i < count && !needed; i++) needed = needs_rare_parts(rare, &checks[i]);
    if (!needed) break;
    uint64_t from = rare->entry[first] >> 16;
    end = first_rare_from(rare, from - from % SEGMENT + SEGMENT);
    hold_partners(low, high, from, (rare->entry[end - 1] >> 16) + 1, false);
    steps++;
#pragma omp parallel for schedule(dynamic, 4)
    for (size_t i = 0; i < count; i++)
      for (uint64_t at = first; at < end && needs_rare_parts(rare, &checks[i]) && !stopping();
           at += TILE)
        try_rare_parts(rare, at, MIN(end, at + TILE), &checks[i]);
  }
  for (Check *check = checks; check < checks + count; check++) {
    if (check->partial) continue;
    check->absent = !is_rare(rare->game, rare->class, check->heap, check->value);
    check->wrong |= needs_rare_parts(rare, check);  // a smaller common value is no option
  }

  size_t group = omp_get_level() ? GROUP : MIN(GROUP, count / (2 * options.threads) + 1);
  for (uint64_t from = 1, to; from <= high / 2 && rare->game->splits && !stopping(); from = to) {
    to = MIN(high / 2 + 1, from - from % SEGMENT + SEGMENT);
    bool open = false, dropped = is_dropped(rare->table, from, to);
    for (Check *check = checks; check < checks + count; check++) {
      open |= is_open(check);
      check->partial |= dropped && is_open(check);
    }
    if (!open || dropped) break;
    hold_partners(low, high, from, to, true);
    steps += 2;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i += group) {
      // The smallest heaps have small values and make poor witnesses, so they come last.
      uint64_t middle = (from + to) / 2;
      try_splits(rare, middle, to, checks + i, MIN(group, count - i));
      try_splits(rare, from, middle, checks + i, MIN(group, count - i));
    }
  }
  *work += steps * SEGMENT_COST;
  for (const Check *check = checks; check < checks + count; check++) {
    *work += check->work;
    if (check->wrong || check->missings > 0 || (check->partial && !check->absent))
      return check->heap;
  }
  return NONE;
}

// Settles up to BATCH rising heaps of one segment from nothing.
uint64_t check_heaps(const RareList *rare, const uint64_t *heaps, size_t count, uint64_t *work) {
  enum { POOL = 1 << 19 };
  static Check checks[BATCH];
  static uint16_t pool[POOL];
  uint64_t suspect = NONE;
  for (size_t taken; count > 0 && suspect == NONE; heaps += taken, count -= taken) {
    hold(heaps[0], heaps[count - 1] + 1, 0, 0);
    size_t used = 0;
    for (taken = 0; taken < count && used + G[heaps[taken]] <= POOL; taken++) {
      uint16_t value = G[heaps[taken]];
      checks[taken] =
          (Check){.heap = heaps[taken], .value = value, .missing = pool + used, .missings = value};
      for (uint16_t smaller = 0; smaller < value; smaller++) pool[used++] = smaller;
    }
    suspect = settle(rare, checks, taken, work);
  }
  return suspect;
}

// The definition and nothing else, to say what a suspect heap should be.  With dropped heaps it
// gives a lower bound, and `exact` says whether the rare heaps show that to be the value.
uint64_t plain_mex(const RareList *rare, uint64_t heap, bool *exact) {
  const Game *game = rare->game;
  memset(seen, 0, sizeof seen);
  hold(minus(heap, MAX_TAKE), heap, 0, 0);
  bool whole = mark_takes(rare, heap), all_rare_parts = whole;
  for (unsigned s = 0; s < game->splits; s++) {
    uint64_t rest = minus(heap, game->split[s]);
    for (uint64_t from = 1, to; from < parts_end(game, rest); from = to) {
      to = MIN(parts_end(game, rest),
               from + SEGMENT - MAX(from % SEGMENT, ~(rest - from) % SEGMENT));
      if (is_dropped(rare->table, from, to) ||
          is_dropped(rare->table, rest - to + 1, rest - from + 1)) {
        whole = false;
        all_rare_parts &=
            first_rare_from(rare, from) == first_rare_from(rare, to) &&
            first_rare_from(rare, rest - to + 1) == first_rare_from(rare, rest - from + 1);
        continue;
      }
      stop_if_asked();
      hold(from, to, rest - to + 1, rest - from + 1);
      for (uint64_t part = from; part < to; part++) seen[G[part] ^ G[rest - part]] = 1;
    }
  }
  unsigned mex = 0;
  while (mex < VALUES && seen[mex]) mex++;
  *exact = whole || (all_rare_parts && !is_rare(game, rare->class, heap, mex));
  return mex;
}
