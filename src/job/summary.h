/* What a table comes to: the contents of summary.json, which depend only on the game, the size and
 * the published rows.  docs/jobs.md gives the keys, and the rules that choose the class. */
#ifndef OCTAB_SUMMARY_H
#define OCTAB_SUMMARY_H

#include <jansson.h>

#include "game/class.h"
#include "store/store.h"

/* Of the first `heaps` heaps, under the game's published `rows` (catalogue.h; NULL for none).  A
 * claimed period is given if that many heaps prove it.  A figure that does not exist, such as
 * the last of no rare heaps, is null.  NULL on failure: STATUS_CHECK_FAILED if no class fits a row.
 */
json_t *summary_make(struct store *store, uint64_t heaps, const json_t *rows, struct stop stop,
                     struct failure *failure);

/* Of all that is stored, under the rows that the table was gated on. */
json_t *summary_of_table(struct store *store, struct failure *failure);

/* The class that a summary reports. */
struct rare_class summary_class(const json_t *summary);

/* The fewest heaps that prove a period: Guy and Smith's bound. */
uint64_t proof_size(const struct game *game, struct periodicity period);

#endif
