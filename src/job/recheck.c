/* The engine's checks on itself: of the last heaps when it resumes, and of its memory as it runs.
 */
#include <math.h>
#include <stdlib.h>

#include "base/quantity.h"
#include "job/json.h"
#include "job/run.h"

enum { MOST_HEAPS = 32, LEAST_HEAPS = 4 };

/* Hashing memory gets this share of the time, but never so much as to hold up a stop. */
static const double RAM_SHARE = 0.005, RAM_SECONDS = 0.5;

/* Takes the last heap out of `tally`, given the values from heap `first` on.  False if they do not
 * show which heap then becomes the last of its kind. */
static bool take_back(struct tally *tally, const uint16_t *values, uint64_t first) {
  uint64_t heap = tally->to - 1, place = heap - first;
  uint16_t value = values[place];
  if (value >= tally->span || !tally->entry[value][heap & 1].count) return false;
  struct tally_entry *entry = &tally->entry[value][heap & 1];
  if (entry->count > 1) {
    do {
      if (place < 2) return false;
      place -= 2;
    } while (values[place] != value);
    entry->last = first + place;
  }
  if (!--entry->count) *entry = (struct tally_entry){0};
  tally->to--;
  return true;
}

/* Counting up to the heap would be a pass over the table, so the stored tally is counted down. */
bool tally_before_last(struct run *run, struct tally *tally) {
  uint64_t heaps = run->facts->heaps;
  if (heaps <= MOST_HEAPS) return true;
  uint64_t first = heaps > SEGMENT_HEAPS / 2 ? heaps - SEGMENT_HEAPS / 2 : 0;
  uint16_t *values = malloc((heaps - first) * sizeof *values);
  if (!values) return fail(run->failure, STATUS_RESOURCES, "out of memory while resuming");
  bool read = store_read(run->store, first, heaps, values, run->failure) &&
              tally_append(tally, store_tally(run->store), run->failure);
  while (read && heaps - tally->to < MOST_HEAPS && take_back(tally, values, first)) continue;
  free(values);
  if (!read || heaps - tally->to >= LEAST_HEAPS) return read;
  tally_free(tally);
  return store_tally_at(run->store, heaps - MOST_HEAPS, run->stop, tally, run->failure);
}

bool recheck_last(struct run *run, uint64_t from) {
  uint64_t heaps = run->facts->heaps;
  if (from == heaps) return true;
  uint16_t stored[MOST_HEAPS];
  uint16_t again[MOST_HEAPS];
  struct source kernel = kernel_source(run->kernel);
  if (!store_read(run->store, from, heaps, stored, run->failure) ||
      !kernel.read(kernel.context, from, heaps, again, run->failure))
    return false;
  uint64_t same = 0;
  while (from + same < heaps && stored[same] == again[same]) same++;
  uint64_t heap = from + same;
  if (heap == heaps) return true;
  /* Its values are not the store's, and would not match the store's hashes. */
  kernel_free(run->kernel);
  run->kernel = NULL;
  json_t *message = json_sprintf("heap %s is stored as %u, but recomputes to %u",
                                 count_text(heap).text, stored[same], again[same]);
  return check_record(run, json_pack("{ss ss so ss so so s[]}", "check", "resume", "level", "full",
                                     "heaps", count_json(heaps), "result", "failed", "message",
                                     message, "heap", count_json(heap), "published"));
}

static bool recheck_segment(struct run *run, uint64_t segment) {
  const uint16_t *values = kernel_resident(run->kernel, segment);
  if (!values ||
      hash_equal(hash_values(values, SEGMENT_HEAPS), store_value_hash(run->store, segment)))
    return true;
  run->doubted = true;
  return fail(run->failure, STATUS_RESOURCES,
              "%s: heaps %s to %s have changed in memory, so this machine's RAM may be faulty; the "
              "work since the last save, at %s heaps, is dropped",
              run->name, count_text(segment * SEGMENT_HEAPS).text,
              count_text((segment + 1) * SEGMENT_HEAPS - 1).text,
              count_text(run->facts->saved_heaps).text);
}

bool recheck_ram(struct run *run) {
  uint64_t segments = run->facts->heaps / SEGMENT_HEAPS;
  if (!segments) return true;
  double start = clock_seconds();
  double end = start + fmin(RAM_SECONDS, RAM_SHARE * (start - run->ram_checked_at));
  run->ram_checked_at = start;
  /* The head is read for every heap, so it is checked every time. */
  if (!recheck_segment(run, 0)) return false;
  for (uint64_t left = segments - 1; left > 0; left--) {
    run->ram_segment = run->ram_segment % (segments - 1) + 1;
    if (!recheck_segment(run, run->ram_segment)) return false;
    if (clock_seconds() >= end) break;
  }
  return true;
}
