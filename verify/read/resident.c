// G spans the whole table in address space, but only the segments that are held take memory.  The
// rest is unreadable, so a slip in the caller is a crash and never a wrong value.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/options.h"
#include "base/verdict.h"
#include "read/resident.h"

const uint16_t *G;
static uint16_t *space;
static const Table *source;
static bool *is_resident;
static uint64_t *resident, residents, slots;

static void *map(void *at, uint64_t segments, int protection) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0) |
              (protection == PROT_NONE ? 0 : MAP_POPULATE);
  at = mmap(at, segments * SEGMENT * sizeof *G, protection, flags, -1, 0);
  if (at == MAP_FAILED) finish(ERROR, "Cannot map memory for the values: %s.", strerror(errno));
  return at;
}

static void release(uint64_t slot) {
  map(space + resident[slot] * SEGMENT, 1, PROT_NONE);
  is_resident[resident[slot]] = false;
  resident[slot] = resident[--residents];
}

// Lets the values take about `bytes` of memory.  Four segments are always allowed.
void allow_resident(const Table *table, uint64_t bytes) {
  if (!space) {
    uint64_t segments = table->manifest.heaps / SEGMENT + 1;
    source = table;
    G = space = map(NULL, segments, PROT_NONE);
    is_resident = allocate(segments, sizeof *is_resident);
    resident = allocate(segments, sizeof *resident);
  }
  slots = MAX(4, bytes / (SEGMENT * sizeof *G));
  while (residents > slots) release(residents - 1);
}

static bool touches(uint64_t segment, Range range) {
  return MAX(range.from, segment * SEGMENT) < MIN(range.to, (segment + 1) * SEGMENT);
}

// Makes two ranges of G readable until the next call, but for any dropped segments in them.
void hold(uint64_t from, uint64_t to, uint64_t also_from, uint64_t also_to) {
  Range ranges[] = {{from, to}, {also_from, also_to}};
  uint64_t *wanted = allocate((to - from) / SEGMENT + (also_to - also_from) / SEGMENT + 4, 8);
  uint64_t count = 0, before = residents;
  double began = seconds();
  for (Range *range = ranges; range < ranges + 2; range++)
    for (uint64_t segment = range->from / SEGMENT; touches(segment, *range); segment++) {
      if (is_resident[segment] || is_dropped(source, segment * SEGMENT, segment * SEGMENT + 1))
        continue;
      if (residents >= slots) {
        // The highest goes, as every heap's splits return to the lowest.
        uint64_t victim = NONE;
        for (uint64_t i = 0; i < residents; i++)
          if (!touches(resident[i], ranges[0]) && !touches(resident[i], ranges[1]) &&
              (victim == NONE || resident[i] > resident[victim]))
            victim = i;
        if (victim != NONE) release(victim);
      }
      is_resident[segment] = true;
      wanted[count++] = resident[residents++] = segment;
    }
#pragma omp parallel for schedule(dynamic) num_threads(reader_threads()) if (count > 1)
  for (uint64_t i = 0; i < count; i++)
    if (i < 4 || !stopping())
      read_segment(source, wanted[i], map(space + wanted[i] * SEGMENT, 1, PROT_READ | PROT_WRITE));
  // Reading that displaces other segments goes on for as long as the step does, so is its work.
  if (residents > before)
    loading_seconds += (seconds() - began) * (double)(residents - before) / (double)count;
  free(wanted);
  if (count > 4) stop_if_asked();
  finish_if_unread();
}
