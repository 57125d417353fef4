#include "claims/period.h"

#include "claims/established.h"
#include "search/heaps.h"
#include "search/values.h"

void choose_period(Facts *facts) {
  const Table *table = facts->table;
  const Manifest *m = &table->manifest;
  bool of_summary = facts->period;
  if (m->period && m->proved <= facts->heaps) {
    facts->period = m->period, facts->preperiod = m->preperiod, facts->proved = m->proved;
    facts->by_window =
        !m->theorem_only && (theorem_needs(facts) > m->proved || is_dropped(table, 0, m->proved));
    return;
  }
  if (m->period && of_summary && (m->period != facts->period || m->preperiod != facts->preperiod))
    add_problem("The table has period " U64 " and preperiod " U64 ", but %s gives " U64 " and " U64
                ".",
                m->period, m->preperiod, settings.summary, facts->period, facts->preperiod);
  if (m->period && !of_summary) facts->period = m->period, facts->preperiod = m->preperiod;
  facts->proved = is_dropped(table, 0, facts->heaps) ? m->dropped_from : facts->heaps;
  if (facts->period == 0 || theorem_needs(facts) <= facts->proved) return;
  facts->proved = facts->heaps;
  facts->by_window = of_summary;
  if (!of_summary) facts->period = 0;
  if (of_summary && m->theorem_only)
    finish(ERROR,
           "The summary's period cannot be examined: Guy and Smith's theorem needs more heaps, and "
           "the table claims no depth.");
}

// The class of Flammenkamp's criterion, and its last rare heap.
static RareHeaps window_class(const Facts *facts) {
  if (!facts->table->legs) return facts->rare;
  const Context *context = replay_context(facts->table);
  return (RareHeaps){context->class, context->count, last_rare_below(context, NONE)};
}

void choose_period_by_window(Facts *facts) {
  const Manifest *m = &facts->table->manifest;
  if (facts->period || m->period == 0 || m->theorem_only) return;
  RareHeaps rare = window_class(facts);
  Criterion c = flammenkamp(facts->game, m->period, m->preperiod, MAX(m->depth, rare.last));
  if (c.heaps <= facts->heaps && m->depth_from <= c.compared &&
      !(rare.class.position && m->period % 2))
    facts->period = m->period, facts->preperiod = m->preperiod, facts->by_window = true;
}

// For a window, M is as large as the claimed depth and the number of heaps allow.
static Criterion criterion_of(const Facts *facts) {
  const Game *game = facts->game;
  uint64_t p = facts->period, start = facts->preperiod,
           last_rare = facts->by_window ? window_class(facts).last : 0;
  Criterion least =
      facts->by_window ? flammenkamp(game, p, start, last_rare) : guy_and_smith(game, p, start);
  if (least.heaps == NONE)
    finish(FAILED,
           "A period is claimed, but Guy and Smith's bound does not hold for Grundy's game.");
  if (least.heaps > facts->proved)
    finish(FAILED,
           "Period " U64 " with preperiod " U64 " is claimed at " U64
           " heaps, but its proof needs " U64 ".",
           p, start, facts->proved, least.heaps);
  if (!facts->by_window) return least;
  uint64_t spare = facts->proved - p - game->places, claimed = facts->table->manifest.depth;
  uint64_t allowed = MIN(spare - MAX(start, 1), game->grundy ? (spare - 1) / 2 : NONE);
  return flammenkamp(game, p, start, MIN(MAX(claimed, last_rare), allowed));
}

Depth claimed_depths(const Facts *facts) {
  const Manifest *m = &facts->table->manifest;
  Depth depth = {.deepest = NONE, .failed = NONE};
  if (facts->table->legs || facts->by_window)
    depth.bound[0] = (Bound){{m->depth_from, m->heaps}, MAX(m->depth, window_class(facts).last)};
  if (!facts->by_window) return depth;
  Criterion criterion = criterion_of(facts);
  depth.bound[1] = (Bound){{criterion.compared, criterion.heaps}, criterion.depth};
  return depth;
}

// The comparisons of G(n) with G(n + shift) for a criterion.  For a window, `first` has the G(n) in
// memory, as they may have taken a replay.
typedef struct {
  const Table *table;
  Span first;
  uint64_t shift, differs;
  unsigned value, later;  // of the heap that differs, and of the one `shift` after it
} Comparison;

static void compare_part(void *context, Range part, const uint16_t *values) {
  Comparison *own = context;
  for (uint64_t n = part.from - own->shift; n < part.to - own->shift && own->differs == NONE;
       n++, values++)
    if (*values != *at(own->first, n))
      own->differs = n, own->value = *at(own->first, n), own->later = *values;
}

static uint64_t compare(void *context, Range heaps, uint64_t shift) {
  Comparison *own = context;
  own->shift = shift;
  uint64_t n = own->differs = own->first.values ? NONE : first_break(own->table, heaps, shift);
  if (own->first.values)
    visit_values(own->table, (Range){heaps.from + shift, heaps.to + shift}, compare_part, own);
  if (n != NONE)
    own->value = *at(hold(LOW, n, n + 1), n),
    own->later = *at(hold(HIGH, n + shift, n + shift + 1), n + shift);
  return own->differs;
}

void check_period(const Facts *facts) {
  Criterion criterion = criterion_of(facts);
  uint64_t p = facts->period, start = facts->preperiod, first = minus(start, 1);
  Comparison comparison = {.table = facts->table};
  uint16_t *values = NULL;
  established.period = criterion;
  if (facts->by_window) {
    if (window_class(facts).class.position && p % 2)
      finish(FAILED, "The claimed period " U64 " is odd, so a position class cannot prove it.", p);
    values = allocate(criterion.compared - first, sizeof *values);
    copy_values(facts->table, (Range){first, criterion.compared}, values);
    comparison.first = (Span){values, first};
  } else if (is_dropped(facts->table, first, criterion.heaps)) {
    finish(ERROR, "The proof of period " U64 " needs heaps that were dropped.", p);
  } else {
    criterion.compared = facts->heaps - p;  // all that are stored must repeat too
  }
  Refutation wrong = refute_period(&criterion, compare, &comparison);
  if (wrong.broken_at != NONE && settings.level < FULL)
    verdict.heap = wrong.broken_at + p;  // full names only a wrong heap
  if (wrong.broken_at != NONE)
    finish(FAILED, "The claimed period " U64 " is false: G(" U64 ") = %u, but G(" U64 ") = %u.", p,
           wrong.broken_at, comparison.value, wrong.broken_at + p, comparison.later);
  if (wrong.lesser_preperiod != NONE)
    finish(FAILED, "The claimed preperiod " U64 " is not the least: " U64 " will do.", start,
           wrong.lesser_preperiod);
  if (wrong.lesser_period != NONE)
    finish(FAILED, "The claimed period " U64 " is not the least: " U64 " will do.", p,
           wrong.lesser_period);
  release(values), allow_resident(facts->table, 0);
}
