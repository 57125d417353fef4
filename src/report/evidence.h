/* The parts of a chapter that say why its figures may be believed. */
#ifndef OCTAB_EVIDENCE_H
#define OCTAB_EVIDENCE_H

#include "report/document.h"
#include "report/subject.h"

bool evidence_published(struct document *document, const struct subject *subject,
                        struct failure *failure);
void evidence_checks(struct document *document, const struct subject *subject);
void evidence_runs(struct document *document, const struct subject *subject);
void evidence_commands(struct document *document, const struct subject *subject);

#endif
