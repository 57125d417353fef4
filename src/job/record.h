/* What a table remembers of its history: the JSON object that each save writes.
 *
 *   checks        every check in the order it ran
 *   failed        the check that must pass before the table is extended, if there is one
 *   imported      how many heaps, from heap 0, came from another program
 *   period_tried  a size known to prove no period
 *   runs          one object for each run that did any work; see docs/jobs.md
 *
 * A check has `check` ("gate", "period", "verify" or "resume"), `level`, `heaps`, `result`
 * ("passed" or "failed"), `message`, `date`, and `published`, the rows it compared (catalogue.h).
 * One that the verifier made also has `seconds`, `digest`, `from`, `to`, `heap` (the faulty one, or
 * null), `rare_checked`, `sampled`, `seed` and `notes`. */
#ifndef OCTAB_RECORD_H
#define OCTAB_RECORD_H

#include <jansson.h>

#include "store/store.h"

/* The store's record, less what it says of heaps that the table no longer has.  The store owns it.
 * Ask again after store_rewind(). */
json_t *record_of(struct store *store);

/* The array of checks, which the record owns. */
json_t *record_checks(const json_t *record);

/* A new array of the published rows that the table has been found to match, by rising limit. */
json_t *record_rows(const json_t *record);

/* The failed check that stands against the table, or NULL.  Its `message` says what is wrong. */
json_t *record_failure(const json_t *record);

/* Appends `check`, and takes it over.  A failed one then stands until record_mend(). */
void record_add_check(json_t *record, json_t *check);
void record_mend(json_t *record);

/* Notes that the first `heaps` heaps came from another program.  The caller saves. */
void record_import(json_t *record, uint64_t heaps);

/* True if any of the first `heaps` heaps was imported and no `full` check has covered it. */
bool record_unverified(const json_t *record, uint64_t heaps);

#endif
