/* Gathers all that a report says of one game.  It comes from the game's table, or where that is not
 * at hand, from the results that a run wrote of it. */
#ifndef OCTAB_REPORT_GAME_DATA_H
#define OCTAB_REPORT_GAME_DATA_H

#include <limits.h>

#include "catalogue/computed.h"
#include "report/literature.h"
#include "results/claims.h"
#include "results/outline.h"

struct game_data {
  const char *folder;
  struct store *store;  /* NULL if there are only results */
  struct record record; /* the table's; but the runs of checks.json, if that describes the table */
  struct summary summary;
  struct claims claims;
  struct literature known;
  const struct computed *shipped; /* octab's own result, if it outdoes this and others'; or NULL */
  struct published_rows rows;     /* the published rows that it was compared with, matched or not */
  const struct row *uncompared;   /* the furthest shipped row, if that lies past them; else NULL */
  struct outline outline;
  char rare_csv[PATH_MAX];     /* of its results, if they are of this very size; else "" */
  bool has_certificate;        /* it is one, or its results hold one */
  char notes_folder[PATH_MAX]; /* the root folder of its results */
};

/* `folder` has a table or one game's results.  `results` is the root folder of results.
 * `catalogue` must outlive the data.  Close the data even if this fails. */
bool game_data_open(struct game_data *data, const char *folder, const char *results,
                    const struct catalogue *catalogue, struct failure *failure);
void game_data_close(struct game_data *data);

/* Whether we know how far others have gone, and the table goes further. */
bool game_data_sets_record(const struct game_data *data);

/* Whether all heaps of the summary's extension lie past the furthest limit that we know of. */
bool game_data_rare_are_new(const struct game_data *data);

/* False where over a tenth of the heaps are rare. */
bool game_data_is_sparse(const struct game_data *data);

#endif
