/* The near step of a tile: the mex of each heap in turn.  The least value missing from the heap's
 * sets is struck off if a near split or a far one gives it, and is the heap's value if none does.
 * So every smaller value has a witness, and the value itself has been sought in every option that
 * could have it. */
#include <omp.h>

#include "kernel/tiled/search.h"
#include "kernel/tiled/tile.h"

/* A search past this depth takes long enough that it must listen for a stop. */
#define DEEPEST_UNATTENDED (UINT64_C(1) << 28)
enum { LONG_SEARCH = 1 << 16 };

struct candidate {
  unsigned value, index;
  bool common;
};

static inline struct candidate least_missing(const struct batch *batch, const struct tile *tile,
                                             unsigned lane) {
  const struct plan *plan = batch->plan;
  struct coding coding = batch->work->table.coding;
  unsigned rare = set_missing(tile_set(tile, plan, lane, false), plan, 0);
  unsigned common = set_missing(tile_set(tile, plan, lane, true), plan, 0);
  unsigned rare_value = plan_value(plan, coding, tile->first + lane, false, rare);
  unsigned common_value = plan_value(plan, coding, tile->first + lane, true, common);
  return common_value < rare_value ? (struct candidate){common_value, common, true}
                                   : (struct candidate){rare_value, rare, false};
}

static inline unsigned code_of(struct candidate candidate) {
  return candidate.index | (candidate.common ? COMMON : 0);
}

/* Whether a far split gives the candidate.  Sets *searched to the splits it went along. */
static inline enum answer ask_far(const struct batch *batch, struct tile *tile, unsigned lane,
                                  struct candidate candidate, uint64_t depth, uint64_t *searched) {
  *searched = 0;
  if (candidate.common && !batch->work->dense)
    return candidate.index < tile->proved[lane]
               ? ABSENT
               : search_rare_rows(batch, tile, lane, candidate.index);
  struct lead *lead = &tile->lead[lane];
  unsigned code = code_of(candidate);
  if (!lead->depth || lead->code != code)
    *lead = (struct lead){code < batch->plan->bound ? tile->swept : batch->plan->cut + 1, code};
  if (lead->depth == UINT64_MAX) return ABSENT;
  uint64_t heap = tile->first + lane, before = lead->depth;
  enum answer answer = search_splits(batch, tile, lane, depth);
  *searched = most(least(lead->depth, heap / 2), before) - before;
  return answer;
}

void tile_lead(const struct batch *batch, struct tile *tile) {
  const struct plan *plan = batch->plan;
  unsigned lanes = (unsigned)least(plan->lanes, batch->to - tile->first);
  for (unsigned lane = 0; lane < lanes; lane++)
    for (;;) {
      struct candidate candidate = least_missing(batch, tile, lane);
      if (candidate.value >= plan->limit) break;
      uint64_t searched;
      enum answer answer = ask_far(batch, tile, lane, candidate, batch->far_depth, &searched);
      tile->searched += searched;
      if (searched > LONG_SEARCH && omp_get_wtime() > batch->deadline) return;
      if (answer != PRESENT) break;
      set_add(tile_set(tile, plan, lane, candidate.common), candidate.index);
    }
}

static inline void mark_takes(const struct batch *batch, struct tile *tile, unsigned lane) {
  const struct work *work = batch->work;
  const uint16_t *here = table_tail(&work->table, tile->first + lane);
  for (unsigned take = 1; take <= work->game.largest_take; take++)
    if (work->game.digit[take] & LEAVES_ONE) {
      unsigned code = *(here - take) ^ (take & work->table.coding.by_position ? COMMON : 0);
      set_add(tile_set(tile, batch->plan, lane, code >= COMMON), code & ~(unsigned)COMMON);
    }
}

static inline bool near_split_gives(const struct batch *batch, uint64_t heap, unsigned code) {
  const struct work *work = batch->work;
  size_t cut = batch->plan->cut;
  for (unsigned i = 0; i < work->game.splits; i++)
    if (work->primitives->find(work->table.codes + 1,
                               table_tail(&work->table, heap - work->game.split[i] - 1), cut,
                               (uint16_t)code) < cut)
      return true;
  return false;
}

