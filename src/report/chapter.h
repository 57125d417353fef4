/* All that a report says of one game. */
#ifndef OCTAB_CHAPTER_H
#define OCTAB_CHAPTER_H

#include "report/document.h"
#include "report/subject.h"

/* Reads the whole table, if there is one.  The plots' own files go to `folder`. */
bool chapter_write(struct document *document, const char *folder, const struct subject *subject,
                   struct failure *failure);

#endif
