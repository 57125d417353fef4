/* What a report says of an atlas. */
#ifndef OCTAB_REPORT_ATLAS_CHAPTER_H
#define OCTAB_REPORT_ATLAS_CHAPTER_H

#include "job/atlas_csv.h"
#include "job/catalogue.h"
#include "report/document.h"

/* Its sentence in the opening. */
void atlas_finding_write(struct document *document, struct atlas_lines atlas);

/* Changes the order of the lines. */
bool atlas_chapter_write(struct document *document, struct atlas_lines atlas,
                         const struct catalogue *catalogue, struct failure *failure);

#endif
