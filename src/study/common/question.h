/* Reads the command line of a study.  A study reads all its input before it prints anything, and
 * has nothing to save, so bad input ends the program at once, with status 2. */
#ifndef OCTAB_STUDY_QUESTION_H
#define OCTAB_STUDY_QUESTION_H

#include "cli/flags.h"
#include "study/common/memory.h"

/* flags_parse(), with --json added to the flags. */
bool question_read(const struct usage *usage, const struct flag *flags, int argc, char **argv,
                   struct operands *operands, struct failure *failure);

/* Prints why the input is bad, and ends the program. */
_Noreturn void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Refuses any flag that the question would ignore.  `allowed` lists the names of the flags that it
 * uses, between spaces; --json is always allowed.  `asked` names the question in the message. */
void question_allows(const char *asked, const char *allowed);

/* The count given to --name.  A NULL `text` is refused: the flag is required. */
unsigned question_count(const char *name, const char *text, unsigned least, unsigned most);

typedef LIST(unsigned) number_list;
typedef LIST(uint64_t) wide_number_list;

/* The numbers of "4,9,14", "4, 9, 14", "4 9 14", "5+9", "{4,9}" or "2^20,1e6". */
number_list question_numbers(const char *name, const char *text, unsigned least, unsigned most);
wide_number_list question_wide_numbers(const char *name, const char *text, uint64_t least,
                                       uint64_t most);

#endif
