#include "job/last_heaps.h"

#include <stdlib.h>

enum { MOST_HEAPS = 32, LEAST_HEAPS = 4 };

/* Takes the last heap out of `tally`, given the values from heap `first` on.  False if they do not
 * show which heap then becomes the last with that value and parity. */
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

/* Counting from heap 0 would read the whole table, so heaps are taken out of the stored tally. */
bool last_heaps_tally(struct store *store, struct tally *tally, struct failure *failure) {
  uint64_t heaps = store_facts(store)->heaps;
  if (heaps <= MOST_HEAPS) return true;
  uint64_t first = heaps > SEGMENT_HEAPS / 2 ? heaps - SEGMENT_HEAPS / 2 : 0;
  uint16_t *values = malloc((heaps - first) * sizeof *values);
  if (!values) return fail(failure, STATUS_RESOURCES, "out of memory while resuming");
  bool read = store_read(store, first, heaps, values, failure) &&
              tally_append(tally, store_tally(store), failure);
  while (read && heaps - tally->to < MOST_HEAPS && take_back(tally, values, first)) continue;
  free(values);
  if (!read || heaps - tally->to >= LEAST_HEAPS) return read;
  tally_free(tally);
  return store_tally_at(store, heaps - MOST_HEAPS, tally, failure);
}

bool last_heaps_compare(struct store *store, struct source again, uint64_t from,
                        struct check *wrong, struct pool *pool, struct failure *failure) {
  uint64_t heaps = store_facts(store)->heaps, same = 0;
  uint16_t stored[MOST_HEAPS], computed[MOST_HEAPS];
  if (!store_read(store, from, heaps, stored, failure) ||
      !again.read(again.context, from, heaps, computed, failure))
    return false;
  while (from + same < heaps && stored[same] == computed[same]) same++;
  if (from + same == heaps) return true;
  *wrong = (struct check){
      .kind = CHECK_RESUME, .level = LEVEL_FULL, .heaps = heaps, .heap = surely(from + same)};
  wrong->message = pool_print(pool, failure, "heap %s is stored as %u, but recomputes to %u.",
                              count_text(from + same).text, stored[same], computed[same]);
  return wrong->message;
}
