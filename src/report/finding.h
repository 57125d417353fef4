/* One sentence on a table that a paper could quote. */
#ifndef OCTAB_FINDING_H
#define OCTAB_FINDING_H

#include "report/document.h"
#include "report/subject.h"

/* Says what was found, to what limit, checked at what level, and what was known before. */
void finding_write(struct document *document, const struct subject *subject);

#endif
