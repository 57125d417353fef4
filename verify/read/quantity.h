#ifndef VERIFY_QUANTITY_H
#define VERIFY_QUANTITY_H

#include "base/common.h"

bool parse_count(const char *text, uint64_t *count);
bool parse_size(const char *text, uint64_t *bytes);

#endif
