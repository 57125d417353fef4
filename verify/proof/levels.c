// Levels `rare`, `sample` and `full`: which heaps are recomputed, and in what order.
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/options.h"
#include "base/verdict.h"
#include "claims/receipts.h"
#include "proof/block.h"
#include "proof/levels.h"
#include "read/resident.h"

// The last heap in the dropped segments that their stored tally says is rare, or NONE.
static uint64_t last_dropped_rare(const Facts *facts, Class class) {
  uint64_t figures[FIGURES];
  Tally *dropped = allocate(1, sizeof *dropped);
  tally_merge(dropped, facts->table->up_to_kept);
  tally_figures(dropped, facts->game, class, figures);
  free(dropped);
  return figures[LAST_RARE] < facts->table->manifest.dropped_from ? NONE : figures[LAST_RARE];
}

// Lists the rare heaps of the sparsest class.  Any class is sound, as the list is taken from the
// values.  If it would be long, or some of it was dropped, every heap is treated as rare.
static RareList list_rare_heaps(const Facts *facts, uint64_t to) {
  const Table *table = facts->table;
  RareList rare = {.table = table, .game = facts->game};
  uint64_t any[FIGURES], figures[FIGURES];
  memset(any, 0xff, sizeof any);
  Class class = best_class(facts->tally, facts->game, any, 0);
  tally_figures(facts->tally, facts->game, class, figures);
  bool lost = is_dropped(table, 0, to) && last_dropped_rare(facts, class) != NONE;
  uint64_t count = figures[RARE_COUNT];
  if (lost || count > MAX(1 << 19, facts->heaps / 64) || count > options.memory / 64) return rare;
  rare.class = class;
  rare.entry = allocate(count, sizeof *rare.entry);
  to = count ? MIN(to, figures[LAST_RARE] + 1) : 0;
  for (uint64_t from = 1, end; from < to; from = end) {
    end = MIN(to, from - from % SEGMENT + SEGMENT);
    if (is_dropped(table, from, end)) continue;
    stop_if_asked();
    hold(from, end, 0, 0);
    for (uint64_t n = from; n < end && rare.count < count; n++)
      if (is_rare(rare.game, class, n, G[n])) rare.entry[rare.count++] = n << 16 | G[n];
  }
  return rare;
}

// Ends the program over a heap that was not shown to be right.
static noreturn void condemn(const Facts *facts, const RareList *rare, Level level, uint64_t heap) {
  bool exact;
  uint64_t mex = plain_mex(rare, heap, &exact);
  hold(heap, heap + 1, 0, 0);
  unsigned stored = G[heap];
  verdict.heap = heap;
  if (exact && mex == stored)
    finish(ERROR, "The verifier's two methods disagree at heap " U64 ": a bug, or bad memory.",
           heap);
  if (!exact && mex <= stored)
    finish(ERROR,
           "Heap " U64
           " cannot be checked without heaps that were dropped; a table with "
           "keep: all is needed.",
           heap);
  write_receipt(facts, level, (Range){heap, heap + 1}, false);
  finish(FAILED, "Heap " U64 " has the stored value %u, but the heaps before it give %s" U64 ".",
         heap, stored, exact ? "" : "at least ", mex);
}

// Whether level `full` can hold every heap before `to`, as its fast method must.
static bool all_fit(const Facts *facts, const RareList *rare) {
  uint64_t bytes = 2 * verdict.to + 8 * rare->count + (16 + 8 * (uint64_t)reader_threads()) * MIB +
                   block_memory(tally_bits(facts->tally));
  return bytes <= options.memory && !is_dropped(rare->table, 0, verdict.to);
}

// Checks about a second's worth of heaps by blocks.
static uint64_t check_stretch(const Facts *facts, const RareList *rare, uint64_t *from,
                              uint64_t to) {
  static uint64_t stretch = BLOCK;  // per thread
  uint64_t first = *from;
  *from += MIN(to - first, stretch * options.threads) / BLOCK * BLOCK;
  hold(0, *from, 0, 0);
  double began = seconds();
  uint64_t suspect = check_blocks(rare, first, *from, tally_bits(facts->tally));
  stretch = seconds() - began < 2 ? MIN(2 * stretch, STRETCH) : MAX(stretch / 2, BLOCK);
  return suspect;
}

