/* Writes the evidence for a game's figures: the published figures that they match, the checks, the
 * runs that computed them, and the commands that repeat the work. */
#ifndef OCTAB_REPORT_EVIDENCE_H
#define OCTAB_REPORT_EVIDENCE_H

#include "report/game_data.h"

bool evidence_write(struct document *document, const struct game_data *data,
                    struct failure *failure);

#endif
