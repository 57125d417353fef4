/* The method is baby steps and giant steps.  Up to 128 evenly spaced waypoints are the anchors.  An
 * index holds a fingerprint of the state at each of the last BLOCK heaps before every anchor, and
 * the state at every multiple of BLOCK is looked up there.  Whatever the period p, an anchor past
 * the preperiod has an indexed heap that lies p before such a multiple.  So a match is found at
 * most 1/64 of the table after the criterion could first be met.
 *
 * Where rare heaps end late, waypoints are few, and the first may lie far past a period's start.
 * So a short period is also sought in the tail alone. */
#include "store/cycle_search.h"

#include <stdlib.h>
#include <string.h>

#include "game/cycle.h"
#include "store/fetch.h"

enum { BLOCK = WAYPOINT_EXTRA / 2, BLOCKS = SEGMENT_HEAPS / BLOCK };
enum { MOST_ANCHORS = 128, BUCKETS = 2 * MOST_ANCHORS * BLOCK };

/* A state's fingerprint is the hash of the hashes of its blocks, or of the last so many of them. */
enum { MOST_STATE_BLOCKS = 64 };

/* A bit set of the hashes of each indexed state's last SUFFIX values rules out nearly every other
 * state.  So most of a segment is never read. */
enum { SUFFIX = 96, FILTER_WORDS = 1 << 16, CACHE_LINE = 32 /* values */ };

struct anchor_index {
  uint64_t state;      /* the number of values in a state */
  size_t state_blocks; /* the number of blocks in a fingerprint */
  uint64_t spacing;    /* the anchors stand at multiples of this */
  size_t considered;   /* the number of waypoints that were made anchors or passed over */
  size_t anchors;
  uint64_t anchor[MOST_ANCHORS + 1]; /* their heaps */
  /* The hashes of the previous segment's last blocks, and then of this one's; 0 if not yet known.
   */
  uint64_t block[MOST_STATE_BLOCKS + BLOCKS];
  uint64_t filter[FILTER_WORDS];
  struct bucket {
    uint32_t tag;  /* the high half of a fingerprint */
    uint32_t step; /* 1 + BLOCK * the anchor's number + the heaps before the anchor; 0 if empty */
  } bucket[BUCKETS];
};

void cycle_search_free(struct cycle_search *search) {
  free(search->index);
  *search = (struct cycle_search){0};
}

static uint64_t short_hash(const void *bytes, size_t size) {
  struct hash hash = hash_bytes(bytes, size);
  uint64_t number;
  memcpy(&number, hash.byte, sizeof number);
  return number;
}

static uint64_t block_hash(const uint16_t *values) {
  return short_hash(values, BLOCK * sizeof *values);
}

static uint64_t filter_bit(const uint16_t *end) {
  return short_hash(end - SUFFIX, SUFFIX * sizeof *end) % (64 * FILTER_WORDS);
}

/* The bucket that has this fingerprint, or else the empty one that it would go in. */
static struct bucket *bucket_for(struct anchor_index *index, uint64_t fingerprint) {
  size_t at = fingerprint % BUCKETS;
  while (index->bucket[at].step && index->bucket[at].tag != fingerprint >> 32)
    at = (at + 1) % BUCKETS;
  return &index->bucket[at];
}

static bool add_anchor(struct anchor_index *index, struct store *store,
                       const struct waypoint *waypoint, struct failure *failure) {
  size_t count = (index->state_blocks + 1) * BLOCK - 1;
  uint16_t *values = malloc(count * sizeof *values);
  bool done = (values || fail_for_memory(store->folder, failure)) &&
              waypoint_read(&store->waypoints, waypoint, waypoint->heap - count, waypoint->heap,
                            values, failure);
  for (size_t back = 0; done && back < BLOCK; back++) {
    uint64_t block[MOST_STATE_BLOCKS];
    for (size_t i = 0; i < index->state_blocks; i++)
      block[i] = block_hash(values + (i + 1) * BLOCK - 1 - back);
    uint64_t fingerprint = short_hash(block, index->state_blocks * sizeof *block);
    uint64_t bit = filter_bit(values + count - back);
    index->filter[bit / 64] |= UINT64_C(1) << bit % 64;
    *bucket_for(index, fingerprint) = (struct bucket){
        (uint32_t)(fingerprint >> 32), (uint32_t)(1 + BLOCK * index->anchors + back)};
  }
  if (done) index->anchor[index->anchors++] = waypoint->heap;
  free(values);
  return done;
}

