#include "kernel/stream/generator.h"

#include "base/arithmetic.h"

static uint64_t heaps_with(const struct tally *tally, unsigned value) {
  return tally->entry[value][0].count + tally->entry[value][1].count;
}

unsigned generator_limit(const struct tally *tally, struct coding coding) {
  unsigned top = 0;
  for (unsigned value = 0; value < tally->span; value++)
    if (heaps_with(tally, value)) top = (unsigned)most(top, coding_index(coding, value));
  return (unsigned)round_up(top + 1, 8);
}

uint64_t heaps_from_index(const struct tally *tally, struct coding coding, unsigned index) {
  uint64_t count = 0;
  for (unsigned value = index; value < tally->span; value++)
    if (coding_index(coding, value) >= index) count += heaps_with(tally, value);
  return count;
}

double index_spread(const struct tally *tally, struct coding coding) {
  double pairs = 0;
  for (unsigned value = 0; value < tally->span; value++) {
    unsigned twin = value ^ (coding.below + 1U); /* the other value with this index */
    uint64_t same = heaps_with(tally, value) + (twin < tally->span ? heaps_with(tally, twin) : 0);
    pairs += (double)heaps_with(tally, value) * (double)same;
  }
  return (double)tally->to * (double)tally->to / pairs;
}

unsigned generator_bound(const struct tally *tally, struct coding coding, uint64_t share) {
  unsigned bound = (unsigned)round_up(generator_limit(tally, coding), 16);
  while (bound > 16 && heaps_from_index(tally, coding, bound - 16) <= tally->to / share)
    bound -= 16;
  return bound;
}

/* Under a position class the option 0 of endless ones is common at every other heap. */
bool generator_serves(const struct game *game, const struct tally *tally, struct coding coding) {
  return most(generator_limit(tally, coding), coding.below) <= NO_ROW / 2 &&
         !(game->endless_ones && coding.by_position);
}
