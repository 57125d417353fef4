/* Hands published rows and a summary to the verifier, in temporary files that it inherits. */
#ifndef OCTAB_JOB_VERIFIER_INPUT_H
#define OCTAB_JOB_VERIFIER_INPUT_H

#include <stdio.h>

#include "results/summary.h"

struct verifier_input {
  struct spelled catalogue, summary; /* their paths */
  FILE **file;
  size_t count;
};

/* `summary` may be NULL.  False with errno set; close it in any case. */
bool verifier_input_open(struct verifier_input *input, struct published_rows rows,
                         const struct summary *summary);
void verifier_input_close(struct verifier_input *input);

#endif
