/* With t the largest take, N heaps prove the period p if G(n) = G(n - p) for all n from
 * L = (N - t) / 2 up to N - 1, and p < L.  So the least period is the distance back to the nearest
 * earlier copy of the table's last N - L values.
 *
 * The table is read from its end, and matched against itself by the method of Galil and Seiferas
 * (Saving space in fast string-matching, 1980).  That takes linear time even where the table
 * nearly repeats, and remembers only the few endings that repeat three times or more. */
#include "game/period.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { FIRST_TRIAL = 1024 };

/* Two places are read at once, and each may hover at the edge of a block. */
enum { BLOCK_HEAPS = 1 << 19, BLOCKS = 4 };

/* While no match is under way, only the last PROBE values are sought, at SWEEP shifts at once. */
enum { PROBE = 6, SWEEP = 64 };

/* Each repeating ending's period is at least twice that of the one before. */
enum { MAX_ENDINGS = 64 };

struct block {
  uint64_t from, to, used;
  uint16_t *values;
};

/* The last `reach` values, and no more, have the least period `period`. */
struct ending {
  uint64_t period, reach;
};

struct search {
  struct source source;
  struct stop stop;
  uint64_t heaps;
  struct block block[BLOCKS];
  uint64_t clock;
  struct ending ending[MAX_ENDINGS];
  unsigned endings;
  uint64_t shift, matched; /* the last `matched` values recur `shift` heaps earlier */
};

uint64_t period_next_trial(uint64_t heaps) {
  if (heaps < FIRST_TRIAL) return FIRST_TRIAL;
  uint64_t power = UINT64_C(1) << (63 - __builtin_clzll(heaps));
  return heaps < power + power / 2 ? power + power / 2 : 2 * power;
}

uint64_t period_heaps(const struct game *game, struct periodicity period) {
  if (game->unequal) return UINT64_MAX;
  return 2 * most(period.preperiod, 1) + 2 * period.period + game->largest_take;
}

uint64_t period_window_heaps(const struct game *game, struct periodicity period, uint64_t depth) {
  depth = most(depth, SEGMENT_HEAPS);
  return most(period.preperiod, game->unequal ? depth + 1 : 1) + period.period +
         game->largest_take + depth;
}

/* The block that holds `heap`, read over the one longest unused if need be.  NULL on failure. */
static const struct block *block_of(struct search *search, uint64_t heap, struct failure *failure) {
  struct block *oldest = search->block;
  for (struct block *block = search->block; block < search->block + BLOCKS; block++) {
    if (block->from <= heap && heap < block->to) {
      block->used = ++search->clock;
      return block;
    }
    if (block->used < oldest->used) oldest = block;
  }
  if (stop_asked(search->stop)) {
    failure_set(failure, STATUS_STOPPED, "stopped while seeking a period");
    return NULL;
  }
  oldest->from = heap - heap % BLOCK_HEAPS;
  oldest->to = least(oldest->from + BLOCK_HEAPS, search->heaps);
  oldest->used = ++search->clock;
  struct source source = search->source;
  return source.read(source.context, oldest->from, oldest->to, oldest->values, failure) ? oldest
                                                                                        : NULL;
}

/* Lengthens the match until two values differ or none is left. */
static bool extend_match(struct search *search, struct failure *failure) {
  while (search->shift + search->matched < search->heaps) {
    uint64_t later = search->heaps - 1 - search->matched, earlier = later - search->shift;
    const struct block *a = block_of(search, later, failure);
    const struct block *b = a ? block_of(search, earlier, failure) : NULL;
    if (!b) return false;
    later -= a->from;
    earlier -= b->from;
    uint64_t room = least(later, earlier) + 1, same = 0;
    while (same < room && a->values[later - same] == b->values[earlier - same]) same++;
    search->matched += same;
    if (same < room) break;
  }
  return true;
}

/* Without branches, so that the compiler uses vectors. */
static bool probe_starts_among(const uint16_t *values, const uint16_t *probe) {
  uint16_t any = 0;
  for (unsigned start = 0; start < SWEEP; start++) {
    uint16_t differ = 0;
    for (unsigned i = 0; i < PROBE; i++) differ |= values[(size_t)start + i] ^ probe[i];
    any |= (uint16_t)(differ ? 0 : UINT16_MAX);
  }
  return any;
}

