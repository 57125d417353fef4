/* One table of a report, and what is known of it: from the table itself, or else from the results
 * that a run wrote of it. */
#ifndef OCTAB_SUBJECT_H
#define OCTAB_SUBJECT_H

#include <jansson.h>

#include "base/quantity.h"
#include "store/store.h"

struct subject {
  struct store *store; /* NULL if there are only results */
  struct store_facts facts;
  json_t *record; /* the store's, or checks.json, which has the same keys */
  json_t *summary;
  json_t *rows;       /* the published rows that it was compared with, matched or not */
  json_t *uncompared; /* the furthest shipped row, if that lies past them; else NULL */
  json_t *runs;       /* from checks.json if that describes this table, else from the record */
};

/* `folder` has a table or one game's results.  `results` is the root folder of results; `catalogue`
 * may be NULL.  Close the subject even if this fails. */
bool subject_open(struct subject *subject, const char *folder, const char *results,
                  const json_t *catalogue, struct failure *failure);
void subject_close(struct subject *subject);

/* From here on heaps are new; 0 with no published limit. */
uint64_t subject_old_limit(const struct subject *subject);

/* The published row that goes furthest, compared or not; NULL if there is none. */
const json_t *subject_furthest_row(const struct subject *subject);

/* False where over a tenth of the heaps are rare. */
bool subject_is_sparse(const struct subject *subject);

/* The last passed verification of exactly what is stored, or NULL. */
const json_t *subject_verification(const struct subject *subject);

/* Runs from..to-1 of those that made the table: the sum of their `key`, and their peak memory. */
struct spelled subject_time(const struct subject *subject, size_t from, size_t to, const char *key);
struct spelled subject_memory(const struct subject *subject, size_t from, size_t to);

/* A large power of two as 2^30, which is how limits are published; else a count. */
struct spelled limit_text(uint64_t heaps);

/* A count with separators, a text as it is, and a dash for null. */
struct spelled figure_text(const json_t *object, const char *key);

#endif
