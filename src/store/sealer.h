/* Packs, writes and syncs a full segment on a thread of its own, while the table goes on growing.
 * For a fast game, waiting for the disk would cost a good part of the whole run. */
#ifndef OCTAB_SEALER_H
#define OCTAB_SEALER_H

#include <pthread.h>

#include "store/folder.h"
#include "store/segment.h"

#define NO_SEGMENT UINT64_MAX

struct sealer {
  uint64_t segment; /* the last one handed over, or NO_SEGMENT */
  uint16_t *values; /* its values, which may be read at any time */
  struct codec codec;
  struct path path;
  pthread_t thread;
  bool busy, failed;
  struct failure failure;
};

/* Takes *values, and leaves there a free buffer of the same size.  The sealer must be idle. */
void sealer_start(struct sealer *sealer, const char *folder, uint64_t segment, uint16_t **values);

/* Returns once the sealer is idle; false if it has ever failed.  The folder is not synced. */
bool sealer_wait(struct sealer *sealer, struct failure *failure);

void sealer_free(struct sealer *sealer);

#endif
