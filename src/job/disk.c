/* Estimates the disk that a table will take, from how well its last heaps pack. */
#include <math.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <zstd.h>

#include "base/quantity.h"
#include "job/run.h"

enum { SAMPLE_HEAPS = 1 << 14 };

static bool bytes_a_heap(struct run *run, double *bytes) {
  uint16_t values[SAMPLE_HEAPS];
  char packed[ZSTD_COMPRESSBOUND(sizeof values)];
  uint64_t heaps = run->facts->heaps;
  uint64_t count = heaps < SAMPLE_HEAPS ? heaps : SAMPLE_HEAPS;
  if (!store_read(run->store, heaps - count, heaps, values, run->failure)) return false;
  size_t size = ZSTD_compress(packed, sizeof packed, values, count * sizeof *values, 1);
  *bytes = fmin(tally_width(store_tally(run->store)) / 8.0, (double)size / (double)count);
  return true;
}

bool disk_has_room(struct run *run, uint64_t heaps) {
  struct statvfs disk;
  if (run->facts->keep == KEEP_WINDOW || heaps <= run->facts->heaps ||
      statvfs(run->table, &disk) != 0 || !disk.f_blocks)
    return true;
  double bytes = 0;
  if (!bytes_a_heap(run, &bytes)) return false;
  uint64_t needed = (uint64_t)(bytes * (double)(heaps - run->facts->heaps));
  uint64_t available = (uint64_t)disk.f_bavail * disk.f_frsize;
  if (needed <= available) return true;
  char facts[160];
  (void)snprintf(facts, sizeof facts, "%s heaps need about %s more disk space, and %s is free",
                 count_text(heaps).text, size_text(needed).text, size_text(available).text);
  /* The estimate is rough, and a run with a time limit may never get that far. */
  if (needed / 2 > available && run->job->time_limit == 0)
    return fail(run->failure, STATUS_RESOURCES,
                "%s: %s in %s; ask for fewer heaps, start a table with 'keep: window', or set a "
                "time_limit to run anyway",
                run->name, facts, run->table);
  log_line("%s: warning: %s", run->name, facts);
  return true;
}
