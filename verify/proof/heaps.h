#ifndef VERIFY_HEAPS_H
#define VERIFY_HEAPS_H

#include "read/table.h"

typedef struct {
  const Table *table;
  const Game *game;
  Class class;      // mask 0 makes every heap rare, and then there is no list
  uint64_t count;   // of the rare heaps from 1 on
  uint64_t *entry;  // heap << 16 | value, rising
} RareList;
typedef struct {
  uint64_t heap, work;
  uint16_t *missing;  // the smaller values that have no witness yet
  unsigned missings;
  uint16_t value;
  bool absent;   // no split gives `value`
  bool wrong;    // certainly
  bool partial;  // an option that was needed has a dropped part
} Check;
enum {
  BATCH = 1024,  // heaps that check_heaps() takes
  GROUP = 64,    // heaps that share a tile of splits while it is in cache
};
uint64_t settle(const RareList *rare, Check *checks, size_t count, uint64_t *work);
uint64_t first_rare_from(const RareList *rare, uint64_t heap);
uint64_t check_heaps(const RareList *rare, const uint64_t *heaps, size_t count, uint64_t *work);
uint64_t plain_mex(const RareList *rare, uint64_t heap, bool *exact);

#endif
