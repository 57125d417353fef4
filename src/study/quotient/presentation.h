/* Writes a quotient in generators and relations, such as "a2=1" and "bc2=b".
 *
 * The generators are classes of heaps, smallest heap first, and none is a product of the others.
 * They are named a to z, then a' to z', and so on.  A class is written as its least word: of two
 * words the lesser has fewer of the last letter in which they differ. */
#ifndef OCTAB_STUDY_QUOTIENT_PRESENTATION_H
#define OCTAB_STUDY_QUOTIENT_PRESENTATION_H

#include <jansson.h>

#include "study/quotient/monoid.h"

/* Arrays of strings, for the caller to release. */
struct presentation {
  json_t *words; /* by class */
  json_t *generators, *p_portion;
  /* Replacing left sides by right sides, in any order, turns any word into that of its class. */
  json_t *relations;
};

struct presentation presentation_of(const struct quotient *quotient);

#endif