// Checks the next few heaps of a level from `from` on, and moves `from` past them.  Returns the
// first suspect, or NONE.
static uint64_t check_next(const Facts *facts, const RareList *rare, Level level, uint64_t *from,
                           uint64_t to) {
  if (level == FULL && *from >= BATCH && to - *from >= BLOCK && all_fit(facts, rare))
    return check_stretch(facts, rare, from, to);
  uint64_t heaps[BATCH], work = 0;
  size_t count = 0;
  to = MIN(to, *from - *from % SEGMENT + SEGMENT);
  if (is_dropped(facts->table, *from, to)) return *from = to, NONE;
  hold(*from, to, 0, 0);
  for (; *from < to && count < BATCH; ++*from)
    if (level == FULL || is_rare(facts->game, facts->class, *from, G[*from]))
      heaps[count++] = *from;
  return check_heaps(rare, heaps, count, &work);
}

// Checks the parts of a range that no receipt covers.  No heap from `end` on needs work.
static void check_range(const Facts *facts, const RareList *rare, Level level, Range range,
                        uint64_t end) {
  if (options.receipts) read_receipts(facts, options.receipts, level);
  uint64_t vouched = range.to - range.from, work = 0, worked = 0;
  for (Range gap = {0, range.from}; gap.to < range.to;) {
    gap = next_gap((Range){gap.to, range.to});
    vouched -= gap.to - gap.from;
    work += kept_heaps(facts->table, gap.from, MIN(gap.to, end));
  }
  for (Range gap = {0, range.from}; gap.to < range.to;) {
    gap = next_gap((Range){gap.to, range.to});
    double due = seconds() + 30;
    for (uint64_t done = gap.from; done < gap.to;) {
      progress(level_names[level], (double)worked / (double)MAX(work, 1));
      uint64_t next = done < end ? done : gap.to, suspect = NONE;
      if (done < end) suspect = check_next(facts, rare, level, &next, MIN(gap.to, end));
      worked += kept_heaps(facts->table, done, MIN(next, end));
      if (!stopping()) done = MIN(next, suspect);
      if (stopping() || suspect != NONE || done == gap.to || seconds() > due) {
        write_receipt(facts, level, (Range){gap.from, done}, true);
        due = seconds() + 30;
      }
      stop_if_asked();
      if (suspect != NONE) condemn(facts, rare, level, suspect);
    }
  }
  if (vouched)
    note("At level %s, a span of " U64 " heaps was covered by earlier receipts.",
         level_names[level], vouched);
}

// The new rare heaps in a range, which must all be kept.
static uint64_t count_rare(const Facts *facts, Range range) {
  uint64_t count = 0;
  for (uint64_t from = range.from, end; from < range.to; from = end) {
    end = MIN(range.to, from - from % SEGMENT + SEGMENT);
    if (is_dropped(facts->table, from, end)) continue;
    stop_if_asked();
    hold(from, end, 0, 0);
    for (uint64_t n = from; n < end; n++) count += is_rare(facts->game, facts->class, n, G[n]);
  }
  uint64_t lost = is_dropped(facts->table, range.from, range.to)
                      ? last_dropped_rare(facts, facts->class)
                      : NONE;
  if (lost != NONE && lost >= range.from)
    finish(ERROR, "The rare heap " U64 " was dropped, so cannot be checked.", lost);
  return count;
}