/* Adds the heap.  False if the batch cannot go on past it. */
static inline bool add_heap(const struct batch *batch, uint64_t heap, struct candidate value) {
  struct work *work = batch->work;
  *table_tail(&work->table, heap) = (uint16_t)code_of(value);
  struct scarce *scarce = batch->plan->deferred.scarce;
  if (value.index >= batch->plan->bound || (scarce && set_has(scarce->blind, value.index)))
    work->unmarked++;
  bool holds =
      (!scarce || scarce_add(scarce, heap, code_of(value))) && value.value < batch->plan->limit;
  if (value.common || work->dense) return holds;
  rare_add(&work->rare, heap, (uint16_t)value.index);
  return holds && work->rare.count < work->rare.room && !work->table.forgotten;
}

static inline unsigned lowest_missing(uint64_t set) {
  return ~set ? (unsigned)__builtin_ctzll(~set) : 64;
}

/* Finishes heaps from this lane on while each is plainly common, and gives the lane it stops at.
 * The near rows are marked, not searched, so that no branch depends on what they give. */
static inline unsigned finish_plain(const struct batch *batch, const struct tile *tile,
                                    unsigned lane, unsigned lanes) {
  const struct plan *plan = batch->plan;
  const struct work *work = batch->work;
  size_t rares = work->rare.count;
  if (!plan->near.listed ||
      (rares && work->rare.heap[rares - 1] + plan->cut + MAX_DIGITS >= tile->first + lane))
    return lane;
  const struct near_row *end = plan->near.row + plan->near.count;
  unsigned bound = (unsigned)least(plan->bound, plan->indices);
  for (uint16_t *here = table_tail(&work->table, tile->first + lane); lane < lanes;
       lane++, here++) {
    uint64_t common = tile->sets[2 * lane + 1];
#pragma GCC unroll 4
    for (const struct near_row *row = plan->near.row; row < end; row++)
      common |= UINT64_C(1) << ((here[row->partner] ^ row->code) & 63);
    unsigned index = lowest_missing(common), rare = lowest_missing(tile->sets[2 * lane]);
    unsigned swap = coding_swap(work->table.coding, tile->first + lane);
    if (index >= bound || index >= tile->proved[lane] ||
        plan->value[swap][rare] < plan->value[!swap][index])
      break;
    *here = (uint16_t)(index | COMMON);
  }
  return lane;
}

enum finish tile_near(const struct batch *batch, struct tile *tile, uint64_t *heaps,
                      uint64_t *wasted) {
  const struct plan *plan = batch->plan;
  unsigned lanes = (unsigned)least(plan->lanes, batch->to - tile->first);
  uint64_t depth = batch->failure ? UINT64_MAX : DEEPEST_UNATTENDED;
  for (unsigned lane = 0; lane < lanes; lane++) {
    lane = finish_plain(batch, tile, lane, lanes);
    *heaps = tile->first + lane;
    if (lane == lanes) break;
    uint64_t heap = tile->first + lane, searched, all_searched = 0;
    struct candidate candidate;
    mark_takes(batch, tile, lane);
    struct lead ahead = tile->lead[lane];
    /* No option reaches the limit, since no smaller heap's value does. */
    while ((candidate = least_missing(batch, tile, lane)).value < plan->limit) {
      if (!near_split_gives(batch, heap, code_of(candidate))) {
        enum answer answer = ask_far(batch, tile, lane, candidate, depth, &searched);
        all_searched += searched;
        if (answer == UNKNOWN) return BLOCKED;
        if (answer == ABSENT) break;
        if (ahead.code == code_of(candidate)) ahead.depth = 0;
      }
      set_add(tile_set(tile, plan, lane, candidate.common), candidate.index);
    }
    if (candidate.value >= VALUE_LIMIT) return OVERFLOWED;
    if (ahead.depth && ahead.code < COMMON && ahead.code != code_of(candidate) &&
        set_has(tile_set(tile, plan, lane, false), ahead.code))
      *wasted += least(ahead.depth, heap / 2);
    *heaps = heap + 1;
    if (!add_heap(batch, heap, candidate) ||
        (all_searched > LONG_SEARCH && omp_get_wtime() > batch->deadline))
      return INTERRUPTED;
  }
  return FINISHED;
}
