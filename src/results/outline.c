#include "results/outline.h"

#include <math.h>

#include "base/arithmetic.h"

enum { PIECE = 1 << 14, PIECES_A_POLL = 256, LINEAR_HEAPS = 1 << 16 };

void outline_start(struct outline *outline, const struct summary *summary) {
  const struct maybe *figure = summary->figure;
  unsigned largest = (uint16_t)figure[FIGURE_MAX_VALUE].value;
  *outline = (struct outline){
      .heaps = summary->heaps,
      .old_limit = summary->extension.from,
      .rare_count = figure[FIGURE_RARE_COUNT].value,
      .largest = largest,
      .class = figures_class(figure),
      .logarithmic = summary->heaps > (figure[FIGURE_PERIOD].known ? SEGMENT_HEAPS : LINEAR_HEAPS),
      .band_width = largest / BANDS + 1,
      .bar_width = largest / BARS + 1,
      .window = summary->proved_in_window};
}

uint64_t outline_column_end(const struct outline *outline, uint64_t from) {
  uint64_t to = 0, limit = outline->old_limit;
  for (unsigned column = 1; to <= from && column < COLUMNS; column++) {
    double share = (double)column / COLUMNS, heaps = (double)outline->heaps;
    to = (uint64_t)(outline->logarithmic ? pow(heaps, share) : heaps * share);
  }
  if (to <= from) to = outline->heaps;
  return from < limit && limit < to ? limit : to;
}

struct pass {
  struct outline *outline;
  struct store *store;
  const struct store_facts *facts;
  struct stop stop;
  struct failure *failure;
  uint64_t pieces, rare_so_far;
  bool rare_dropped; /* a dropped rare heap went unlisted, so no later one is listed */
};

static bool is_rare(const struct pass *pass, unsigned value, uint64_t heap) {
  return class_is_rare(&pass->facts->game, pass->outline->class, value, heap);
}

/* The tally is of the column's heaps, or of a sample of them. */
static bool add_column(struct pass *pass, uint64_t from, uint64_t to, const struct tally *tally) {
  static const unsigned percent[QUANTILES] = {0, 10, 50, 90, 100};
  struct outline *outline = pass->outline;
  if (tally_max_value(tally) > outline->largest)
    return fail(pass->failure, STATUS_CHECK_FAILED,
                "the values of %s disagree with its stored counts", pass->facts->folder);
  struct column *column = &outline->column[outline->columns++];
  *column = (struct column){.from = from, .to = to};
  uint64_t so_far = 0, last_rank = tally->to - tally->from - 1;
  for (unsigned value = 0, next = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      uint64_t count = tally->entry[value][parity].count;
      so_far += count;
      while (next < QUANTILES && so_far > last_rank * percent[next] / 100)
        column->quantile[next++] = value;
      if (!count || !is_rare(pass, value, parity)) continue;
      column->rare_bands |= UINT64_C(1) << value / outline->band_width;
      pass->rare_so_far += count;
    }
  column->rare_so_far = pass->rare_so_far;
  return true;
}

static bool read_piece(struct pass *pass, struct tally *tally, uint64_t to) {
  uint16_t values[PIECE];
  uint64_t from = tally->to, count = least(to - from, PIECE);
  struct outline *outline = pass->outline;
  if (pass->pieces++ % PIECES_A_POLL == 0 && stop_asked(pass->stop))
    return fail(pass->failure, STATUS_STOPPED, "stopped");
  if (!store_read(pass->store, from, from + count, values, pass->failure)) return false;
  bool listing =
      from >= outline->old_limit && pass->rare_so_far < outline->rare_count && !pass->rare_dropped;
  for (uint64_t i = 0; listing && i < count && outline->listed_count < LISTED_RARE; i++)
    if (is_rare(pass, values[i], from + i)) {
      outline->listed[outline->listed_count][0] = from + i;
      outline->listed[outline->listed_count++][1] = values[i];
    }
  for (uint64_t i = 0; outline->heaps <= FEW_HEAPS && i < count; i++)
    outline->value[outline->values++] = values[i];
  return tally_add(tally, values, count, pass->failure);
}

static bool read_column(struct pass *pass, uint64_t from, uint64_t to) {
  bool sampled = pass->rare_so_far == pass->outline->rare_count && to - from > SAMPLED_HEAPS;
  uint64_t start = sampled ? to - SAMPLED_HEAPS : from;
  struct tally tally = {.from = start, .to = start};
  bool done = true;
  while (done && tally.to < to) done = read_piece(pass, &tally, to);
  done = done && add_column(pass, from, to, &tally);
  tally_free(&tally);
  return done;
}

/* Of dropped heaps, from the difference of two tallies that the table keeps. */
static bool count_column(struct pass *pass, uint64_t from, uint64_t to) {
  struct tally before = {0}, tally = {0};
  bool done = store_tally_at(pass->store, from, &before, pass->failure) &&
              store_tally_at(pass->store, to, &tally, pass->failure);
  for (unsigned value = 0; done && value < before.span && value < tally.span; value++)
    for (unsigned parity = 0; parity < 2; parity++)
      tally.entry[value][parity].count -= before.entry[value][parity].count;
  tally.from = from;
  uint64_t rare_before = pass->rare_so_far;
  done = done && add_column(pass, from, to, &tally);
  pass->rare_dropped |= pass->rare_so_far > rare_before && from >= pass->outline->old_limit;
  tally_free(&before);
  tally_free(&tally);
  return done;
}

/* Among dropped heaps, which reach to `end`, a column must end where the table keeps a tally. */
static bool end_at_a_tally(struct pass *pass, uint64_t from, uint64_t end, uint64_t *to) {
  for (uint64_t wanted = *to; wanted < end; wanted = outline_column_end(pass->outline, wanted)) {
    *to = wanted;
    if (!store_round_to_tally(pass->store, to, pass->failure)) return false;
    if (*to > from) return true;
  }
  *to = end;
  return true;
}

static bool add_columns(struct pass *pass) {
  const struct outline *outline = pass->outline;
  uint64_t first = pass->facts->dropped_from, end = least(pass->facts->dropped_to, outline->heaps);
  for (uint64_t from = 0, to; from < outline->heaps; from = to) {
    to = outline_column_end(outline, from);
    bool dropped = first <= from && from < end;
    if (from < first && first < to) to = first;
    if (dropped && !end_at_a_tally(pass, from, end, &to)) return false;
    if (!(dropped ? count_column : read_column)(pass, from, to)) return false;
  }
  return true;
}

static bool add_bars(struct pass *pass) {
  struct outline *outline = pass->outline;
  unsigned width = outline->bar_width;
  struct tally tally = {0};
  bool done = store_tally_at(pass->store, outline->heaps, &tally, pass->failure);
  outline->bars = outline->largest / width + 1;
  for (unsigned value = 0; done && value <= outline->largest && value < tally.span; value++)
    for (unsigned parity = 0; parity < 2; parity++)
      outline->bar[value / width][is_rare(pass, value, parity)] += tally.entry[value][parity].count;
  tally_free(&tally);
  return done;
}

bool outline_gather(struct outline *outline, const struct summary *summary, struct store *store,
                    struct stop stop, struct failure *failure) {
  struct pass pass = {outline, store, store_facts(store), stop, failure, 0, 0, false};
  outline_start(outline, summary);
  outline->window = pass.facts->keep == KEEP_WINDOW;
  return add_columns(&pass) && add_bars(&pass);
}
