#include "claims/rows.h"

#include "claims/digest.h"
#include "claims/established.h"
#include "read/resident.h"
#include "search/values.h"

static char *show(int figure, uint64_t number) {
  if (number == NONE) return text("none");
  if (figure == CLASS) return text("%s", class_name((Class){0, number}));
  return figure == MASK ? text("0x%" PRIx64, number) : text(U64, number);
}

static char *under(Class class) {
  return text(" (%s class, mask 0x%x)", class_name(class), class.mask);
}

// The class that has the row's figures.  If none has them all, they are left out in turn until one
// fits, so that the verdict can name a figure that differs.
static Class class_of_row(const Facts *facts, const PublishedRow *row) {
  uint64_t wanted[FIGURES];
  unsigned bits = tally_bits(&facts->tally);
  memcpy(wanted, row->figure, sizeof wanted);
  if (row->lists_rare_heaps) {
    const Numbers *listed = &row->rare_heaps;
    if (wanted[RARE_COUNT] == NONE) wanted[RARE_COUNT] = listed->count;
    if (wanted[LAST_RARE] == NONE && listed->count)
      wanted[LAST_RARE] = listed->at[listed->count - 1];
  }
  Class class = best_class(&facts->tally, facts->game, wanted, bits);
  uint64_t count = wanted[RARE_COUNT];
  if (class.mask == 0 && count != NONE && wanted[LAST_RARE] != NONE) {
    wanted[RARE_COUNT] = NONE;
    class = best_class(&facts->tally, facts->game, wanted, bits);
    wanted[RARE_COUNT] = count;
  }
  for (int figure = LAST_RARE; class.mask == 0 && figure >= MASK; figure--) {
    wanted[figure] = NONE;
    class = best_class(&facts->tally, facts->game, wanted, bits);
  }
  return class;
}

static void compare_histogram(const Tally *tally, const PublishedRow *row) {
  for (unsigned value = 0; value < MAX(tally->limit, row->histogram.count); value++) {
    uint64_t found = cell_of(tally, 2 * value).count + cell_of(tally, 2 * value + 1).count;
    uint64_t published = value < row->histogram.count ? row->histogram.at[value] : 0;
    if (found == published) continue;
    add_problem("At " U64 " heaps the histogram counts " U64 " of value %u, but %s publishes " U64
                ".",
                row->heaps, found, value, row->source, published);
    return;
  }
}

// A pass over the values, which compares the rare heaps with a list.
typedef struct {
  const Game *game;
  const Numbers *listed;
  size_t passed;
  Tally tally;  // of the listed heaps
  Class class;
  uint64_t differs;  // the first heap that is listed or rare, but not both
} Walk;

static void walk_on(void *context, Range range, const uint16_t *values) {
  Walk *walk = context;
  for (uint64_t n = range.from; n < range.to; n++) {
    bool listed = walk->passed < walk->listed->count && walk->listed->at[walk->passed] == n;
    unsigned value = values[n - range.from];
    walk->passed += listed;
    if (listed) tally_add(&walk->tally, 2 * value + n % 2, (Cell){1, n, n});
    if (walk->differs == NONE && listed != is_rare(walk->game, walk->class, n, value))
      walk->differs = n;
  }
}

// Whether the class makes rare the listed heaps and no others, which the counts are enough to tell.
static bool has_exactly(const Facts *facts, const Tally *listed, Class class) {
  for (unsigned i = 0; i < 2 * facts->tally.limit; i++) {
    uint64_t rare = is_rare(facts->game, class, i % 2, i / 2) ? facts->tally.cell[i].count : 0;
    if (cell_of(listed, i).count != rare) return false;
  }
  return true;
}

static void compare_rare_heaps(const Facts *facts, const PublishedRow *row, uint64_t heaps,
                               Class class, uint64_t last_rare) {
  const Numbers *listed = &row->rare_heaps;
  Walk walk = {facts->game, listed, 0, {0}, class, NONE};
  uint64_t end = listed->count ? listed->at[listed->count - 1] + 1 : 0;
  visit_values(facts->table, (Range){0, MIN(end, heaps)}, walk_on, &walk);
  bool fits = false;
  unsigned bits = tally_bits(&facts->tally);
  for (unsigned position = 0; end <= heaps && position <= facts->game->has_position_class;
       position++)
    for (unsigned mask = 1; mask <= bits && !fits; mask++)
      fits = (row->figure[CLASS] == NONE || row->figure[CLASS] == position) &&
             (row->figure[MASK] == NONE || (row->figure[MASK] & bits) == mask) &&
             has_exactly(facts, &walk.tally, (Class){mask, position});
  if (!fits) {
    if (walk.differs == NONE && last_rare != NONE && last_rare >= end)
      visit_values(facts->table, (Range){end, last_rare + 1}, walk_on, &walk);
    if (walk.differs == NONE && walk.passed < listed->count) walk.differs = listed->at[walk.passed];
    if (walk.differs != NONE)  // else it is the mask or class that differs
      add_problem("At " U64
                  " heaps the rare heaps%s are not the rare_heaps that %s publishes: they first "
                  "differ at heap " U64 ".",
                  heaps, under(class), row->source, walk.differs);
  }
  tally_clear(&walk.tally);
}