/* Indexes the waypoints up to `heap`, all afresh if their spacing has to double.  An anchor's
 * states must lie past every rare heap, and past the imported heaps, whose depth is not known. */
static bool add_anchors(struct anchor_index *index, struct store *store, uint64_t heap,
                        struct failure *failure) {
  const struct waypoints *waypoints = &store->waypoints;
  uint64_t spacing = SEGMENT_HEAPS;
  while (spacing * MOST_ANCHORS < heap) spacing *= 2;
  if (spacing != index->spacing || index->considered > waypoints->count) {
    memset(index->bucket, 0, sizeof index->bucket);
    memset(index->filter, 0, sizeof index->filter);
    index->spacing = spacing;
    index->considered = index->anchors = 0;
  }
  for (size_t end = waypoints_up_to(waypoints, heap); index->considered < end;
       index->considered++) {
    const struct waypoint *waypoint = &waypoints->at[index->considered];
    if (waypoint->heap % spacing == 0 && waypoint->length >= index->state + WAYPOINT_EXTRA &&
        waypoint->heap > most(index->state, store->table.depth_from) + BLOCK &&
        index->anchors < MOST_ANCHORS && !add_anchor(index, store, waypoint, failure))
      return false;
  }
  return true;
}

static uint64_t state_length(const struct manifest *table) {
  return most(table->game.largest_take +
                  class_invariants(&table->game, &table->whole, table->class).last_rare,
              1);
}

static struct cycle cycle_of(const struct anchor_index *index, struct store *store) {
  const struct waypoints *waypoints = &store->waypoints;
  const struct waypoint *last = waypoints->count ? &waypoints->at[waypoints->count - 1] : NULL;
  uint64_t leg = last ? waypoint_spacing(last->heap, last->length, last->size) : STORE_MAX_HEAPS;
  return (struct cycle){.values = fetch_waypoint_source(store),
                        .state = index->state,
                        .step = index->spacing,
                        .grain = leg,
                        .stop = store->work.stop};
}

/* The fingerprint of the state at the end of block `last` of a segment. */
static uint64_t fingerprint_at(struct anchor_index *index, const uint16_t *values, size_t last) {
  uint64_t *block = index->block + MOST_STATE_BLOCKS;
  for (size_t i = last + 1 - least(last + 1, index->state_blocks); i <= last; i++)
    if (!block[i]) block[i] = block_hash(values + i * BLOCK);
  return short_hash(block + last + 1 - index->state_blocks, index->state_blocks * sizeof *block);
}

static bool scan_segment(struct cycle_search *search, struct store *store,
                         struct failure *failure) {
  struct anchor_index *index = search->index;
  uint64_t first = search->scanned * SEGMENT_HEAPS, bit[BLOCKS];
  if (!add_anchors(index, store, first, failure)) return false;
  const uint16_t *values = fetch_segment(store, search->scanned, failure);
  if (!values) return false;
  memmove(index->block, index->block + BLOCKS, MOST_STATE_BLOCKS * sizeof *index->block);
  memset(index->block + MOST_STATE_BLOCKS, 0, BLOCKS * sizeof *index->block);
  (void)fingerprint_at(index, values, BLOCKS - 1); /* for the next segment's first states */
  for (size_t i = 0; i < BLOCKS; i++) {
    for (size_t back = CACHE_LINE; back <= SUFFIX; back += CACHE_LINE)
      __builtin_prefetch(values + least(i + 8, BLOCKS) * BLOCK - back);
    bit[i] = filter_bit(values + (i + 1) * BLOCK);
    __builtin_prefetch(&index->filter[bit[i] / 64]);
  }
  for (size_t i = 0; i < BLOCKS && !search->shift; i++) {
    if (!(index->filter[bit[i] / 64] >> bit[i] % 64 & 1)) continue;
    uint32_t step = bucket_for(index, fingerprint_at(index, values, i))->step;
    if (!step--) continue;
    uint64_t heap = index->anchor[step / BLOCK] - step % BLOCK;
    uint64_t shift = first + (i + 1) * BLOCK - heap;
    bool same;
    if (!cycle_repeats(cycle_of(index, store), heap, shift, &same, failure)) return false;
    if (same) *search = (struct cycle_search){index, search->scanned, heap, shift, heap};
    /* The comparison may have pushed the segment out of the cache. */
    if (!same && !(values = fetch_segment(store, search->scanned, failure))) return false;
  }
  search->scanned++;
  return true;
}

