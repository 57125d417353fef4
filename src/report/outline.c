#include "report/outline.h"

#include <math.h>
#include <stdlib.h>

#include "base/progress.h"

enum { PIECE = 1 << 14, LINEAR_HEAPS = 1 << 16 };

struct pass {
  struct store *store;
  const struct store_facts *facts;
  struct outline *outline;
  struct progress progress;
  uint64_t rare_so_far;
};

static void list_rare(struct pass *pass, const uint16_t *values, uint64_t from, uint64_t to) {
  struct outline *outline = pass->outline;
  for (uint64_t heap = from; heap < to && outline->listed_count < LISTED_RARE; heap++)
    if (class_is_rare(&pass->facts->game, outline->class, values[heap - from], heap)) {
      outline->listed[outline->listed_count].heap = heap;
      outline->listed[outline->listed_count++].value = values[heap - from];
    }
}

static void note_rare(struct pass *pass, struct column *column, unsigned value, uint64_t count) {
  struct outline *outline = pass->outline;
  column->rare_bands |= UINT64_C(1) << value / outline->band_width;
  pass->rare_so_far += count;
  if (column->from < outline->new_from) return;
  if (!outline->new_rare_count || value < outline->least_new_rare) outline->least_new_rare = value;
  if (value > outline->largest_new_rare) outline->largest_new_rare = value;
  outline->new_rare_count += count;
}

static void add_column(struct pass *pass, const struct tally *tally) {
  static const unsigned percent[QUANTILES] = {0, 10, 50, 90, 100};
  struct outline *outline = pass->outline;
  struct column *column = &outline->column[outline->columns++];
  *column = (struct column){.from = tally->from, .to = tally->to};
  uint64_t so_far = 0, last_rank = tally->to - tally->from - 1;
  unsigned next = 0;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      uint64_t count = tally->entry[value][parity].count;
      so_far += count;
      while (next < QUANTILES && so_far > last_rank * percent[next] / 100)
        column->quantile[next++] = value;
      if (count && class_is_rare(&pass->facts->game, outline->class, value, parity))
        note_rare(pass, column, value, count);
    }
  column->rare_so_far = pass->rare_so_far;
}

static bool read_column(struct pass *pass, uint64_t from, uint64_t to, uint64_t last_rare,
                        struct failure *failure) {
  struct tally tally = {.from = from, .to = from};
  bool done = true;
  for (uint64_t start = from; done && start < to; start += PIECE) {
    uint16_t values[PIECE];
    uint64_t end = to - start < PIECE ? to : start + PIECE;
    done = store_read(pass->store, start, end, values, failure) &&
           tally_add(&tally, values, end - start, failure);
    if (done && from >= pass->outline->new_from && start <= last_rare)
      list_rare(pass, values, start, end);
    progress_show(&pass->progress, end, NULL);
  }
  /* A manifest whose counts do not fit its values could otherwise send a value past every band. */
  if (done && tally_max_value(&tally) >= BANDS * pass->outline->band_width)
    done = fail(failure, STATUS_CHECK_FAILED, "the values of %s disagree with its stored counts",
                pass->facts->folder);
  if (done) add_column(pass, &tally);
  tally_free(&tally);
  return done;
}

static bool pass_dropped(struct pass *pass, struct failure *failure) {
  struct tally tally = {0};
  bool done =
      store_tally_at(pass->store, pass->facts->dropped_to, (struct stop){0}, &tally, failure);
  if (done)
    pass->rare_so_far =
        class_invariants(&pass->facts->game, &tally, pass->outline->class).rare_count;
  tally_free(&tally);
  return done;
}

static uint64_t column_end(const struct outline *outline, unsigned column) {
  if (column == COLUMNS) return outline->heaps;
  double share = (double)column / COLUMNS, heaps = (double)outline->heaps;
  return (uint64_t)(outline->logarithmic ? pow(heaps, share) : heaps * share);
}

static bool read_columns(struct pass *pass, struct failure *failure) {
  const struct store_facts *facts = pass->facts;
  struct outline *outline = pass->outline;
  uint64_t last_rare =
      class_invariants(&facts->game, store_tally(pass->store), outline->class).last_rare;
  uint64_t from = 0;
  for (unsigned column = 1; from < outline->heaps;) {
    uint64_t to = column_end(outline, column);
    if (to <= from) {
      column++;
    } else if (facts->dropped_to && from == facts->dropped_from) {
      if (!pass_dropped(pass, failure)) return false;
      from = facts->dropped_to;
    } else {
      if (from < outline->new_from && outline->new_from < to) to = outline->new_from;
      if (from < facts->dropped_from && facts->dropped_from < to) to = facts->dropped_from;
      if (!read_column(pass, from, to, last_rare, failure)) return false;
      from = to;
    }
  }
  return true;
}

struct outline *outline_make(struct store *store, struct rare_class class, uint64_t new_from,
                             struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  struct outline *outline = malloc(sizeof *outline);
  if (!outline) {
    failure_set(failure, STATUS_RESOURCES, "out of memory");
    return NULL;
  }
  *outline = (struct outline){.heaps = facts->heaps,
                              .new_from = new_from,
                              .class = class,
                              .logarithmic = facts->heaps > LINEAR_HEAPS && !facts->period.period,
                              .band_width = tally_max_value(store_tally(store)) / BANDS + 1};
  struct pass pass = {store, facts, outline,
                      progress_start(facts->game.name, "heaps", 0, facts->heaps), 0};
  bool done = read_columns(&pass, failure) &&
              (facts->heaps > FEW_HEAPS ||
               store_read(store, 0, facts->heaps, outline->first_values, failure));
  progress_clear();
  if (done) return outline;
  free(outline);
  return NULL;
}
