/* Reads and writes the files that hold values: segments and tails, which have one format. */
#ifndef OCTAB_SEGMENT_H
#define OCTAB_SEGMENT_H

#include <zstd.h>

#include "store/file.h"
#include "store/folder.h"

/* A file, and the heaps first..first+count-1 that it holds. */
struct segment_file {
  struct path path;
  uint64_t first;
  size_t count;
};

struct segment_file sealed_file(const char *folder, uint64_t segment);

/* The same for any segment of a save.  That after the sealed ones is in the save's tail file. */
struct segment_file saved_file(const char *folder, struct extent save, uint64_t segment);

/* A buffer for a segment's values, to be freed; or NULL.  It takes memory only once it is written
 * to.  segment_release() gives that memory back, and the buffer stays usable. */
uint16_t *segment_allocate(void);
void segment_release(uint16_t *values);

/* Working space, allocated when first needed.  Starts as {0}, and is so again once freed. */
struct codec {
  ZSTD_CCtx *compressor;
  ZSTD_DCtx *decompressor;
  uint8_t *packed;
};

void codec_free(struct codec *codec);

/* Syncs the file, but not its folder. */
bool segment_write(struct codec *codec, struct segment_file file, const uint16_t *values,
                   struct failure *failure);

/* Checks the values against *value_hash, unless that is NULL.  `values` is overwritten even if the
 * file is not sound. */
enum finding segment_read(struct codec *codec, struct segment_file file,
                          const struct hash *value_hash, uint16_t *values, struct failure *failure);

#endif
