#ifndef VERIFY_BLOCK_H
#define VERIFY_BLOCK_H

#include "proof/heaps.h"

enum {
  BLOCK = 2048,          // heaps that level `full` tries together
  STRETCH = 64 * BLOCK,  // the most heaps per thread that check_blocks() takes
};
uint64_t block_memory(unsigned bits);
uint64_t check_blocks(const RareList *rare, uint64_t from, uint64_t to, unsigned bits);

#endif
