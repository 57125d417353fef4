/* Prints a study's answer, as readable text or as one JSON object.  The study gives each fact once,
 * with a key for JSON and a label for text.  A fact with a NULL key is left out of the JSON, and
 * one with a NULL label out of the text.  Each function releases the json_t that it is given. */
#ifndef OCTAB_STUDY_ANSWER_H
#define OCTAB_STUDY_ANSWER_H

#include "base/failure.h"
#include "base/json.h"
#include "study/common/options.h"

/* Whether --json was given. */
extern bool answer_is_json;

/* Ends the answer.  Fails as output_flush() does. */
bool answer_end(struct failure *failure);

/* An array of objects is printed as a table. */
void answer(const char *key, const char *label, json_t *value);
void answer_count(const char *key, const char *label, uint64_t count);

/* Starts a table, which ends at the next fact.  Its rows are objects with the same keys. */
void answer_table(const char *key, const char *label);
void answer_row(json_t *row);

/* An array indexed from 0, which text sets out `columns` to a line. */
void answer_series(const char *key, const char *label, json_t *values, size_t columns);

/* A paragraph, for text only. */
void answer_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints `winner`: "first" if the player to move wins, else "second". */
void answer_winner(bool first);
void answer_move(struct heap_move move);

static inline json_t *null_if_zero(uint64_t count) { return count_or_null(count, count); }
json_t *counts_json(const unsigned *counts, size_t length);
json_t *wide_counts_json(const uint64_t *counts, size_t length);

#endif