struct later_heaps {
  struct source values;
  uint64_t first;
};

static bool read_later(void *context, uint64_t from, uint64_t to, uint16_t *values,
                       struct failure *failure) {
  const struct later_heaps *later = context;
  return later->values.read(later->values.context, later->first + from, later->first + to, values,
                            failure);
}

/* Takes a period of the last two segments, and tries it on the first state in the tail.  It looks
 * only at the sizes of the period trials, and keeps only a match that is a proof at once.  So the
 * size at which a period is found does not depend on where runs were stopped. */
static bool search_tail(struct cycle_search *search, struct store *store, struct failure *failure) {
  const struct manifest *table = &store->table;
  struct cycle cycle = cycle_of(search->index, store);
  uint64_t from = table->extent.dropped_to * SEGMENT_HEAPS,
           end = sealed_segments(table->extent) * SEGMENT_HEAPS;
  if (cycle.grain <= cycle.step || period_next_trial(end - 1) != end || from < table->depth_from)
    return true;
  struct later_heaps last = {cycle.values, end - 2 * SEGMENT_HEAPS};
  struct periodicity found;
  /* Only the repetition matters here, and not the rules. */
  if (!period_prove(&(struct game){0}, (struct source){read_later, &last}, 2 * SEGMENT_HEAPS,
                    cycle.stop, &found, failure))
    return false;
  struct cycle_search match = {search->index, search->scanned, from + cycle.state, found.period,
                               from};
  if (!cycle_search_is_proof(&match, store)) return true;
  bool same;
  if (!cycle_repeats(cycle, match.heap, match.shift, &same, failure)) return false;
  if (same) *search = match;
  return true;
}

bool cycle_search_scan(struct cycle_search *search, struct store *store, struct failure *failure) {
  const struct manifest *table = &store->table;
  uint64_t state = table->extent.dropped_to ? state_length(table) : 0;
  if (search->index && search->index->state != state) cycle_search_free(search);
  if (!state) return true;
  if (!search->index) {
    search->index = calloc(1, sizeof *search->index);
    if (!search->index) return fail_for_memory(store->folder, failure);
    search->index->state = state;
    search->index->state_blocks = least((state + BLOCK - 1) / BLOCK, MOST_STATE_BLOCKS);
  }
  search->scanned = most(search->scanned, table->extent.dropped_to);
  while (!search->shift && search->scanned < sealed_segments(table->extent)) {
    if (stop_asked(store->work.stop))
      return fail(failure, STATUS_STOPPED, "stopped while seeking a period");
    if (!scan_segment(search, store, failure)) return false;
    bool last = search->scanned == sealed_segments(table->extent);
    if (last && !search->shift && !search_tail(search, store, failure)) return false;
  }
  return true;
}

bool cycle_search_is_proof(const struct cycle_search *search, const struct store *store) {
  const struct manifest *table = &store->table;
  struct periodicity match = {search->shift, search->from};
  /* Only sealed segments count, so that the answer does not depend on where runs were stopped. */
  return search->shift && sealed_segments(table->extent) * SEGMENT_HEAPS >=
                              period_window_heaps(&table->game, match, table->depth);
}

bool cycle_search_conclude(const struct cycle_search *search, struct store *store,
                           struct periodicity *found, struct failure *failure) {
  return cycle_least(cycle_of(search->index, store), search->heap, search->shift, found, failure);
}
