// The order of the checks, and the sentence that says what they covered.
#include <stdio.h>

#include "base/options.h"
#include "base/verdict.h"
#include "claims/compare.h"
#include "claims/digest.h"
#include "claims/invariants.h"
#include "claims/receipts.h"
#include "claims/summary.h"
#include "proof/levels.h"
#include "proof/period.h"
#include "proof/window.h"
#include "read/flags.h"
#include "read/legs.h"
#include "read/open.h"
#include "read/resident.h"
#include "vectors/dispatch.h"

// Where the first `shards` shards end.  A leg is not cut, as it can be replayed only from its
// start.
static uint64_t shards_end(const Table *table, Range range, uint64_t shards) {
  uint64_t size = range.to - range.from;
  uint64_t end = range.from + size / options.shards * shards + MIN(size % options.shards, shards);
  if (table->legs == 0 || end < table->leg->from || end == range.to) return end;
  return MAX(range.from, leg_of(table, end)->from);
}

static void choose_range(const Table *table, uint64_t heaps) {
  uint64_t from = options.from == NONE ? 0 : options.from;
  uint64_t to = options.to == NONE ? heaps : options.to;
  if (to > heaps || from > to || (from == to && heaps > 0))
    finish(USAGE, "--from " U64 " --to " U64 " is no range within the table's " U64 " heaps.", from,
           to, heaps);
  verdict.from = shards_end(table, (Range){from, to}, options.shard - 1);
  verdict.to = shards_end(table, (Range){from, to}, options.shard);
}

// Version 1 knows no proof but Guy and Smith's.
static void prove_period(Facts *facts) {
  const Table *table = facts->table;
  facts->by_window = table->manifest.version > 1 && (!theorem_reaches(facts, facts->proved) ||
                                                     is_dropped(table, 0, facts->proved));
  if (!facts->by_window) check_period(facts);
}

static noreturn void pass(const Facts *facts) {
  if (options.cover)
    finish(PASSED, "Receipts of level full cover all " U64 " heaps from heap " U64 " on.",
           verdict.to - verdict.from, verdict.from);
  char *base = text("The hashes and invariants of " U64 " heaps hold, with " U64 " published row%s",
                    facts->heaps, facts->rows_matched, facts->rows_matched == 1 ? "" : "s");
  uint64_t size = verdict.to - verdict.from;
  if (options.level == INVARIANTS || size == 0) finish(PASSED, "%s; no heap was recomputed.", base);
  base = text("%s; of heaps " U64 ".." U64, base, verdict.from, verdict.to - 1);
  if (options.level == FULL) finish(PASSED, "%s, every one follows from those before it.", base);
  base =
      text("%s, the " U64 " rare ones from heap " U64 " on (%s class, mask 0x%x) were recomputed",
           base, verdict.rare_checked, MAX(facts->new_from, verdict.from), class_name(facts->class),
           facts->class.mask);
  if (options.level == RARE) finish(PASSED, "%s.", base);
  finish(PASSED, "%s, and a sample of " U64 " (%.3g%%, seed " U64 ").", base, verdict.sampled,
         100 * (double)verdict.sampled / (double)size, verdict.seed);
}

int main(int argc, char **argv) {
  static Table table;
  prepare_process();
  parse_options(argc, argv);
  choose_vectors();
  open_table(&table, options.table);
  allow_resident(&table, 0);
  const Manifest *manifest = &table.manifest;
  snprintf(verdict.game, sizeof verdict.game, "%s", manifest->game.name);
  if (options.heaps != NONE && options.heaps > manifest->heaps)
    finish(ERROR, "%s has only " U64 " heaps, not " U64 ".", table.path, manifest->heaps,
           options.heaps);
  Facts facts = {.table = &table, .game = &manifest->game};
  facts.heaps = MIN(options.heaps, manifest->heaps);
  if (options.summary) read_summary(&facts);
  verdict.heaps = facts.heaps;
  if (options.compare) compare_tables(&table, options.compare);
  choose_range(&table, facts.heaps);
  if (options.receipts && options.level > INVARIANTS && !options.cover) prepare_receipts();
  name_values(&facts);

  if (facts.period) prove_period(&facts);  // the summary's claim; the table's own comes next
  if (manifest->period && manifest->proved <= facts.heaps) {
    facts.period = manifest->period, facts.preperiod = manifest->preperiod;
    facts.proved = manifest->proved;
    prove_period(&facts);
  }
  if (facts.period && !facts.by_window)
    note("Period " U64 " and preperiod " U64
         " are the least, and follow from the values by Guy and Smith's theorem.",
         facts.period, facts.preperiod);
  allow_resident(&table, 0);
  check_invariants(&facts);
  if (options.summary) check_summary(&facts);
  if (facts.by_window) {
    Bounds bounds = window_terms(&facts).bounds;
    require_depth(bounds.period, bounds.period_depth);
    if (verdict.from == 0 && verdict.to > 0) check_window_period(&facts);  // one shard is enough
  }
  if (options.cover) check_cover(&facts);
  if (options.cover && (table.legs || facts.by_window))
    verdict.depth = receipts_depth((Range){verdict.from, verdict.to});
  if (options.level > INVARIANTS && !options.cover) recompute(&facts);
  if (options.receipts || options.cover) recall_legs(&facts);
  settle_digests(&facts);
  bool every_heap = verdict.from == 0 && (options.cover || options.level == FULL);
  if (facts.by_window) conclude_window_period(&facts, every_heap ? verdict.to : 0);
  pass(&facts);
}
