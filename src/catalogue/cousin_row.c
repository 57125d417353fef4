/* The values of two cousins differ only in the number of zeros in front. */
#include "catalogue/cousin_row.h"

#include <stdlib.h>
#include <string.h>

#include "game/cousin.h"

enum { LONGEST_PURE_PERIOD = 1 << 12 };

static struct maybe moved(struct maybe number, int by) {
  return known_if(number.known && (by >= 0 || number.value >= (uint64_t)-by),
                  number.value + (uint64_t)by);
}

/* If the cousin is periodic from heap 0 and its period ends with zeros, the zeros that `game` has
 * in front may be periodic too: 0, 1, 0 repeated, with one 0 in front, still has preperiod 0. */
struct maybe cousin_preperiod(const struct game *game, struct periodicity theirs, int shift) {
  if (theirs.preperiod || shift <= 0) return surely(moved(surely(theirs.preperiod), shift).value);
  if (theirs.period > LONGEST_PURE_PERIOD) return (struct maybe){0};
  uint16_t values[LONGEST_PURE_PERIOD + COUSIN_KEY_DIGITS] = {0};
  uint64_t start = (uint64_t)shift;
  for (uint64_t heap = 0; heap < start + theirs.period; heap++)
    values[heap] = (uint16_t)game_value(game, values, heap);
  while (start && !values[start - 1 + theirs.period]) start--;
  return surely(start);
}

/* From one cousin to the next, the heap numbers and the take of a split both change by one.  So
 * heap + take keeps its parity, and cousins have the same position classes. */
static bool zero_is_rare(const struct game *game, const struct row *row, int heap) {
  return class_is_rare(game, figures_class(row->figure), 0, (uint64_t)heap);
}

static int rare_heaps_added(const struct game *game, const struct row *row, int shift) {
  int added = 0;
  for (int heap = shift < 0 ? shift : 0; heap < (shift < 0 ? 0 : shift); heap++)
    added += zero_is_rare(game, row, heap);
  return shift < 0 ? -added : added;
}

static bool carry_rare_heaps(struct row *row, const struct game *game, int shift, struct pool *pool,
                             struct failure *failure) {
  const struct list old = row->rare_heaps;
  uint64_t *heaps = pool_take(pool, (old.count + (size_t)abs(shift)) * sizeof *heaps, failure);
  if (!heaps) return false;
  size_t count = 0;
  for (int heap = 0; heap < shift; heap++)
    if (zero_is_rare(game, row, heap)) heaps[count++] = (uint64_t)heap;
  for (size_t i = 0; i < old.count; i++)
    if (moved(surely(old.item[i]), shift).known) heaps[count++] = old.item[i] + (uint64_t)shift;
  row->rare_heaps = list_of(heaps, count);
  return true;
}

static bool carry_histogram(struct list *histogram, int shift, struct pool *pool,
                            struct failure *failure) {
  size_t size = histogram->count * sizeof *histogram->item;
  uint64_t *counts = pool_take(pool, size, failure);
  if (!counts) return false;
  memcpy(counts, histogram->item, size);
  struct maybe zeros = moved(surely(counts[0]), shift);
  counts[0] = zeros.value;
  *histogram = zeros.known ? list_of(counts, histogram->count) : (struct list){0};
  return true;
}

bool carry_row(struct row *row, const struct game *game, int shift, struct pool *pool,
               struct failure *failure) {
  struct maybe *figure = row->figure;
  row->cousin = row->game;
  row->game = pool_print(pool, failure, "%s", game->name);
  if (!row->game) return false;
  if (row->heaps)
    row->heaps = moved(surely(row->heaps), shift).value;
  else
    figure[FIGURE_PREPERIOD] = cousin_preperiod(game, figures_period(figure), shift);
  if (!row->heaps && !figure[FIGURE_PREPERIOD].known) {
    *row = (struct row){0};
    return true;
  }
  row->depth = (struct maybe){0}; /* it depends on the moves, and not only on the values */
  if (!shift) return true;
  *row->digest = '\0';
  /* Which of the zeros in front are rare depends on the kind of class. */
  if (!figure[FIGURE_CLASS].known && game_has_position_classes(game)) {
    figure[FIGURE_RARE_COUNT] = (struct maybe){0};
    row->rare_heaps = (struct list){0};
  }
  figure[FIGURE_RARE_COUNT] = moved(figure[FIGURE_RARE_COUNT], rare_heaps_added(game, row, shift));
  figure[FIGURE_LAST_RARE] = moved(figure[FIGURE_LAST_RARE], shift);
  if (figure[FIGURE_MAX_INDEX].value)
    figure[FIGURE_MAX_INDEX] = moved(figure[FIGURE_MAX_INDEX], shift);
  figure[FIGURE_ZERO_COUNT] = moved(figure[FIGURE_ZERO_COUNT], shift);
  figure[FIGURE_LAST_ZERO] = moved(figure[FIGURE_LAST_ZERO], shift);
  return (!row->histogram.given || carry_histogram(&row->histogram, shift, pool, failure)) &&
         (!row->rare_heaps.given || carry_rare_heaps(row, game, shift, pool, failure));
}
