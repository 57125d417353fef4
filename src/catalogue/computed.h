/* The index of octab's own results, computed.csv, which `octab table --index` writes.  It is kept
 * apart from the catalogue, which has only what others have published. */
#ifndef OCTAB_CATALOGUE_COMPUTED_H
#define OCTAB_CATALOGUE_COMPUTED_H

#include <limits.h>

#include "base/pool.h"
#include "catalogue/row.h"
#include "game/cousin.h"

struct computed {
  struct game game;
  struct cousin_key cousin_key;
  uint64_t heaps;
  struct maybe figure[FIGURE_COUNT];
  char level[16];
  const char *certificate; /* its folder in the source, such as results/0.104/certificate; or "" */
};

/* It lies in the pool that it was loaded into.  {0} is the empty one. */
struct computed_index {
  struct computed *result;
  size_t count;
};

/* Leaves the index empty if it fails. */
bool computed_load(struct pool *pool, struct computed_index *index, struct failure *failure);

/* The best result for the game or a cousin, or NULL: one with a period, or else the furthest. */
const struct computed *computed_best(struct computed_index index, const struct game *game);

/* The result's period, in the heap numbers of `game`, which may be a cousin; 0 for none or NULL. */
struct periodicity computed_period(const struct computed *result, const struct game *game);

/* The figures of the furthest table whose rare heaps were counted, whether that is `result`, which
 * may be NULL, or a published row.  With no such table, `heaps` is 0 and `figure` NULL. */
struct counted_table {
  uint64_t heaps;
  const struct maybe *figure;
};
struct counted_table furthest_counted(const struct computed *result, struct published_rows rows);

/* Only level full proves a period. */
bool computed_is_proved(const struct computed *result);

/* Sets `path` and is true if the result has a certificate, and that is installed. */
bool computed_certificate(const struct computed *result, char path[PATH_MAX]);

/* The key `computed` of `octab about --json`; null for NULL. */
json_t *computed_json(const struct computed *result, const struct game *game);

/* A sentence without its full stop, such as "octab has computed 1,024 heaps, ...". */
struct computed_sentence {
  char text[256];
};
struct computed_sentence computed_sentence(const struct computed *result, const struct game *game);

#endif
