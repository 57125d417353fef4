// What was asked for, by flags and by the environment.
#ifndef VERIFY_SETTINGS_H
#define VERIFY_SETTINGS_H

#include "vectors/vectors.h"

typedef enum { INVARIANTS, RARE, SAMPLE, FULL } Level;
typedef enum { BFILE, CSV, LIST, U16, U16BE, FORMATS } Format;
typedef enum { PLANES, SIEVE, RECALL, METHODS } Method;
#define FORMAT_NAMES "bfile|csv|list|u16|u16be"

extern const char *const level_names[];
extern const char version[], commit[];
extern struct Settings {
  const char *program, *table, *game, *published, *summary, *receipts, *cover, *compare;
  Level level;
  Format format;  // FORMATS if not given
  Method method;  // METHODS if none is forced
  const Vectors *vectors;
  uint64_t heaps, from, to, seed, samples, first_heap;  // NONE if not given
  uint64_t shard, shards, threads_asked, threads, memory;
  int64_t shift;
  bool renumbered;  // --first-heap or --shift was given
  bool json;
} settings;

#endif
