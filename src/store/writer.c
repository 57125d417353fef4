#include "store/writer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/rewind.h"
#include "store/window.h"

struct writer *writer_open(const char *folder, const struct game *game,
                           struct writer_settings settings, struct failure *failure) {
  struct writer *writer = malloc(sizeof *writer);
  if (!writer) {
    file_no_memory(folder, failure);
    return NULL;
  }
  *writer = (struct writer){.store = store_create(folder, failure), .lock = -1};
  if (writer->store && writer_changed(writer, recover(writer, game, settings, failure)))
    return writer;
  writer_close(writer);
  return NULL;
}

void writer_close(struct writer *writer) {
  if (!writer) return;
  store_free(writer->store); /* first, as its tasks may write only while the lock is held */
  if (writer->lock >= 0) close(writer->lock);
  free(writer);
}

struct store *writer_store(const struct writer *writer) {
  return writer->store;
}

/* Adding heaps */

static bool copy_tally(struct tally *to, const struct tally *from, struct failure *failure) {
  tally_free(to);
  return tally_append(to, from, failure);
}

/* Reads the rest of a segment in small pieces, and hashes each while it is in the CPU's cache. */
static bool fill_and_hash(struct slot *slot, size_t held, struct source values, struct hash *hash,
                          struct failure *failure) {
  enum { PIECE = 1 << 13 };
  uint64_t first = slot->segment * SEGMENT_HEAPS;
  struct hasher hasher = {0};
  bool done = hasher_start(&hasher, failure);
  if (done) hasher_add(&hasher, slot->values, held * sizeof *slot->values);
  for (size_t count; done && held < SEGMENT_HEAPS; held += count) {
    count = least(PIECE - held % PIECE, SEGMENT_HEAPS - held);
    done = values.read(values.context, first + held, first + held + count, slot->values + held,
                       failure);
    if (done) hasher_add(&hasher, slot->values + held, count * sizeof *slot->values);
  }
  if (done) *hash = hasher_result(&hasher);
  hasher_free(&hasher);
  return done;
}

static bool add_heaps(struct store *store, struct source values, const struct tally *tally,
                      struct failure *failure) {
  struct extent *extent = &store->table.extent;
  size_t held = tail_heaps(*extent);
  struct slot *slot = recent_find_or_add(&store->recent, sealed_segments(*extent), failure);
  if (!slot) return false;
  if (tally->to % SEGMENT_HEAPS) {
    if (!values.read(values.context, extent->heaps, tally->to, slot->values + held, failure))
      return false;
  } else {
    struct hash hash;
    slot->deferred = window_may_defer(&store->table);
    if (!fill_and_hash(slot, held, values, &hash, failure) ||
        !(slot->deferred || recent_write(&store->recent, slot, failure)) ||
        !copy_tally(&slot->tally, tally, failure) || !hash_list_add(&store->hashes, hash, failure))
      return false;
  }
  extent->heaps = tally->to;
  return copy_tally(&store->table.whole, tally, failure);
}

bool writer_take(struct writer *writer, struct source values, const struct tally *tally,
                 uint64_t depth, struct failure *failure) {
  struct manifest *table = &writer->store->table;
  if (!writer_may_change(writer, failure)) return false;
  if (tally->to <= table->extent.heaps) return true;
  if (tally->to > least(STORE_MAX_HEAPS, (sealed_segments(table->extent) + 1) * SEGMENT_HEAPS))
    return fail(failure, STATUS_RESOURCES,
                "a table holds at most 2^48 heaps, and grows by at most a segment at a time");
  /* The smaller part of a split is at most half the heap. */
  depth = most(table->depth, least(depth, tally->to / 2));
  bool window = table->keep == KEEP_WINDOW;
  if (window && !window_prepare(writer, tally, &depth, failure)) return false;
  table->depth = depth;
  return writer_changed(writer, add_heaps(writer->store, values, tally, failure)) &&
         (!window || window_fit(writer, failure));
}

struct new_values {
  uint64_t first; /* the heap of values[0] */
  const uint16_t *values;
};

static bool read_new_values(void *context, uint64_t from, uint64_t to, uint16_t *values,
                            struct failure *failure) {
  (void)failure;
  const struct new_values *new = context;
  memcpy(values, new->values + (from - new->first), (to - from) * sizeof *values);
  return true;
}

bool writer_append(struct writer *writer, const uint16_t *values, uint64_t count,
                   struct failure *failure) {
  struct manifest *table = &writer->store->table;
  struct new_values new = {table->extent.heaps, values};
  struct tally tally = {0};
  bool done = tally_append(&tally, &table->whole, failure);
  for (uint64_t end = new.first + count; done &&tally.to < end;) {
    done = tally_add(&tally, values + (tally.to - new.first), count_in_segment(tally.to, end),
                     failure) &&
           writer_take(writer, (struct source){read_new_values, &new}, &tally, 0, failure);
    table->depth_from = table->extent.heaps;
  }
  tally_free(&tally);
  return done;
}

/* Other changes */

static bool restore_and_read(void *context, uint64_t from, uint64_t to, uint16_t *values,
                             struct failure *failure) {
  struct writer *writer = context;
  const struct store_facts *facts = &writer->store->facts;
  while (from < facts->dropped_to && facts->dropped_from < to)
    if (!window_widen(writer, failure)) return false;
  return store_read(writer->store, from, to, values, failure);
}

struct source writer_source(struct writer *writer) {
  return (struct source){restore_and_read, writer};
}

bool writer_set_keep(struct writer *writer, enum keep keep, struct failure *failure) {
  return window_set_keep(writer, keep, failure);
}

bool writer_save(struct writer *writer, struct failure *failure) {
  const char *folder = writer->store->folder;
  if (!saves_add(writer, failure)) return false;
  /* Only a window has segments to remove, and a whole table may have too many to list each time. */
  return writer->store->table.keep == KEEP_WINDOW
             ? folder_prune(folder, writer->saves, NULL, failure)
             : folder_prune_tails(folder, writer->saves, failure);
}

bool writer_keep_tally(struct writer *writer, uint64_t heaps, struct failure *failure) {
  struct store *store = writer->store;
  struct manifest *table = &store->table;
  size_t place = 0;
  while (place < table->kept_count && table->kept[place].to < heaps) place++;
  if (place < table->kept_count && table->kept[place].to == heaps) return true;
  struct tally *kept = realloc(table->kept, (table->kept_count + 1) * sizeof *kept), tally;
  if (!kept) return fail_for_memory(store->folder, failure);
  table->kept = kept;
  if (!store_tally_at(store, heaps, &tally, failure)) return false;
  memmove(kept + place + 1, kept + place, (table->kept_count++ - place) * sizeof *kept);
  kept[place] = tally;
  return true;
}

void writer_claim_period(struct writer *writer, struct periodicity period, uint64_t proved_at) {
  writer->store->table.period = period;
  writer->store->table.proved_at = proved_at;
  store_update_facts(writer->store);
}

void writer_release(struct writer *writer) {
  struct store *store = writer->store;
  if (writer->broken || writer->saves.latest.heaps != store->table.extent.heaps) return;
  recent_release(&store->recent, sealed_segments(store->table.extent));
  store_release_caches(store);
}

bool writer_rewind(struct writer *writer, uint64_t heaps, struct failure *failure) {
  if (heaps >= writer->store->table.extent.heaps) return true;
  struct path aside;
  return writer_may_change(writer, failure) && rewind_table(writer, heaps, failure) &&
         writer_changed(writer, folder_make_aside(writer->store->folder, &aside, failure)) &&
         saves_replace(writer, aside.text, failure);
}