static void compare_period(const Facts *facts, const PublishedRow *row) {
  bool below_bound = row->preperiod_is_bound && facts->preperiod < row->preperiod;
  if (row->period != facts->period || (row->preperiod != facts->preperiod && !below_bound))
    add_problem("The table has period " U64 " and preperiod " U64 ", but %s publishes period " U64
                " and preperiod %s" U64 ".",
                facts->period, facts->preperiod, row->source, row->period,
                row->preperiod_is_bound ? "at most " : "", row->preperiod);
  else if (below_bound)
    note("The table has preperiod " U64 "; %s publishes " U64 ", which is taken as an upper bound.",
         facts->preperiod, row->source, row->preperiod);
}

uint64_t row_size(const Facts *facts, const PublishedRow *row) {
  return row->period == NONE ? row->heaps : facts->period ? facts->proved : NONE;
}

bool compares_depth(const Facts *facts, const PublishedRow *row) {
  return row->depth != NONE && proves_first(row_size(facts, row));
}

void compare_depth(const Facts *facts, const PublishedRow *row, uint64_t depth) {
  if (depth != row->depth)
    add_problem("At " U64 " heaps depth is " U64 ", but %s publishes " U64 ".",
                row_size(facts, row), depth, row->source, row->depth);
}

static json_t *compared_figures(const Facts *facts, const PublishedRow *row) {
  json_t *figures = json_array();
  for (int figure = 0; figure < FIGURES; figure++)
    if (row->figure[figure] != NONE)
      json_array_append_new(figures, json_string(figure_names[figure]));
  if (row->histogram.count) json_array_append_new(figures, json_string("histogram"));
  if (row->lists_rare_heaps) json_array_append_new(figures, json_string("rare_heaps"));
  if (*row->digest) json_array_append_new(figures, json_string("digest"));
  if (row->period != NONE) json_array_append_new(figures, json_string("period"));
  if (row->period != NONE) json_array_append_new(figures, json_string("preperiod"));
  if (compares_depth(facts, row)) json_array_append_new(figures, json_string("depth"));
  return figures;
}

bool is_compared(const Facts *facts, const PublishedRow *row) {
  json_t *figures = compared_figures(facts, row);
  bool any = json_array_size(figures) > 0;
  json_decref(figures);
  return any;
}

void record_matched_rows(const Facts *facts) {
  established.rows = json_array();
  for (const PublishedRow *row = facts->rows; row < facts->rows + facts->row_count; row++) {
    if (row_size(facts, row) > facts->heaps) continue;
    if (row->depth != NONE && !compares_depth(facts, row))
      note("The depth that %s publishes was not compared: that takes level full on heaps 0.." U64
           ".",
           row->source, row_size(facts, row) - 1);
    if (!is_compared(facts, row)) continue;
    json_array_append_new(established.rows,
                          json_pack("{so ss so}", "heaps", count_json(row->heaps), "source",
                                    row->source, "figures", compared_figures(facts, row)));
  }
}

Class compare_row(const Facts *facts, const PublishedRow *row, uint64_t heaps) {
  if (row->period != NONE) compare_period(facts, row);
  Class class = class_of_row(facts, row);
  uint64_t found[FIGURES];
  tally_figures(&facts->tally, facts->game, class, found);
  for (int figure = 0; figure < FIGURES; figure++) {
    uint64_t published = row->figure[figure];
    if (published == NONE ||
        (figure == MASK ? published & tally_bits(&facts->tally) : published) == found[figure])
      continue;
    add_problem("At " U64 " heaps %s is %s%s, but %s publishes %s.", heaps, figure_names[figure],
                show(figure, found[figure]),
                figure == RARE_COUNT || figure == LAST_RARE ? under(class) : "", row->source,
                show(figure, published));
  }
  if (row->histogram.count) compare_histogram(&facts->tally, row);
  if (row->lists_rare_heaps) compare_rare_heaps(facts, row, heaps, class, found[LAST_RARE]);
  if (*row->digest) claim_digest(facts->table, heaps, row->digest, row->source);
  return class;
}

// Only the first segment's worth is compared, so that it costs next to nothing.
static void try_period(const Facts *facts, const PublishedRow *row) {
  uint64_t p = row->period, start = MIN(row->preperiod, MAX_HEAPS);
  uint64_t n =
      first_break(facts->table, (Range){start, MIN(start + SEGMENT, minus(facts->heaps, p))}, p);
  if (n != NONE)
    add_problem("G(" U64 ") = %u and G(" U64 ") = %u, but %s publishes period " U64
                " and preperiod " U64 ".",
                n, *at(hold(LOW, n, n + 1), n), n + p, *at(hold(HIGH, n + p, n + p + 1), n + p),
                row->source, p, start);
}

void try_other_rows(const Facts *facts) {
  uint64_t others = 0;
  allow_resident(facts->table, 0);
  for (const PublishedRow *row = facts->rows; row < facts->rows + facts->row_count; row++) {
    if (row_size(facts, row) <= facts->heaps) continue;
    others++;
    if (row->period != NONE) try_period(facts, row);
  }
  allow_resident(facts->table, 0);
  finish_if_problems(FAILED);
  if (others)
    note(
        "Published rows not compared, as they lie past these heaps or give a period that is not "
        "claimed within them: " U64 ".",
        others);
}
