/* Reads and writes a manifest, and checks every field that it reads. */
#ifndef OCTAB_MANIFEST_FILE_H
#define OCTAB_MANIFEST_FILE_H

#include "store/manifest.h"

/* Unless the file is sound, *manifest is left as {0}. */
enum finding manifest_read(const char *path, struct manifest *manifest, struct failure *failure);
void manifest_free(struct manifest *manifest);

/* Syncs the file, but not its folder. */
bool manifest_write(const char *path, const struct manifest *manifest, struct failure *failure);

#endif
