#include "store/sealer.h"

#include <stdlib.h>

static void *write_segment(void *context) {
  struct sealer *sealer = context;
  sealer->failed =
      !segment_write(&sealer->codec, sealer->path.text, sealer->segment * SEGMENT_HEAPS,
                     sealer->values, SEGMENT_HEAPS, &sealer->failure);
  return NULL;
}

void sealer_start(struct sealer *sealer, const char *folder, uint64_t segment, uint16_t **values) {
  uint16_t *spare = sealer->values;
  sealer->values = *values;
  *values = spare;
  sealer->segment = segment;
  sealer->path = segment_path(folder, segment);
  sealer->busy = pthread_create(&sealer->thread, NULL, write_segment, sealer) == 0;
  if (!sealer->busy) write_segment(sealer);
}

bool sealer_wait(struct sealer *sealer, struct failure *failure) {
  if (sealer->busy) (void)pthread_join(sealer->thread, NULL);
  sealer->busy = false;
  if (sealer->failed) *failure = sealer->failure;
  return !sealer->failed;
}

void sealer_free(struct sealer *sealer) {
  struct failure unsaved;
  (void)sealer_wait(sealer, &unsaved);
  codec_free(&sealer->codec);
  free(sealer->values);
}
