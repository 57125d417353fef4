/* Published figures.  A row is a JSON object with `game`, `source`, perhaps `credit`, either
 * `heaps` or `period` with `preperiod`, and any of `mask`, `class` and the six invariants.  These
 * are spelled as in a summary, so a published figure and ours compare with json_equal(). */
#ifndef OCTAB_CATALOGUE_H
#define OCTAB_CATALOGUE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/game.h"

struct reader;

/* Every row of the catalogue at `path`, or of the shipped one for NULL.  NULL on failure. */
json_t *catalogue_load(const char *path, struct failure *failure);

/* A new array of the game's rows, in the order of rows_insert(). */
json_t *catalogue_rows(const json_t *catalogue, const struct game *game);

/* Reads the mapping that the reader stands on.  In a job, a row may leave out game and source. */
json_t *row_read(struct reader *reader, bool in_job);

/* The row's limit; UINT64_MAX for a row with a period, which has none. */
uint64_t row_limit(const json_t *row);

/* Adds `row` unless it is there: by rising limit, and among equals last. */
void rows_insert(json_t *rows, json_t *row);

/* A new array of the rows that a table of `heaps` answers to. */
json_t *rows_within(const json_t *rows, uint64_t heaps, bool period_proved);

/* The last limit below `heaps`, from which heaps are new; 0 if there is none. */
uint64_t rows_last_limit(const json_t *rows, uint64_t heaps);

/* The first limit above `heaps`; UINT64_MAX if there is none. */
uint64_t rows_next_limit(const json_t *rows, uint64_t heaps);

#endif
