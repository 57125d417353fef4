#include "store/segment.h"

#include <stdlib.h>
#include <string.h>

#include "base/durable.h"
#include "base/linux.h"
#include "store/packing.h"

#define SIGNATURE "OCTABSEG"
#define SEGMENT_BYTES (SEGMENT_HEAPS * sizeof(uint16_t))
#define LARGEST_FILE (sizeof(struct header) + ZSTD_COMPRESSBOUND(SEGMENT_BYTES) + HASH_SIZE)

/* The file starts with this.  The payload, a zstd frame of the packed values, follows. */
struct header {
  char signature[SIGNATURE_SIZE];
  uint32_t version, count;
  uint64_t first;
  uint32_t width, payload_size;
};

enum { SEGMENT_VERSION = 1 };

/* An unsolved game hardly repeats, so a larger table of matches would only be slower. */
enum { ZSTD_LEVEL = 1, ZSTD_HASH_LOG = 10 };

struct segment_file sealed_file(const char *folder, uint64_t segment) {
  return (struct segment_file){segment_path(folder, segment), segment * SEGMENT_HEAPS,
                               SEGMENT_HEAPS};
}

struct segment_file saved_file(const char *folder, struct extent save, uint64_t segment) {
  if (segment < sealed_segments(save)) return sealed_file(folder, segment);
  return (struct segment_file){tail_path(folder, save.generation), segment * SEGMENT_HEAPS,
                               tail_heaps(save)};
}

/* A segment is just the size of a huge page, which spares the TLB misses of 512 small ones. */
uint16_t *segment_allocate(void) {
  uint16_t *values = aligned_alloc(SEGMENT_BYTES, SEGMENT_BYTES);
  if (values) pages_prefer_huge(values, SEGMENT_BYTES);
  return values;
}

void segment_release(uint16_t *values) { pages_release(values, SEGMENT_BYTES); }

void codec_free(struct codec *codec) {
  ZSTD_freeCCtx(codec->compressor);
  ZSTD_freeDCtx(codec->decompressor);
  free(codec->packed);
  *codec = (struct codec){0};
}

/* After this zstd decodes without allocating, so a failure to decode means a damaged file. */
static bool codec_prepare(struct codec *codec) {
  if (!codec->compressor) codec->compressor = ZSTD_createCCtx();
  if (!codec->decompressor) codec->decompressor = ZSTD_createDCtx();
  if (!codec->packed) codec->packed = calloc(1, SEGMENT_BYTES + PACKING_SLACK);
  return codec->compressor && codec->decompressor && codec->packed;
}

/* Fails only for want of memory.  The caller frees *bytes in any case. */
static bool encode(struct codec *codec, const struct segment_file *file, const uint16_t *values,
                   struct bytes *bytes) {
  struct header header = {.version = SEGMENT_VERSION,
                          (uint32_t)file->count,
                          file->first,
                          packing_width(values, file->count)};
  memcpy(header.signature, SIGNATURE, SIGNATURE_SIZE);
  size_t size = packed_size(header.count, header.width), room = ZSTD_compressBound(size);
  uint8_t *data = bytes->data = malloc(sizeof header + room + HASH_SIZE);
  if (!data || !codec_prepare(codec)) return false;
  pack_values(values, header.count, header.width, codec->packed);
  ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, ZSTD_LEVEL);
  ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_hashLog, ZSTD_HASH_LOG);
  ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_checksumFlag, 1);
  size_t payload =
      ZSTD_compress2(codec->compressor, data + sizeof header, room, codec->packed, size);
  if (ZSTD_isError(payload)) return false;
  header.payload_size = (uint32_t)payload;
  put_closing_hash(put_bytes(data, &header, sizeof header) + payload, data);
  bytes->size = sizeof header + payload + HASH_SIZE;
  return true;
}

bool segment_write(struct codec *codec, struct segment_file file, const uint16_t *values,
                   struct failure *failure) {
  struct bytes bytes;
  bool done = encode(codec, &file, values, &bytes)
                  ? durable_place(file.path.text, bytes.data, bytes.size, failure)
                  : fail_for_memory(file.path.text, failure);
  free(bytes.data);
  return done;
}

/* Returns what is wrong, or NULL. */
static const char *decode(struct codec *codec, const struct segment_file *file, struct bytes bytes,
                          uint16_t *values) {
  struct cursor body;
  const char *fault = file_check_framing(bytes, SIGNATURE, &body);
  if (fault) return fault;
  struct header header;
  if (!cursor_copy(&body, &header, sizeof header) || body.end - body.at != header.payload_size ||
      header.version != SEGMENT_VERSION || header.width < 1 || header.width > 16)
    return "its header is wrong";
  if (header.first != file->first || header.count != file->count) return "it holds other heaps";
  size_t size = packed_size(header.count, header.width);
  if (ZSTD_decompressDCtx(codec->decompressor, codec->packed, size, body.at, header.payload_size) !=
      size)
    return "its values cannot be decoded";
  unpack_values(codec->packed, header.count, header.width, values);
  return NULL;
}

enum finding segment_read(struct codec *codec, struct segment_file file,
                          const struct hash *value_hash, uint16_t *values,
                          struct failure *failure) {
  if (!codec_prepare(codec)) return file_no_memory(file.path.text, failure);
  struct bytes bytes;
  enum finding finding = file_read(file.path.text, LARGEST_FILE, &bytes, failure);
  const char *fault = finding == FILE_SOUND ? decode(codec, &file, bytes, values) : NULL;
  free(bytes.data);
  if (finding != FILE_SOUND) return finding;
  if (!fault && value_hash && !hash_equal(hash_values(values, file.count), *value_hash))
    fault = "its values are not those that the table has a hash of";
  return fault ? file_damaged(file.path.text, fault, failure) : FILE_SOUND;
}
