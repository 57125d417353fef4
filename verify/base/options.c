#include "base/options.h"

struct Options options;
const char *const level_names[] = {"invariants", "rare", "sample", "full"};

// A thread that reads segments needs up to 10 MiB of buffers.
int reader_threads(void) { return (int)MIN(options.threads, MAX(1, options.memory / (40 * MIB))); }