/* Passes over shifts, within one block, at which even the last few values do not recur. */
static bool skip_misses(struct search *search, const uint16_t *probe, uint64_t last_shift,
                        struct failure *failure) {
  uint64_t heap = search->heaps - 1 - search->shift;
  const struct block *block = block_of(search, heap, failure);
  if (!block) return false;
  uint64_t held = heap + 1 - block->from, missed = 0;
  if (held < PROBE) return true;
  uint64_t room = least(held - PROBE, last_shift - search->shift);
  const uint16_t *nearest = block->values + held - PROBE;
  while (missed + SWEEP <= room && !probe_starts_among(nearest - missed - (SWEEP - 1), probe))
    missed += SWEEP;
  while (missed < room && memcmp(nearest - missed, probe, PROBE * sizeof *probe) != 0) missed++;
  search->shift += missed;
  return true;
}

static const struct ending *ending_of(const struct search *search, uint64_t length) {
  for (unsigned i = 0; i < search->endings; i++)
    if (2 * search->ending[i].period <= length && length <= search->ending[i].reach)
      return &search->ending[i];
  return NULL;
}

/* The next shift that can succeed is further on by at least the least period of what matched.
 * That is either a known ending's, or over a third of the match. */
static void next_shift(struct search *search) {
  const struct ending *ending = ending_of(search, search->matched);
  if (!ending && search->matched >= 2 * search->shift) {
    search->ending[search->endings] =
        (struct ending){search->shift, search->shift + search->matched};
    ending = &search->ending[search->endings++];
  }
  search->shift += ending ? ending->period : search->matched / 3 + 1;
  search->matched = ending ? search->matched - ending->period : 0;
}

static bool seek(struct search *search, uint64_t middle, struct periodicity *found,
                 struct failure *failure) {
  /* The theorem needs a preperiod of at least 1, even where the true one is 0. */
  uint64_t last_shift = middle - 1;
  uint16_t probe[PROBE] = {0};
  if (last_shift >= PROBE && !search->source.read(search->source.context, search->heaps - PROBE,
                                                  search->heaps, probe, failure))
    return false;
  for (search->shift = 1; search->shift <= last_shift; next_shift(search)) {
    if (!search->matched && search->shift >= PROBE &&
        !skip_misses(search, probe, last_shift, failure))
      return false;
    if (!extend_match(search, failure)) return false;
    if (search->matched < search->heaps - middle) continue;
    *found = (struct periodicity){search->shift, search->heaps - search->shift - search->matched};
    break;
  }
  return true;
}

bool period_prove(const struct game *game, struct source values, uint64_t heaps, struct stop stop,
                  struct periodicity *found, struct failure *failure) {
  *found = (struct periodicity){0};
  /* The theorem's proof uses splits into equal heaps, which Grundy's game forbids. */
  if (game->unequal || heaps <= game->largest_take) return true;
  struct search search = {.source = values, .stop = stop, .heaps = heaps};
  uint64_t middle = (heaps - game->largest_take) / 2;
  if (!middle) return true;
  uint64_t room = least(heaps, BLOCK_HEAPS);
  uint16_t *buffer = malloc(BLOCKS * room * sizeof *buffer);
  if (!buffer) return fail(failure, STATUS_RESOURCES, "out of memory while seeking a period");
  for (unsigned i = 0; i < BLOCKS; i++) search.block[i].values = buffer + i * room;
  bool done = seek(&search, middle, found, failure);
  free(buffer);
  return done;
}

bool period_read(struct periodicity proved, struct source source, uint64_t from, uint64_t to,
                 uint16_t *values, struct failure *failure) {
  if (!proved.period) return source.read(source.context, from, to, values, failure);
  uint64_t count = to - from, start = period_reduce(proved, from);
  uint64_t straight = least(count, proved.preperiod + proved.period - start);
  if (!source.read(source.context, start, start + straight, values, failure)) return false;
  uint64_t wrapped = least(count - straight, proved.period);
  if (wrapped && !source.read(source.context, proved.preperiod, proved.preperiod + wrapped,
                              values + straight, failure))
    return false;
  /* The values from `straight` to `done` are whole periods, so a copy of them continues the table.
   */
  for (uint64_t done = straight + wrapped; done < count; done += done - straight)
    memcpy(values + done, values + straight, least(done - straight, count - done) * sizeof *values);
  return true;
}
