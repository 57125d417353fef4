#include "core/options.h"

enum { OPTION_COST = 6 };  // the most for one option, in lanes of a vector step

Check begin_check(uint64_t heap, unsigned value, uint64_t *sought) {
  memset(sought, 0, check_words(value) * sizeof *sought);
  memset(sought, 0xff, value / 64 * sizeof *sought);
  sought[value / 64] = UINT64_MAX >> (63 - value % 64);
  return (Check){.heap = heap, .sought = sought, .value = value};
}

// Returns how many values of a kind are in question, and lists them if they are at most `most`.
static size_t list_sought(const Context *context, const Check *check, Kind kind, uint16_t *list,
                          size_t most) {
  if (is_refuted(check)) return 0;
  Kind of_even =
      is_rare(context->game, context->class, check->heap, 0) ? RARE_VALUES : COMMON_VALUES;
  uint64_t even = kind & of_even ? UINT64_MAX : 0, odd = kind & ~of_even ? UINT64_MAX : 0;
  return context->vectors->list_bits(check->sought, check_words(check->value), context->odd_values,
                                     odd, even, list, most);
}

bool in_question(const Context *context, const Check *check, Kind kind) {
  uint16_t list[1];
  return list_sought(context, check, kind, list, 0) > 0;
}

// The most values for which batch_find() is faster than marking some options.  The costs are in
// sixteenths of a cycle.
static size_t largest_batch(const Vectors *vectors, unsigned most, size_t count, bool skims) {
  if (!vectors->batch_find) return 8;
  size_t marking = skims ? (most / 256 + 2) * count : 18 * count + 2 * (size_t)most;
  return MIN(MOST_LISTED, marking / (128 + count / vectors->lanes));
}

// While many values are in question, every option is marked.  Then the values that are left are
// looked up in batches, and the last are sought one by one.
bool seek(const Context *context, Check *check, Kind kind, const uint16_t *a, const uint16_t *b,
          size_t count) {
  const Vectors *vectors = context->vectors;
  bool skims = check->hasty && vectors->skim && check->value < SKIMMED;
  uint16_t list[MOST_LISTED + 8];
  size_t most = largest_batch(vectors, check->value, count, skims);
  size_t values = list_sought(context, check, kind, list, most), found = 0;
  if (values == 0) return false;
  memset(list + MIN(values, most), 0, 8 * sizeof *list);
  check->work += count * MIN(values, OPTION_COST);
  if (count < 64)
    for (size_t i = 0; i < count; i++) see(check, a[i] ^ b[i]);
  else if (values > most && skims)
    vectors->skim(a, b, count, check->sought, check->value);
  else if (values > most)
    vectors->mark(a, b, count, check->sought, check->value / 64 + 1);
  else if (values > 2 && vectors->batch_find)
    vectors->batch_find(a, b, count, check->sought, list, values);
  else
    for (size_t i = 0; i < values; i++)
      if (vectors->find(a, b, count, list[i])) see(check, list[i]), found++;
  return found < values;
}

void see_takes(const Context *context, Span high, const Check *check) {
  const Game *game = context->game;
  if (takes_whole(game, check->heap)) see(check, 0);
  for (unsigned take = 1; take <= game->places && take < check->heap; take++)
    if (game->digit[take] & 2) see(check, *at(high, check->heap - take));
}

void see_rare_parts(const Context *context, Span high, Range places, const Check *check) {
  const Check own = *check;
  for (unsigned s = 0; s < context->game->splits; s++) {
    uint64_t remainder = minus(own.heap, context->game->split[s]),
             equal = context->game->grundy ? remainder : 0;
    for (uint64_t k = places.from; k < places.to && context->heap[k] < remainder; k++)
      if (2 * context->heap[k] != equal)
        see(&own, *at(high, remainder - context->heap[k]) ^ context->value[k]);
  }
}
