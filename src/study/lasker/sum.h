/* Who wins a sum of heaps in Lasker's Nim, and by which move. */
#ifndef OCTAB_STUDY_LASKER_SUM_H
#define OCTAB_STUDY_LASKER_SUM_H

#include "study/common/options.h"
#include "study/lasker/rule.h"

/* Whether the rule allows every move, so that Lasker's formula gives its values. */
bool lasker_is_unrestricted(const struct lasker_rule *rule);

/* Fills in the value of each heap, and returns their nim-sum.  *move is a winning move, if there
 * is one.  Under a restricted rule, this computes every value up to the largest heap. */
uint64_t lasker_solve_sum(const struct lasker_rule *rule, const uint64_t *heaps, size_t count,
                          uint64_t *values, struct heap_move *move);

#endif
