/* Here a label has its class bit just above its index, so that labels fill a power of two.  If
 * labels that differ by k share a hash, the options that pass in vain number harm[k].  The harm of
 * a hash is the sum over the differences that it loses, which are chosen one at a time. */
#include "kernel/tiled/basis.h"

#include <stdlib.h>
#include <string.h>

enum { HEAPS = 32 };

/* Walsh and Hadamard's transform, which turns a correlation under XOR into a product. */
static void transform(float *terms, unsigned size) {
  for (unsigned step = 1; step < size; step *= 2)
    for (float *low = terms; low < terms + size; low += 2 * step)
      for (unsigned i = 0; i < step; i++) {
        float sum = low[i] + low[i + step];
        low[i + step] = low[i] - low[i + step];
        low[i] = sum;
      }
}

/* A value with c witnesses is sought through about 1 / (c + 1) of the rows. */
static void add_harm(const struct sample *sample, struct rows rows, bool common, uint64_t heap,
                     float *harm) {
  const struct game *game = &sample->state->game;
  unsigned indices = sample->indices, size = indices << sample->state->listed;
  float *counts = harm + size, *sought = counts + size;
  memset(counts, 0, 2 * size * sizeof *counts);
  for (unsigned i = 0; i < game->splits; i++) {
    const uint16_t *remainder = table_tail(&sample->state->table, heap - game->split[i]);
    for (size_t row = 0; row < rows.count; row++) {
      unsigned option = *(remainder - rows.back[row]) ^ rows.label[row];
      counts[option < indices ? option : option % COMMON + indices]++;
    }
  }
  unsigned needs = sample_needs(sample, heap, common),
           beyond = common || !sample->state->listed ? 4 : 0;
  for (unsigned index = 0; index < indices && (index < needs || beyond); index++) {
    sought[index] = counts[index] < 8 ? 1 / (counts[index] + 1) : 0;
    beyond -= index >= needs && counts[index] == 0;
  }
  transform(counts, size);
  transform(sought, size);
  for (unsigned i = 0; i < size; i++) harm[i] += counts[i] * sought[i];
}

/* The label once the difference is lost, without the difference's top bit. */
static unsigned reduce(unsigned label, unsigned difference) {
  unsigned top = 1U << (31 - __builtin_clz(difference));
  if (label & top) label ^= difference;
  return (label & (top - 1)) | (label >> 1 & ~(top - 1));
}

struct harm_job {
  const struct sample *sample;
  struct rows rare, witnesses;
  float *harm; /* for each worker, and room for two more such arrays after each */
};

static void add_heap_harm(void *context, size_t drawn, unsigned worker) {
  const struct harm_job *job = context;
  const struct sample *sample = job->sample;
  float *harm = job->harm + 3 * ((size_t)worker * sample->indices << sample->state->listed);
  if (job->rare.count) add_harm(sample, job->rare, true, sample_heap(sample, drawn), harm);
  add_harm(sample, job->witnesses, false, sample_heap(sample, drawn), harm);
}

void choose_basis(const struct sample *sample, struct rows rare, struct rows witnesses,
                  uint8_t basis[16]) {
  unsigned size = sample->indices << sample->state->listed, image[16];
  for (unsigned bit = 0; bit < 16; bit++) image[bit] = (1U << bit) % sample->indices;
  if (sample->state->listed) image[15] = sample->indices;
  size_t each = 3 * (size_t)size;
  unsigned threads = (unsigned)least(least(sample->threads, HEAPS),
                                     1 + sample->resources.spare / 8 / each / sizeof(float));
  float *harm = size > 256 ? calloc(threads * each, sizeof *harm) : NULL;
  if (harm) {
    workers_share(sample->resources.workers, threads,
                  least(HEAPS, 1 + sample->resources.ahead / 2048), add_heap_harm,
                  &(struct harm_job){sample, rare, witnesses, harm});
    for (size_t worker = 1; worker < threads; worker++)
      for (unsigned i = 0; i < size; i++) harm[i] += harm[worker * each + i];
    transform(harm, size);
  }
  for (; harm && size > 256; size /= 2) {
    unsigned best = 1;
    for (unsigned difference = 2; difference < size; difference++)
      if (harm[difference] < harm[best]) best = difference;
    float *folded = memset(harm + size, 0, size / 2 * sizeof *harm);
    for (unsigned label = 0; label < size; label++) folded[reduce(label, best)] += harm[label];
    memcpy(harm, folded, size / 2 * sizeof *harm);
    for (unsigned bit = 0; bit < 16; bit++) image[bit] = reduce(image[bit], best);
  }
  free(harm);
  for (unsigned bit = 0; bit < 16; bit++) basis[bit] = (uint8_t)image[bit];
}
