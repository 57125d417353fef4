#ifndef VERIFY_FUZZ_H
#define VERIFY_FUZZ_H

#include <stddef.h>
#include <stdint.h>

// How many inputs the reader has taken for sound manifests and segments.
extern uint64_t manifests_accepted, segments_accepted, waypoints_accepted;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
