#ifndef VERIFY_MACHINE_H
#define VERIFY_MACHINE_H

#include "base/common.h"

typedef struct {
  uint64_t cores, memory;
  uint64_t addresses;  // the bytes that its ulimits let it map
} Machine;
// `root` is put before /proc and /sys.
Machine usable_machine(const char *root);

#endif
