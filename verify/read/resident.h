#ifndef VERIFY_RESIDENT_H
#define VERIFY_RESIDENT_H

#include "read/table.h"

extern const uint16_t *G;
void allow_resident(const Table *table, uint64_t bytes);
void hold(uint64_t from, uint64_t to, uint64_t also_from, uint64_t also_to);

#endif
