#ifndef VERIFY_DIGEST_H
#define VERIFY_DIGEST_H

#include "read/table.h"

bool table_digest(const Table *table, uint64_t heaps, char *hex);

#endif
