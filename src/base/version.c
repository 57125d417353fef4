#include "base/version.h"

#include "commit.h"

const char COMMIT[] = OCTAB_COMMIT;
