/* The fuzz target for all that the engine reads of a table: see fuzz.c. */
#ifndef OCTAB_TESTS_FUZZ_H
#define OCTAB_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* How many inputs have opened as a table. */
extern unsigned fuzz_opened;

#endif
