/* Writes and reads a game's folder of results.  Its files are always of one run, even if several
 * share the folder, and old results are set aside if the new ones lack any of what they had. */
#ifndef OCTAB_RESULTS_FOLDER_H
#define OCTAB_RESULTS_FOLDER_H

#include "results/summary.h"

#define POWERS_CSV "powers.csv"

/* A table with more rare heaps gets no rare_heaps.csv, which keeps that file under 6 MiB. */
enum { MOST_LISTED_RARE_HEAPS = 1 << 18 };

struct results {
  const struct summary *summary;
  struct record *record;
  const json_t *present; /* the run that writes them, as results/history.h has it */
  struct store *store;
};

/* In <root>/<game>.  Both log where they have set anything aside. */
bool results_write(const char *root, struct results results, struct stop stop,
                   struct failure *failure);
bool results_set_aside(const char *root, const char *game, struct stop stop,
                       struct failure *failure);

/* Whether the folder has a file of this name. */
bool results_have(const char *folder, const char *name);

/* Whether it is a game's folder of results, and no table. */
bool is_results_folder(const char *folder);

/* Adds the path of each entry of `folder` that `wanted` accepts, in order of name.  A folder that
 * cannot be read has none. */
bool folder_list(const char *folder, bool (*wanted)(const char *path), struct texts *paths,
                 struct pool *pool, struct failure *failure);

/* One of its JSON files; NULL, and STATUS_USAGE, if that cannot be read. */
json_t *results_load(const char *folder, const char *name, struct failure *failure);

/* Reads summary.json, checks.json and any verdict.json.  Free the record after a failure too. */
bool results_read(const char *folder, struct summary *summary, struct record *record,
                  struct failure *failure);

#endif
