#include "claims/invariants.h"

#include "claims/established.h"
#include "claims/period.h"
#include "claims/rows.h"
#include "read/parallel.h"
#include "search/values.h"

// The least size from `least` on at which there is something to do.
static uint64_t next_pause(const Facts *facts, uint64_t least) {
  const Manifest *m = &facts->table->manifest;
  uint64_t pause = facts->summary_from >= least ? facts->summary_from : facts->heaps;
  for (const PublishedRow *row = facts->rows; row < facts->rows + facts->row_count; row++)
    if (row_size(facts, row) >= least) pause = MIN(pause, row_size(facts, row));
  pause = MIN(pause, next_tally(facts->table, least));
  return m->dropped_from >= least ? MIN(pause, m->dropped_from) : pause;
}

// Compares the values of a waypoint with the kept heaps before it.
static void check_waypoint(const Table *table, const Waypoint *waypoint) {
  Range range = {waypoint->heap - waypoint->length, waypoint->heap};
  if (is_dropped(table, range.from, range.to)) range.from = table->manifest.dropped_to;
  uint16_t *values = allocate(range.to - range.from, sizeof *values);
  copy_values(table, range, values);
  finish_if_fault(compare_waypoint(table, waypoint, (Span){values, range.from}, range));
  release(values);
}

// Heaps that are added can only add to each count, at later places.
static void check_growth(const Tally *before, const Tally *after, Range added) {
  for (unsigned i = 0; i < 2 * MAX(before->limit, after->limit); i++) {
    Cell a = cell_of(before, i), b = cell_of(after, i);
    if (b.count == a.count ? b.first != a.first || b.last != a.last
                           : b.count < a.count || b.last < added.from ||
                                 (a.count ? b.first != a.first : b.first < added.from))
      finish(FAILED, "The tallies of " U64 " and " U64 " heaps contradict each other on value %u.",
             added.from, added.to, i / 2);
  }
}

// Brings the tally from `done` heaps to `heaps`, and compares all that is stored for that size.
static void advance(Facts *facts, uint64_t done, uint64_t heaps) {
  const Table *table = facts->table;
  const Manifest *m = &table->manifest;
  Tally stored = {0};
  if (!is_dropped(table, done, heaps)) {
    tally_segments(table, (Range){done, heaps}, "invariants", facts->heaps, &facts->tally);
  } else if (stored_tally(table, heaps, &stored)) {
    check_growth(&facts->tally, &stored, (Range){done, heaps});
    tally_clear(&facts->tally);
    tally_merge(&facts->tally, &stored);
  } else {
    count_values(table, (Range){done, heaps}, &facts->tally);
  }
  for (uint64_t i = 0; i < m->tallies; i++)
    if (m->tally[i].to == heaps)
      load_tally(&m->tally[i], &stored), finish_if_fault(miscount(&facts->tally, &stored, heaps));
  const Waypoint *waypoint = waypoint_at(table, heaps);
  if (waypoint) {
    read_waypoint(table, waypoint, NULL, &stored);
    finish_if_fault(miscount(&facts->tally, &stored, heaps));
    if (!is_dropped(table, heaps - 1, heaps)) check_waypoint(table, waypoint);
  }
  tally_clear(&stored);
}

// A depth is at least the last of these rare heaps, which are among those counted so far.
static RareHeaps rare_for_depth(const Facts *facts, uint64_t heaps) {
  Class class = is_dropped(facts->table, 0, heaps) ? facts->table->manifest.class
                                                   : sparsest_class(&facts->tally, facts->game);
  return rare_heaps_of(&facts->tally, facts->game, class);
}

void check_invariants(Facts *facts) {
  uint64_t fixed[FIGURES];  // what the last row that speaks of rare heaps fixes of the class
  unsigned fixed_bits = 0;
  memset(fixed, 0xff, sizeof fixed);

  for (uint64_t done = 0, least = 0; least <= facts->heaps; least = done + 1) {
    uint64_t heaps = next_pause(facts, least);
    stop_if_asked();
    advance(facts, done, heaps);
    done = heaps;
    if (heaps == facts->heaps)
      facts->rare = rare_for_depth(facts, heaps), choose_period_by_window(facts);
    for (PublishedRow *row = facts->rows; row < facts->rows + facts->row_count; row++) {
      if (row_size(facts, row) != heaps) continue;
      if (row->depth != NONE) row->found = rare_for_depth(facts, heaps);
      Class class = compare_row(facts, row, heaps);
      for (int figure = MASK; figure <= LAST_RARE; figure++)
        if (row->figure[figure] != NONE || row->lists_rare_heaps) {
          fixed[MASK] = class.mask, fixed[CLASS] = class.position;
          fixed_bits = tally_bits(&facts->tally);
        }
      if (row->heaps < facts->heaps && is_compared(facts, row)) facts->new_from = heaps;
    }
    if (heaps == facts->summary_from) tally_merge(&facts->old, &facts->tally);
  }
  facts->class = best_class(&facts->tally, facts->game, fixed, fixed_bits);
  tally_figures(&facts->tally, facts->game, facts->class, facts->figure);
  const Manifest *m = &facts->table->manifest;
  established.trusted = is_dropped(facts->table, 0, facts->heaps) && !proves_first(facts->heaps);
  if (established.trusted)
    note("Heaps " U64 ".." U64 " were dropped.", m->dropped_from,
         MIN(m->dropped_to, facts->heaps) - 1);
}

void recount_leg(const Table *table, uint64_t heaps) {
  const Leg *leg = leg_of(table, heaps - 1);
  Tally counted = {0}, stored = {0};
  if (leg->start) read_waypoint(table, leg->start, NULL, &counted);
  count_values(table, (Range){leg->start ? leg->from : 0, heaps}, &counted);
  stored_tally(table, heaps, &stored);
  finish_if_fault(miscount(&counted, &stored, heaps));
  tally_clear(&counted), tally_clear(&stored);
}
