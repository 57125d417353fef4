// The program: it opens the table, and makes the checks in order.
#include <stdio.h>

#include "base/threads.h"
#include "claims/compare.h"
#include "claims/digest.h"
#include "claims/established.h"
#include "claims/invariants.h"
#include "claims/period.h"
#include "claims/receipts.h"
#include "claims/rows.h"
#include "claims/summary.h"
#include "levels/levels.h"
#include "read/flags.h"
#include "read/legs.h"
#include "read/open.h"
#include "read/resident.h"

// Where the first `shards` shards end.  Among legs that is at the first heap that some leg can
// check, so that little is replayed twice.
static uint64_t shards_end(const Table *table, Range range, uint64_t shards) {
  uint64_t size = range.to - range.from;
  uint64_t end = range.from + size / settings.shards * shards + MIN(size % settings.shards, shards);
  if (table->legs == 0 || end < table->leg->from || end == range.to) return end;
  uint64_t parts = first_parts(table);
  return MAX(range.from, leg_entry(table, leg_for(table, end, parts), parts));
}

static void choose_range(const Table *table, uint64_t heaps) {
  uint64_t from = settings.from == NONE ? 0 : settings.from;
  uint64_t to = settings.to == NONE ? heaps : settings.to;
  if (to > heaps || from > to || (from == to && heaps > 0))
    finish(USAGE, "--from " U64 " --to " U64 " is no range within the table's " U64 " heaps.", from,
           to, heaps);
  verdict.from = shards_end(table, (Range){from, to}, settings.shard - 1);
  verdict.to = shards_end(table, (Range){from, to}, settings.shard);
}

static void *check(void *unused) {
  (void)unused;
  static Table table;
  open_table(&table, settings.table);
  allow_resident(&table, 0);
  const Manifest *manifest = &table.manifest;
  snprintf(verdict.game, sizeof verdict.game, "%s", manifest->game.name);
  if (settings.heaps != NONE && settings.heaps > manifest->heaps)
    finish(ERROR, "%s has only " U64 " heaps, not " U64 ".", table.path, manifest->heaps,
           settings.heaps);
  static Facts facts = {.table = &table, .game = &table.manifest.game};
  facts.heaps = MIN(settings.heaps, manifest->heaps);
  if (settings.summary) read_summary(&facts);
  verdict.heaps = facts.heaps;
  if (settings.compare) compare_tables(&table, settings.compare);
  choose_range(&table, facts.heaps);
  if (settings.receipts && settings.level > INVARIANTS && !settings.cover) prepare_receipts();
  set_verdict_digest(&facts);

  facts.row_count = read_catalogue(facts.game, &facts.rows);
  choose_period(&facts);
  check_invariants(&facts);
  // Level full would rather name a wrong heap than the published period that it breaks.
  bool rows_wait = settings.level == FULL && !has_problems();
  if (!rows_wait) try_other_rows(&facts);
  if (facts.period) check_period(&facts);
  if (settings.summary) check_summary(&facts);
  refuse_uncheckable_digests();
  if (settings.level > INVARIANTS) recompute(&facts);
  check_deferred_digests(&facts);
  if (rows_wait) try_other_rows(&facts);
  record_matched_rows(&facts);
  pass(text("The hashes and invariants of " U64 " heaps hold.", facts.heaps));
}

static void *allocate_bytes(size_t size) { return allocate(size, 1); }

int main(int argc, char **argv) {
  prepare_process();
  json_set_alloc_funcs(allocate_bytes, release);
  parse_settings(argc, argv);
  run_with_threads(check);
}
