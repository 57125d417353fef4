#ifndef VERIFY_RECEIPTS_H
#define VERIFY_RECEIPTS_H

#include "base/options.h"
#include "claims/facts.h"

void prepare_receipts(void);
// From now on, a receipt of level full that meets `range` counts only if it shows at most this
// depth.
void require_depth(Range range, uint64_t depth);
void read_receipts(const Facts *facts, const char *folder, Level level);
Range next_gap(Range range);
void write_receipt(const Facts *facts, Level level, Range range, bool passed);
// The greatest depth in the receipts that meet `range`; NONE if one of them gives none.
uint64_t receipts_depth(Range range);
// Takes the value hashes that earlier checks of a certificate's legs left with their receipts.
void recall_legs(const Facts *facts);
void check_cover(const Facts *facts);

#endif
