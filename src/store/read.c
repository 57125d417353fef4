/* Reading a store: values, tallies and digests. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "store/state.h"

const struct store_facts *store_facts(const struct store *store) { return &store->facts; }

const struct tally *store_tally(const struct store *store) { return &store->table.whole; }

const struct tally *store_dropped_tally(const struct store *store) { return &store->table.dropped; }

json_t *store_record(const struct store *store) { return store->table.record; }

struct hash store_value_hash(const struct store *store, uint64_t segment) {
  return store->table.hashes[segment];
}

enum finding store_read_file(struct store *store, const struct manifest *manifest, uint64_t segment,
                             uint16_t *values, struct failure *failure) {
  bool sealed = segment < sealed_segments(manifest->extent);
  struct path path = sealed ? segment_path(store->folder, segment)
                            : tail_path(store->folder, manifest->extent.generation);
  struct segment expected = {segment * SEGMENT_HEAPS,
                             sealed ? SEGMENT_HEAPS : tail_heaps(manifest->extent),
                             manifest->hashes[segment]};
  return segment_read(&store->codec, path.text, expected, values, failure);
}

bool store_advise(enum finding finding, struct failure *failure) {
  if (finding == FILE_MISSING || finding == FILE_DAMAGED) {
    size_t length = strlen(failure->message);
    (void)snprintf(failure->message + length, sizeof failure->message - length,
                   "; 'octab run' goes back to the last good heap and recomputes the rest");
  }
  return finding == FILE_SOUND;
}

static bool check_range(const struct store *store, uint64_t from, uint64_t to,
                        struct failure *failure) {
  struct extent extent = store->table.extent;
  uint64_t dropped_from = extent.dropped_from * SEGMENT_HEAPS;
  uint64_t dropped_to = extent.dropped_to * SEGMENT_HEAPS;
  if (from > to || to > extent.heaps)
    return fail(failure, STATUS_USAGE, "%s holds %" PRIu64 " heaps, and %" PRIu64 " are needed",
                store->folder, extent.heaps, from > to ? from : to);
  if (from < to && from < dropped_to && to > dropped_from)
    return fail(failure, STATUS_RESOURCES,
                "%s has 'keep: window', and has dropped heaps %" PRIu64 " to %" PRIu64,
                store->folder, dropped_from, dropped_to - 1);
  return true;
}

/* A segment that the table has, in memory until the next call; or NULL. */
static const uint16_t *fetch(struct store *store, uint64_t segment, struct failure *failure) {
  if (segment == sealed_segments(store->table.extent)) return store->tail;
  if (segment == store->sealer.segment) return store->sealer.values;
  size_t place = 0;
  while (place < CACHED_SEGMENTS - 1 && store->cache[place].segment != segment) place++;
  struct cached used = store->cache[place];
  memmove(store->cache + 1, store->cache, place * sizeof used);
  if (used.segment != segment) {
    enum finding finding = store_read_file(store, &store->table, segment, used.values, failure);
    used.segment = store_advise(finding, failure) ? segment : NO_SEGMENT;
  }
  store->cache[0] = used;
  return used.segment == segment ? used.values : NULL;
}

/* How many of the heaps from..to-1 lie in the segment of the first. */
static size_t piece_length(uint64_t from, uint64_t to) {
  uint64_t rest = SEGMENT_HEAPS - from % SEGMENT_HEAPS;
  return to - from < rest ? to - from : rest;
}

bool store_read(struct store *store, uint64_t from, uint64_t to, uint16_t *values,
                struct failure *failure) {
  if (!check_range(store, from, to, failure)) return false;
  for (size_t length; from < to; from += length, values += length) {
    length = piece_length(from, to);
    const uint16_t *segment = fetch(store, from / SEGMENT_HEAPS, failure);
    if (!segment) return false;
    memcpy(values, segment + from % SEGMENT_HEAPS, length * sizeof *values);
  }
  return true;
}

static bool read_source(void *context, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  return store_read(context, from, to, values, failure);
}

struct source store_source(struct store *store) {
  return (struct source){read_source, store};
}

bool store_count(struct store *store, uint64_t to, struct stop stop, struct tally *tally,
                 struct failure *failure) {
  if (!check_range(store, tally->to, to, failure)) return false;
  while (tally->to < to) {
    if (stop_asked(stop))
      return fail(failure, STATUS_STOPPED, "stopped while counting the values of %s",
                  store->folder);
    const uint16_t *segment = fetch(store, tally->to / SEGMENT_HEAPS, failure);
    if (!segment || !tally_add(tally, segment + tally->to % SEGMENT_HEAPS,
                               piece_length(tally->to, to), failure))
      return false;
  }
  return true;
}

/* The largest stored tally that ends at or before `heaps`. */
static const struct tally *nearest_tally(const struct manifest *table, uint64_t heaps) {
  static const struct tally empty;
  if (table->whole.to <= heaps) return &table->whole;
  for (size_t i = table->kept_count; i-- > 0;)
    if (table->kept[i].to <= heaps) return &table->kept[i];
  return &empty;
}

static bool count_first(struct store *store, uint64_t heaps, struct stop stop, struct tally *tally,
                        struct failure *failure) {
  const struct tally *start = nearest_tally(&store->table, heaps);
  const struct tally *dropped = &store->table.dropped;
  bool crosses_dropped = start->to < dropped->to && dropped->to <= heaps;
  return (crosses_dropped ? count_first(store, dropped->from, stop, tally, failure) &&
                                tally_append(tally, dropped, failure)
                          : tally_append(tally, start, failure)) &&
         store_count(store, heaps, stop, tally, failure);
}

bool store_tally_at(struct store *store, uint64_t heaps, struct stop stop, struct tally *tally,
                    struct failure *failure) {
  *tally = (struct tally){0};
  if (count_first(store, heaps, stop, tally, failure)) return true;
  tally_free(tally);
  return false;
}

bool store_digest(struct store *store, uint64_t heaps, char digest[HASH_TEXT_SIZE],
                  struct failure *failure) {
  uint64_t whole = heaps / SEGMENT_HEAPS, rest = heaps % SEGMENT_HEAPS;
  if (!check_range(store, heaps - rest, heaps, failure)) return false;
  /* The short run's hash stands in for its segment's, which spares a copy of all the others. */
  struct hash *hashes = store->table.hashes, displaced = hashes[whole];
  if (rest) {
    const uint16_t *values = fetch(store, whole, failure);
    if (!values) return false;
    hashes[whole] = hash_values(values, rest);
  }
  hash_text(hash_bytes(hashes, (whole + (rest != 0)) * HASH_SIZE), digest);
  hashes[whole] = displaced;
  return true;
}
