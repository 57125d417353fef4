// What was asked for.
#ifndef VERIFY_OPTIONS_H
#define VERIFY_OPTIONS_H

#include "base/common.h"

typedef enum { INVARIANTS, RARE, SAMPLE, FULL } Level;
extern const char *const level_names[];
extern struct Options {
  char **argv;
  const char *table, *game, *format, *published, *summary, *receipts, *cover, *compare;
  Level level;
  uint64_t heaps, from, to, seed, samples;  // NONE if not given
  uint64_t shard, shards, threads, memory;
  bool json;
} options;
int reader_threads(void);

#endif
