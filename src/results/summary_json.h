/* Writes and reads a summary in the form of summary.json. */
#ifndef OCTAB_SUMMARY_JSON_H
#define OCTAB_SUMMARY_JSON_H

#include <jansson.h>

#include "results/summary.h"

/* NULL for want of memory. */
json_t *summary_json(const struct summary *summary);

/* Fails with STATUS_USAGE if the game, the size or a figure is missing or invalid. */
bool summary_from_json(const json_t *json, struct summary *summary, struct failure *failure);

#endif
