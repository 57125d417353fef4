#include "study/quotient/sets.h"

#include <stdbool.h>
#include <string.h>

static uint64_t has_bit(const uint64_t *row, unsigned bit) { return row[bit / 64] >> bit % 64 & 1; }

static void set_bit(uint64_t *row, unsigned bit) { row[bit / 64] |= UINT64_C(1) << bit % 64; }

static uint16_t add_set(struct level *level, struct set set) {
  size_t number = level->sets.count, words = row_words(level);
  if (number == level->limit) longjmp(*level->on_full, 1);
  set.first_with_tail = set.first_with_head = NO_SET;
  PUSH(level->sets, set);
  for (unsigned heap = 0; heap < level->number; heap++) PUSH(level->shifts, NO_SET);
  RESERVE(level->meets, (number + 1) * words);
  memset(set_meets(level, (unsigned)number), 0, words * sizeof(uint64_t));
  return (uint16_t)number;
}

/* Two sets meet if their heads do or their tails do.  This is for a new set with a preperiod: its
 * tail is older, so what that meets is known. */
static void note_meetings_of_prefixed(struct level *level, unsigned newest) {
  const struct set *sets = level->sets.item;
  const uint64_t *heads = set_meets(level->below, sets[newest].head);
  const uint64_t *tails = set_meets(level, sets[newest].tail);
  for (unsigned first = 0; first <= newest; first += 64) {
    uint64_t met = 0;
    for (unsigned b = first; b < first + 64 && b <= newest; b++)
      met |= (has_bit(heads, sets[b].head) | has_bit(tails, sets[b].tail)) << b % 64;
    set_meets(level, newest)[first / 64] = met;
    for (; met; met &= met - 1)
      set_bit(set_meets(level, first + (unsigned)__builtin_ctzll(met)), newest);
  }
}

/* For a new set without a preperiod.  If the other has one, its tail is older and was done before
 * it.  If not, the two are followed until both are back at their start. */
static bool periodic_meets(const struct level *level, unsigned periodic, unsigned other) {
  const struct set *sets = level->sets.item;
  unsigned a = periodic, b = other;
  do {
    if (has_bit(set_meets(level->below, sets[a].head), sets[b].head)) return true;
    if (sets[b].preperiod) return has_bit(set_meets(level, sets[a].tail), sets[b].tail);
    a = sets[a].tail;
    b = sets[b].tail;
  } while (a != periodic || b != other);
  return false;
}

static void note_meetings_of_period(struct level *level, unsigned first) {
  for (unsigned b = 0; b < level->sets.count; b++)
    for (unsigned a = first; a < level->sets.count; a++)
      if (periodic_meets(level, a, b)) {
        set_bit(set_meets(level, a), b);
        set_bit(set_meets(level, b), a);
      }
}

void level_start_lowest(struct level *level, unsigned limit, jmp_buf *on_full) {
  *level = (struct level){.limit = limit, .on_full = on_full};
  add_set(level, (struct set){0});
  add_set(level, (struct set){0});
  set_bit(set_meets(level, HOLDS_EMPTY_POSITION), HOLDS_EMPTY_POSITION);
}

void level_start_above(struct level *level, struct level *below) {
  *level = (struct level){.below = below,
                          .number = below->number + 1,
                          .limit = below->limit,
                          .on_full = below->on_full};
}

void level_free(struct level *level) {
  free(level->sets.item);
  free(level->shifts.item);
  free(level->meets.item);
  free(level->slices.item);
}

static bool has_slices(const struct level *level, unsigned set, const uint16_t *slices,
                       size_t count) {
  for (size_t k = 0; k < count; k++, set = level->sets.item[set].tail)
    if (level->sets.item[set].head != slices[k]) return false;
  return true;
}

static uint16_t periodic_set(struct level *level, const uint16_t *slices, size_t count) {
  size_t period = 1;
  while (count % period || memcmp(slices, slices + period, (count - period) * sizeof *slices) != 0)
    period++;
  struct set *heads = level->below->sets.item;
  for (uint16_t set = heads[*slices].first_with_head; set != NO_SET;
       set = level->sets.item[set].next)
    if (level->sets.item[set].period == period && has_slices(level, set, slices, period))
      return set;
  size_t first = level->sets.count;
  for (size_t k = 0; k < period; k++) {
    uint16_t *chain = &heads[slices[k]].first_with_head;
    *chain = add_set(level, (struct set){.head = slices[k],
                                         .tail = (uint16_t)(first + (k + 1) % period),
                                         .period = (uint16_t)period,
                                         .next = *chain});
  }
  note_meetings_of_period(level, (unsigned)first);
  return (uint16_t)first;
}

static uint16_t prefixed_set(struct level *level, uint16_t head, uint16_t tail) {
  struct set after = level->sets.item[tail];
  if (!after.preperiod) {
    uint16_t before = tail;
    for (unsigned k = 1; k < after.period; k++) before = level->sets.item[before].tail;
    if (level->sets.item[before].head == head) return before;
  }
  for (uint16_t set = after.first_with_tail; set != NO_SET; set = level->sets.item[set].next)
    if (level->sets.item[set].head == head) return set;
  uint16_t set = add_set(level, (struct set){.head = head,
                                             .tail = tail,
                                             .preperiod = (uint16_t)(after.preperiod + 1),
                                             .period = after.period,
                                             .next = after.first_with_tail});
  level->sets.item[tail].first_with_tail = set;
  note_meetings_of_prefixed(level, set);
  return set;
}

uint16_t set_of_slices(struct level *level, const uint16_t *slices, size_t count, size_t period) {
  uint16_t set = periodic_set(level, slices + count - period, period);
  for (size_t k = count - period; k--;) set = prefixed_set(level, slices[k], set);
  return set;
}

static uint16_t *shift_entry(const struct level *level, unsigned set, unsigned heap) {
  return &level->shifts.item[(size_t)set * level->number + heap];
}

/* Shifts the slices one by one, up to a tail whose shift is known or the end of a period. */
uint16_t set_shift(struct level *level, uint16_t set, unsigned heap) {
  struct set whole = level->sets.item[set];
  if (heap == level->number) return whole.tail;
  uint16_t shifted = *shift_entry(level, set, heap);
  if (shifted != NO_SET) return shifted;
  size_t count = 0;
  RESERVE(level->slices, (size_t)whole.preperiod + whole.period);
  for (unsigned rest = set; shifted == NO_SET && count < (size_t)whole.preperiod + whole.period;) {
    level->slices.item[count++] = set_shift(level->below, level->sets.item[rest].head, heap);
    rest = level->sets.item[rest].tail;
    shifted = *shift_entry(level, rest, heap);
  }
  if (shifted == NO_SET)
    shifted = set_of_slices(level, level->slices.item, count, whole.period);
  else
    while (count--) shifted = prefixed_set(level, level->slices.item[count], shifted);
  return *shift_entry(level, set, heap) = shifted;
}
