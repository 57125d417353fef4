#include "kernel/splits.h"

enum { FIRST_RUN = 256, LONGEST_RUN = 1 << 13 };

bool unsplit_gives(const struct game *game, const struct table *table, uint64_t heap,
                   unsigned label) {
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] & LEAVES_ONE && unsplit_option(table, heap, take) == label) return true;
  return game->endless_ones && label == coding_zero(table->coding, heap);
}

/* Moves *to back to a witness, if there is one among the `count` splits from `from` on. */
static inline enum answer look(const struct table *table, const uint16_t *small,
                               const uint16_t *large, uint64_t from, size_t count, unsigned label,
                               uint64_t *to) {
  const uint16_t *down = large + count - 1;
  size_t at = table->primitives->find(small, down, count, (uint16_t)label);
  if (at == count) return ABSENT;
  *to = from + least(count - 1, at + FIND_BLUR);
  if (*to < EXACT_DEPTH) return PRESENT;
  for (at -= least(at, FIND_BLUR); (small[at] ^ *(down - at)) != label;) at++;
  *to = from + at;
  return PRESENT;
}

static __attribute__((noinline)) enum answer look_stored(struct search_state *search,
                                                         uint64_t remainder, uint64_t from,
                                                         size_t count, unsigned label,
                                                         uint64_t *to) {
  uint16_t small[LONGEST_RUN], large[LONGEST_RUN];
  /* Reading takes far longer than looking. */
  if (!search->table || search_must_end(search, 64 * count) ||
      !table_labels(search->table, from, from + count, small, search->failure) ||
      !table_labels(search->table, remainder - from - count + 1, remainder - from + 1, large,
                    search->failure))
    return UNKNOWN;
  return look(search->table, small, large, from, count, label, to);
}

enum answer splits_give(const struct game *game, const struct table *table, uint64_t heap,
                        unsigned label, uint64_t *part, uint64_t end, struct search_state *search) {
  /* The takes go side by side, as any of them may hold the nearest witness. */
  for (uint64_t from; (from = *part) < least(end, heap / 2 + 1);) {
    uint64_t to = least(end, from + least(most(from / 2, FIRST_RUN), LONGEST_RUN));
    if (search_must_end(search, (to - from) * game->splits)) return UNKNOWN;
    for (unsigned i = 0; i < game->splits; i++) {
      uint64_t remainder = heap - game->split[i],
               last = least(to - 1, (remainder - game->unequal) / 2);
      if (last < from) continue;
      const uint16_t *small = table_view(table, from, last + 1),
                     *large = table_view(table, remainder - last, remainder - from + 1);
      enum answer answer = small && large
                               ? look(table, small, large, from, last + 1 - from, label, part)
                               : look_stored(search, remainder, from, last + 1 - from, label, part);
      if (answer != ABSENT) return answer;
    }
    *part = to;
  }
  return ABSENT;
}
