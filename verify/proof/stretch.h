#ifndef VERIFY_STRETCH_H
#define VERIFY_STRETCH_H

#include "read/rare.h"

// Prepares to check the heaps of `range`, none of them dropped, and shares out room_left(), but
// for `reserved` bytes.  The largest value, `most`, bears only on speed.
void begin_stretches(const RareList *rare, Range range, unsigned most, uint64_t reserved);

// Checks about a second's worth of the heaps from `from` to `to`, and moves `from` past them.
// Answers as check_heaps() does.
uint64_t check_stretch(uint64_t *from, uint64_t to);

void end_stretches(void);

#endif
