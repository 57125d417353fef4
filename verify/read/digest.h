#ifndef VERIFY_DIGEST_H
#define VERIFY_DIGEST_H

#include "read/table.h"

// False past the table, inside a dropped segment, or where a certificate has not been replayed.
bool table_digest(const Table *table, uint64_t heaps, char *hex);

#endif
