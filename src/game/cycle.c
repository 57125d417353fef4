#include "game/cycle.h"

#include "base/arithmetic.h"

enum { PIECE = 1 << 13 };

static uint64_t rest_of_segment(uint64_t heap) { return SEGMENT_HEAPS - heap % SEGMENT_HEAPS; }

/* Compares some heaps from *heap on, and before `to`, with those `shift` later.  Moves *heap past
 * them, and *agreed past the last one that differs, if one does. */
static bool compare_piece(struct cycle cycle, uint64_t *heap, uint64_t to, uint64_t shift,
                          uint64_t *agreed, struct failure *failure) {
  uint16_t earlier[PIECE], later[PIECE];
  uint64_t from = *heap, count = least(least(to - from, PIECE),
                                       least(rest_of_segment(from), rest_of_segment(from + shift)));
  struct source source = cycle.values;
  if (stop_asked(cycle.stop))
    return fail(failure, STATUS_STOPPED, "stopped while seeking a period");
  if (!source.read(source.context, from, from + count, earlier, failure) ||
      !source.read(source.context, from + shift, from + shift + count, later, failure))
    return false;
  *heap += count;
  while (count && earlier[count - 1] == later[count - 1]) count--;
  if (count) *agreed = from + count;
  return true;
}

bool cycle_repeats(struct cycle cycle, uint64_t heap, uint64_t shift, bool *same,
                   struct failure *failure) {
  uint64_t agreed = 0;
  for (uint64_t from = heap - cycle.state; from < heap && !agreed;)
    if (!compare_piece(cycle, &from, heap, shift, &agreed, failure)) return false;
  *same = !agreed;
  return true;
}

static bool least_period(struct cycle cycle, uint64_t heap, uint64_t *period,
                         struct failure *failure) {
  for (uint64_t prime = 2, unfactored = *period; unfactored > 1; prime++) {
    if (prime * prime > unfactored) prime = unfactored;
    for (bool same = true; unfactored % prime == 0; unfactored /= prime) {
      if (same && !cycle_repeats(cycle, heap, *period / prime, &same, failure)) return false;
      if (same) *period /= prime;
    }
  }
  return true;
}

/* A state that comes again is followed by others that do.  So go back from `high` in longer and
 * longer steps to one that does not, halve the gap, and read what is left of it. */
static bool least_preperiod(struct cycle cycle, uint64_t high, struct periodicity *found,
                            struct failure *failure) {
  uint64_t low = 0;
  for (uint64_t step = cycle.step;; step *= 2) {
    uint64_t heap = most(high - least(high, step), low + (high - low + cycle.grain) / 2);
    heap -= heap % cycle.grain;
    if (heap <= most(low, cycle.state) || heap >= high) break;
    bool same;
    if (!cycle_repeats(cycle, heap, found->period, &same, failure)) return false;
    *(same ? &high : &low) = heap;
    step = least(step, high);
  }
  found->preperiod = 0;
  for (uint64_t heap = low - least(low, cycle.state);
       heap < high && heap <= most(low, found->preperiod) + cycle.state;)
    if (!compare_piece(cycle, &heap, high, found->period, &found->preperiod, failure)) return false;
  return true;
}

bool cycle_least(struct cycle cycle, uint64_t heap, uint64_t shift, struct periodicity *found,
                 struct failure *failure) {
  found->period = shift;
  return least_period(cycle, heap, &found->period, failure) &&
         least_preperiod(cycle, heap, found, failure);
}
