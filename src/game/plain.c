#include "game/plain.h"

#include <stdlib.h>
#include <string.h>

bool plain_open(struct plain *plain, const struct game *game, const uint16_t *values,
                uint64_t heaps, struct failure *failure) {
  struct tally tally = {0};
  *plain = (struct plain){.game = game, .values = values};
  if (tally_add(&tally, values, heaps, failure) && class_best(game, &tally, &plain->class, failure))
    plain->rare =
        malloc((class_invariants(game, &tally, plain->class).rare_count + 1) * sizeof *plain->rare);
  plain->span = 1U << tally_width(&tally);
  tally_free(&tally);
  if (!plain->rare) return fail(failure, STATUS_RESOURCES, "out of memory for the rare heaps");
  for (uint64_t heap = 1; heap < heaps; heap++)
    if (class_is_rare(game, plain->class, values[heap], heap)) plain->rare[plain->rares++] = heap;
  return true;
}

void plain_close(struct plain *plain) {
  free(plain->rare);
  plain->rare = NULL;
}

unsigned plain_value(const struct plain *plain, uint64_t heap) {
  const struct game *game = plain->game;
  const uint16_t *values = plain->values;
  const uint64_t *rare = plain->rare, rares = plain->rares;
  if (heap <= 2 * MAX_DIGITS) return game_value(game, values, heap);
  bool seen[VALUE_LIMIT + 1];
  memset(seen, 0, plain->span + 1);
  seen[0] = game->endless_ones;
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] & LEAVES_ONE) seen[values[heap - take]] = true;
  for (unsigned i = 0; i < game->splits; i++) {
    uint64_t remainder = heap - game->split[i],
             equal = game->unequal && remainder % 2 == 0 ? remainder / 2 : 0;
    for (uint64_t row = 0; row < rares && rare[row] < remainder; row++)
      if (rare[row] != equal) seen[values[rare[row]] ^ values[remainder - rare[row]]] = true;
  }
  /* Every common option is in now.  The other splits are needed only while the mex is rare. */
  uint64_t part = 1;
  for (unsigned value = 0;; value++) {
    if (seen[value]) continue;
    if (!class_is_rare(game, plain->class, value, heap)) return value;
    for (; !seen[value]; part++) {
      if (2 * part > heap) return value;
      for (unsigned i = 0; i < game->splits; i++)
        if (2 * part + game->unequal + game->split[i] <= heap)
          seen[values[part] ^ values[heap - game->split[i] - part]] = true;
    }
  }
}
