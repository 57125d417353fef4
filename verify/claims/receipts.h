#ifndef VERIFY_RECEIPTS_H
#define VERIFY_RECEIPTS_H

#include "base/options.h"
#include "claims/facts.h"

void prepare_receipts(void);
void read_receipts(const Facts *facts, const char *folder, Level level);
Range next_gap(Range range);
void write_receipt(const Facts *facts, Level level, Range range, bool passed);
noreturn void check_cover(const Facts *facts);

#endif
