#include "kernel/tiled/hashes.h"

#include <string.h>
#include <sys/mman.h>

#include "base/linux.h"
#include "base/quantity.h"

enum { PIECE = 1 << 16, PIECES_TO_POLL = 256 };

struct hashing {
  const struct hashes *hashes;
  const uint16_t *labels;
  uint64_t from, to;
};

static void hash_piece(void *context, size_t piece, unsigned worker) {
  (void)worker;
  const struct hashing *job = context;
  uint8_t *restrict place = job->hashes->place;
  uint64_t from = job->from + piece * PIECE, to = least(job->to, from + PIECE);
  for (uint64_t at = from; at < to; at++) place[at] = hash_of(job->hashes, job->labels[at]);
}

static bool hash_places(const struct hashes *hashes, const struct sample *sample, uint64_t from,
                        uint64_t to, struct failure *failure) {
  for (; from < to; from += PIECE * PIECES_TO_POLL) {
    if (stop_asked(sample->stop)) return fail(failure, STATUS_STOPPED, "stopped while planning");
    workers_share(sample->resources.workers, sample->threads,
                  least((to - from + PIECE - 1) / PIECE, PIECES_TO_POLL), hash_piece,
                  &(struct hashing){hashes, sample->state->table.labels, from, to});
  }
  return true;
}

bool hashes_make(struct hashes *hashes, const struct sample *sample, const uint8_t basis[16],
                 struct failure *failure) {
  const struct table *table = &sample->state->table;
  memset(hashes->of_byte, 0, sizeof hashes->of_byte);
  for (unsigned bit = 0; bit < 16; bit++)
    for (unsigned byte = 0; byte < 256; byte++)
      if (byte >> bit % 8 & 1) hashes->of_byte[bit / 8][byte] ^= basis[bit];
  if (!hashes->place) {
    void *place = mmap(NULL, table->capacity, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (place == MAP_FAILED)
      return fail(failure, STATUS_RESOURCES,
                  "out of memory: cannot map %s beside the table; set memory lower",
                  size_text(table->capacity).text);
    if (table->heaps >= SEGMENT_HEAPS / 4) pages_prefer_huge(place, table->capacity);
    hashes->place = place;
    hashes->mapped = table->capacity;
  }
  return hash_places(hashes, sample, 0, table->head, failure) &&
         hash_places(hashes, sample, table->tail_from - table->shift, table->heaps - table->shift,
                     failure);
}

void hashes_free(struct hashes *hashes) {
  if (hashes->place) munmap(hashes->place, hashes->mapped);
  hashes->place = NULL;
}
