#ifndef VERIFY_FOREIGN_H
#define VERIFY_FOREIGN_H

#include "read/format.h"

int open_foreign(const char *path, Manifest *manifest);

#endif
