/* Who wins each finite position of Sylver Coinage, genus by genus. */
#ifndef OCTAB_STUDY_SYLVER_CENSUS_H
#define OCTAB_STUDY_SYLVER_CENSUS_H

#include <stdbool.h>

#include "study/sylver/gap_set.h"

/* Limits set by memory.  A detailed census stores every position, a plain one only P-positions. */
enum { MAX_GENUS = 36, MAX_DETAILED_GENUS = 32 };

/* Counts over all the semigroups of one genus. */
struct genus_row {
  uint64_t semigroups, p_positions;
  uint64_t frobenius_checked, frobenius_failures;
  gap_set frobenius_witness; /* the least failure, or 0 */
  uint64_t symmetric[2], pseudo_symmetric[2], by_multiplicity[MAX_GENUS + 2][2]; /* all, and P */
  uint64_t by_grundy[MAX_GENUS], by_drop[MAX_GENUS]; /* only in a detailed census */
};

struct sylver_census {
  struct genus_row row[MAX_GENUS + 1]; /* from 1 */
  gap_set *p_positions;                /* of the last genus, if listed, sorted by their gaps */
};

/* The caller frees census->p_positions. */
void sylver_take_census(unsigned last_genus, bool detailed, bool listed,
                        struct sylver_census *census);

/* The number of numerical semigroups of each genus, as published (OEIS A007323). */
extern const uint32_t PUBLISHED_COUNT[MAX_GENUS + 1];

#endif
