/* One table of a report, and what is known of it: from the table itself, or else from the results
 * that a run wrote of it. */
#ifndef OCTAB_SUBJECT_H
#define OCTAB_SUBJECT_H

#include "job/catalogue.h"
#include "job/summary.h"

struct subject {
  struct store *store; /* NULL if there are only results */
  struct store_facts facts;
  struct record record; /* the store's, or that of checks.json */
  struct summary summary;
  struct row_set rows;          /* the published rows that it was compared with, matched or not */
  const struct row *uncompared; /* the furthest shipped row, if that lies past them; else NULL */
  struct record runs; /* from checks.json if that describes this table, else the store's */
};

/* `folder` has a table or one game's results.  `results` is the root folder of results; `catalogue`
 * must outlive the subject.  Close the subject even if this fails. */
bool subject_open(struct subject *subject, const char *folder, const char *results,
                  const struct catalogue *catalogue, struct failure *failure);
void subject_close(struct subject *subject);

/* From here on heaps are new; 0 with no published limit. */
uint64_t subject_old_limit(const struct subject *subject);

/* The published row that goes furthest, compared or not; NULL if there is none. */
const struct row *subject_furthest_row(const struct subject *subject);

/* False where over a tenth of the heaps are rare. */
bool subject_is_sparse(const struct subject *subject);

/* The last passed verification of exactly what is stored, or NULL. */
const struct check *subject_verification(const struct subject *subject);

/* A large power of two as 2^30, which is how limits are published; else a count. */
struct spelled limit_text(uint64_t heaps);

#endif
