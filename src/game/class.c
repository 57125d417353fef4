#include "game/class.h"

#include <ctype.h>
#include <stdlib.h>

bool mask_parse(const char *text, unsigned *mask, struct failure *failure) {
  char *end = NULL;
  unsigned long number = strtoul(text, &end, 16);
  if (!isxdigit((unsigned char)*text) || *end || number < 1 || number > UINT16_MAX)
    return fail(failure, STATUS_USAGE,
                "'%.60s' is not a mask: write one in hexadecimal, from 0x1 to 0xffff", text);
  *mask = (unsigned)number;
  return true;
}

/* Fills counts[mask] with the number of rare heaps, for every mask below 2^tally_width().  The
 * Walsh-Hadamard transform of the histogram gives rare minus common for all of them at once. */
static void class_rare_counts(const struct game *game, const struct tally *tally, bool by_position,
                              int64_t *counts) {
  unsigned masks = 1U << tally_width(tally);
  unsigned even_is_rare = game->split[0] & 1;
  for (unsigned value = 0; value < masks; value++) {
    counts[value] = 0;
    if (value >= tally->span) continue;
    int64_t same = (int64_t)tally->entry[value][even_is_rare].count;
    int64_t other = (int64_t)tally->entry[value][!even_is_rare].count;
    counts[value] = by_position ? same - other : same + other;
  }
  for (unsigned bit = 1; bit < masks; bit *= 2)
    for (unsigned low = 0; low < masks; low++)
      if (!(low & bit)) {
        int64_t clear = counts[low];
        counts[low] = clear + counts[low | bit];
        counts[low | bit] = clear - counts[low | bit];
      }
  for (unsigned mask = 0; mask < masks; mask++)
    counts[mask] = (counts[mask] + (int64_t)(tally->to - tally->from)) / 2;
}

bool class_choose(const struct game *game, const struct tally *tally, class_filter *allows,
                  const void *context, struct rare_class *best, struct failure *failure) {
  unsigned masks = 1U << tally_width(tally);
  int64_t *counts = calloc(masks, sizeof *counts);
  if (!counts) return fail(failure, STATUS_RESOURCES, "out of memory while choosing a mask");
  int64_t fewest = INT64_MAX;
  *best = (struct rare_class){0};
  for (unsigned kind = 0; kind <= game_has_position_classes(game); kind++) {
    class_rare_counts(game, tally, kind, counts);
    for (struct rare_class class = {1, kind}; class.mask < masks; class.mask++)
      if (counts[class.mask] < fewest &&
          (!allows || allows(context, class, (uint64_t)counts[class.mask]))) {
        fewest = counts[class.mask];
        *best = class;
      }
  }
  free(counts);
  return true;
}

bool class_best(const struct game *game, const struct tally *tally, struct rare_class *best,
                struct failure *failure) {
  return class_choose(game, tally, NULL, NULL, best, failure);
}

struct invariants class_invariants(const struct game *game, const struct tally *tally,
                                   struct rare_class class) {
  struct invariants found = {.max_value = tally_max_value(tally), .max_index = tally->to};
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      const struct tally_entry *entry = &tally->entry[value][parity];
      if (!entry->count) continue;
      if (class_is_rare(game, class, value, parity)) {
        found.rare_count += entry->count;
        if (entry->last > found.last_rare) found.last_rare = entry->last;
      }
      if (value == 0) {
        found.zero_count += entry->count;
        if (entry->last > found.last_zero) found.last_zero = entry->last;
      }
      if (value == found.max_value && entry->first < found.max_index)
        found.max_index = entry->first;
    }
  return found;
}
