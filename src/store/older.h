/* Turns a manifest of an older format into the present struct manifest.  No other file knows how
 * the formats differ; "Older versions" in docs/format.md lists the differences. */
#ifndef OCTAB_OLDER_H
#define OCTAB_OLDER_H

#include "store/manifest.h"

/* An older header is the start of the present one.  This gives its size in bytes. */
size_t older_header_size(unsigned version);

/* Call this after the header is decoded.  It reads what lies between header and tallies, and fills
 * in the fields that the header lacks.  Only FILE_ERROR fills *failure. */
enum finding older_decode(const char *path, struct cursor *body, struct manifest *manifest,
                          struct failure *failure);

/* A manifest is incomplete if its class, and its tally `dropped`, must still be worked out from the
 * values of the head.  older_complete() does that, and nothing to a manifest that is complete. */
bool older_is_incomplete(const struct manifest *manifest);
bool older_complete(struct manifest *manifest, struct source head, struct failure *failure);

#endif
