#include "job/disk.h"

#include <math.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <zstd.h>

#include "base/progress.h"
#include "kernel/sequence.h"

bool disk_bytes_a_heap(struct source values, const struct tally *tally, double *bytes,
                       struct failure *failure) {
  uint16_t sample[DISK_SAMPLE_HEAPS];
  char packed[ZSTD_COMPRESSBOUND(sizeof sample)];
  uint64_t count = tally->to < DISK_SAMPLE_HEAPS ? tally->to : DISK_SAMPLE_HEAPS;
  if (!values.read(values.context, tally->to - count, tally->to, sample, failure)) return false;
  size_t size = ZSTD_compress(packed, sizeof packed, sample, count * sizeof *sample, 1);
  *bytes = fmin(tally_width(tally) / 8.0, (double)size / (double)count);
  return true;
}

/* *bytes stays 0 if the sample proves a period, as the table then ends with it. */
static bool sample_afresh(const struct job *job, double *bytes, struct stop stop,
                          struct failure *failure) {
  struct sequence sample = {&job->game, .most_heaps = DISK_SAMPLE_HEAPS, stop};
  bool done =
      sequence_extend(&sample, DISK_SAMPLE_HEAPS, failure) &&
      (sample.period.period || disk_bytes_a_heap(kernel_source(sample.kernel),
                                                 kernel_tally(sample.kernel), bytes, failure));
  kernel_free(sample.kernel);
  return done;
}

bool disk_has_room(const struct job *job, struct store *store, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  uint64_t stored = store ? store_facts(store)->heaps : 0;
  struct statvfs disk;
  if ((store ? store_facts(store)->keep : job->keep) == KEEP_WINDOW || heaps <= stored ||
      statvfs(store ? store_facts(store)->folder : job->checkpoints, &disk) != 0 || !disk.f_blocks)
    return true;
  uint64_t available = (uint64_t)disk.f_bavail * disk.f_frsize;
  if ((heaps - stored) * sizeof(uint16_t) <= available) return true;
  double bytes = 0;
  if (!(stored < DISK_SAMPLE_HEAPS
            ? sample_afresh(job, &bytes, stop, failure)
            : disk_bytes_a_heap(store_source(store), store_tally(store), &bytes, failure)))
    return false;
  uint64_t needed = (uint64_t)(bytes * (double)(heaps - stored));
  if (needed <= available) return true;
  char facts[160];
  (void)snprintf(facts, sizeof facts, "%s heaps need about %s more disk space, and %s is free",
                 count_text(heaps).text, size_text(needed).text, size_text(available).text);
  /* The estimate is rough, and a run with a time limit may never get that far. */
  if (needed / 2 > available && job->time_limit == 0)
    return fail(failure, STATUS_RESOURCES,
                "%s: %s in %s; ask for fewer heaps, use 'keep: window', or set a time_limit to "
                "run anyway",
                job->game.name, facts, job->checkpoints);
  log_line("%s: warning: %s", job->game.name, facts);
  return true;
}
