#include "base/version.h"

#include "commit.h"

const char version[] = OCTAB_VERSION, commit[] = OCTAB_COMMIT;
