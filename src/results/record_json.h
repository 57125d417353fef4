/* Writes and reads a record as JSON, for a table's manifest and for checks.json. */
#ifndef OCTAB_RECORD_JSON_H
#define OCTAB_RECORD_JSON_H

#include <jansson.h>

#include "results/record.h"
#include "results/summary.h"

/* The store's record, shortened to the heaps that it has.  Free it after a failure too. */
bool record_load(struct store *store, struct record *record, struct failure *failure);

/* Sets its keys in a table's record, and leaves any others alone. */
void record_to_json(const struct record *record, json_t *json);

/* From either form.  What is missing or malformed reads as nothing. */
bool record_from_json(const json_t *json, struct record *record, struct failure *failure);

/* Adds the verifier's verdict, which has the keys of a check's outcome, to what was asked. */
bool check_take_verdict(const json_t *verdict, struct check *check, struct pool *pool,
                        struct failure *failure);

/* A check that no run made counts if its verdict is saved with the results, under this name. */
#define VERDICT_FILE "verdict.json"

/* Adds the one in `folder`, if it is there.  It must be of the table with this digest. */
bool record_add_verdict(struct record *record, const char *folder, const char *digest,
                        struct failure *failure);

/* Adds the one that lies beside a certificate, if that is of the certificate. */
bool record_add_verdict_beside(struct record *record, struct store *store, struct failure *failure);

/* These count on an allocator that does not return without memory, as program_main() sets. */
json_t *row_json(const struct row *row, bool with_items);
json_t *check_json(const struct check *check);

/* checks.json.  The `present` run stands for the last, if no run has done any work. */
json_t *record_report(const struct record *record, const struct summary *summary,
                      const json_t *present);

#endif
