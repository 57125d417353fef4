/* Writes and reads outline.json, from which the report draws plots when the table is gone. */
#ifndef OCTAB_OUTLINE_FILE_H
#define OCTAB_OUTLINE_FILE_H

#include <stdio.h>

#include "results/outline.h"

void outline_write(const struct outline *outline, const struct summary *summary, FILE *out);

/* If `json` is NULL, or is not of this summary, the outline gets no parts. */
void outline_from_json(struct outline *outline, const struct summary *summary, const json_t *json);

#endif
