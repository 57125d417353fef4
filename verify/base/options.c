#include "base/options.h"

struct Options options;
const char *const level_names[] = {"invariants", "rare", "sample", "full"};

// A thread that reads segments needs up to 10 MiB of buffers.
uint64_t readers_within(uint64_t memory) {
  return MIN(options.threads, MAX(1, memory / (40 * MIB)));
}

int reader_threads(void) { return (int)readers_within(options.memory); }
