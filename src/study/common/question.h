/* What the command lines of the four studies have in common. */
#ifndef OCTAB_STUDY_QUESTION_H
#define OCTAB_STUDY_QUESTION_H

#include <stdbool.h>
#include <stddef.h>

#include "base/failure.h"
#include "cli/flags.h"
#include "study/common/memory.h"

/* Refuses any flag given that `allowed` (names, between spaces) lacks: it would do nothing for the
 * question, which `asked` names.  --json always is allowed. */
bool question_allows(const struct flag *flags, const char *asked, const char *allowed,
                     struct failure *failure);

/* flag_count() for a small count. */
bool question_count(const char *name, const char *text, unsigned least, unsigned most,
                    unsigned *count, struct failure *failure);

typedef LIST(unsigned) number_list;

/* Appends the numbers of "4,9,14", "4, 9, 14", "4 9 14", "5+9" or "{4,9}".  The caller frees the
 * list, also after a failure. */
bool question_numbers(const char *name, const char *text, unsigned least, unsigned most,
                      number_list *numbers, struct failure *failure);

#endif