static uint64_t next_random(uint64_t *state) {  // Steele, Lea and Flood's SplitMix64
  uint64_t z = *state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// Of a table with dropped heaps, the last heaps: those that have the most splits left.
static Range sample_range(const Facts *facts, const RareList *rare, Range range) {
  const Manifest *m = &facts->table->manifest;
  if (!is_dropped(facts->table, 0, range.to)) return range;
  uint64_t in_head = rare->entry ? first_rare_from(rare, m->dropped_from) : 0;
  uint64_t reach = (in_head ? rare->entry[in_head - 1] >> 16 : 0) + MAX_TAKE;
  uint64_t from = MAX(m->dropped_to + reach,
                      MIN(m->dropped_to + m->dropped_from, range.to - MIN(range.to, SEGMENT / 16)));
  range = from < range.to ? (Range){MAX(range.from, from), range.to}
                          : (Range){range.from, m->dropped_from};
  if (range.from >= range.to)
    finish(ERROR, "No heap in the range can be sampled: too many were dropped.");
  note("As heaps were dropped, the sample draws only on heaps " U64 ".." U64 ".", range.from,
       range.to - 1);
  return range;
}

// Visits the segments in a seeded order.  Each is cut into equal strata, and one heap is drawn from
// each stratum, so none is drawn twice.  The default sample ends when its work is spent.
static void check_sample(const Facts *facts, const RareList *rare, Range range) {
  const uint64_t budget = options.samples == NONE ? UINT64_C(60000000000) : NONE;
  uint64_t state = options.seed, work = 0, heaps[BATCH];
  if (state == NONE && getrandom(&state, sizeof state, 0) < 0)
    finish(ERROR, "No seed; give --seed.");
  verdict.seed = state = options.seed == NONE ? state >> 32 : state;
  if (range.from == range.to) return;
  Range drawn = sample_range(facts, rare, range);
  uint64_t size = drawn.to - drawn.from, first = drawn.from / SEGMENT;
  uint64_t wanted = MIN(size, options.samples == NONE ? 256 + size / 1024 : options.samples);
  uint64_t segments = (drawn.to - 1) / SEGMENT - first + 1, start = next_random(&state) % segments;
  if (options.samples == NONE) {  // one segment's rare heaps must not overspend
    double share = rare->class.mask ? (double)rare->count / (double)facts->heaps : 1;
    double cost = facts->game->splits * (share * (double)drawn.to / 2 + 12 * (double)rare->count);
    wanted = MIN(wanted, segments * (uint64_t)((double)budget / 4 / (cost + 1) + 1));
  }
  for (uint64_t visit = 0; visit < segments && work < budget; visit++) {
    uint64_t segment = first + (start + visit * 2654435761) % segments;  // a prime stride
    uint64_t from = MAX(drawn.from, segment * SEGMENT), to = MIN(drawn.to, (segment + 1) * SEGMENT);
    __extension__ typedef unsigned __int128 Wide;
    uint64_t strata = (uint64_t)((Wide)wanted * (to - drawn.from) / size -
                                 (Wide)wanted * (from - drawn.from) / size);
    for (uint64_t stratum = 0; stratum < strata;) {
      progress("sample",
               MAX((double)verdict.sampled / (double)wanted, (double)work / (double)budget));
      size_t count = 0;
      for (; stratum < strata && count < BATCH; stratum++) {
        uint64_t low = (to - from) * stratum / strata, high = (to - from) * (stratum + 1) / strata;
        heaps[count++] = from + low + next_random(&state) % (high - low);
      }
      uint64_t suspect = check_heaps(rare, heaps, count, &work);
      stop_if_asked();
      if (suspect != NONE) condemn(facts, rare, SAMPLE, suspect);
      verdict.sampled += count;
    }
  }
  write_receipt(facts, SAMPLE, range, true);
}

void recompute(const Facts *facts) {
  const Table *table = facts->table;
  Range range = {verdict.from, verdict.to};
  Range new = {MIN(MAX(range.from, facts->new_from), range.to), range.to};
  uint64_t rare_end = facts->figure[RARE_COUNT] ? MIN(new.to, facts->figure[LAST_RARE] + 1) : 0;
  uint64_t new_rare = count_rare(facts, (Range){new.from, rare_end});
  RareList rare = {.table = table, .game = facts->game};
  if (new_rare || options.level > RARE) rare = list_rare_heaps(facts, range.to);
  uint64_t overhead = 8 * rare.count + (8 + 5 * (uint64_t)reader_threads()) * MIB +
                      table->manifest.heaps / SEGMENT * HASH;
  uint64_t room = options.memory - MIN(options.memory, overhead);

  if (options.level == FULL) {
    if (is_dropped(table, range.from, range.to))
      finish(ERROR, "Heaps " U64 ".." U64 " were dropped, so level full cannot check them.",
             table->manifest.dropped_from, table->manifest.dropped_to - 1);
    allow_resident(table, all_fit(facts, &rare) ? NONE : room);
    if (!all_fit(facts, &rare))
      note("Not all values could be held in memory, so a slower method was used.");
    check_range(facts, &rare, FULL, range, range.to);
    verdict.rare_checked = new_rare;
    return;
  }
  allow_resident(table, room);
  check_range(facts, &rare, RARE, new, new_rare ? rare_end : new.from);
  verdict.rare_checked = new_rare;
  allow_resident(table, MIN(room, 32 * MIB));
  if (options.level == SAMPLE) check_sample(facts, &rare, range);
}
