#include "results/summary.h"

#include "base/arithmetic.h"

/* The classes among which to choose. */
struct candidates {
  const struct game *game;
  const struct row *row; /* those that fit it; NULL for any */
  unsigned fixed_bits;   /* if not 0, those of the kind of `fixed` that share these bits of it */
  struct rare_class fixed;
  const struct tally *tally;
  unsigned value_bits; /* all that its values can have */
};

static bool differs(struct maybe published, uint64_t ours) {
  return published.known && published.value != ours;
}

/* Stops at the first later rare heap, which most of the 2^w masks soon show. */
static bool is_last_rare(const struct game *game, const struct tally *tally,
                         struct rare_class class, uint64_t heap) {
  bool rare = false;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      const struct tally_entry *entry = &tally->entry[value][parity];
      if (!entry->count || entry->last < heap || !class_is_rare(game, class, value, parity))
        continue;
      if (entry->last > heap) return false;
      rare = true;
    }
  return rare;
}

static bool is_candidate(const void *context, struct rare_class class, uint64_t rare_count) {
  const struct candidates *among = context;
  if (among->fixed_bits)
    return class.by_position == among->fixed.by_position &&
           (class.mask & among->fixed_bits) == among->fixed.mask;
  const struct row *row = among->row;
  if (!row) return true;
  const struct maybe *figure = row->figure;
  const struct list *list = &row->rare_heaps;
  struct maybe mask = {figure[FIGURE_MASK].known, figure[FIGURE_MASK].value & among->value_bits};
  struct maybe last = list->count ? surely(list->last) : figure[FIGURE_LAST_RARE];
  return !differs(figure[FIGURE_CLASS], class.by_position) && !differs(mask, class.mask) &&
         !differs(figure[FIGURE_RARE_COUNT], rare_count) &&
         !differs(known_if(list->given, list->count), rare_count) &&
         (!last.known || is_last_rare(among->game, among->tally, class, last.value));
}

static bool choose(struct candidates *among, const struct tally *tally, struct rare_class *best,
                   struct failure *failure) {
  among->tally = tally;
  among->value_bits = (1U << tally_width(tally)) - 1;
  if (!class_choose(among->game, tally, is_candidate, among, best, failure)) return false;
  return best->mask ||
         fail(failure, STATUS_CHECK_FAILED, "no class fits the figures of %s at %s heaps",
              among->row ? among->row->source : "any source", count_text(tally->to).text);
}

static bool speaks_of_rare_heaps(const struct row *row) {
  return row->figure[FIGURE_MASK].known || row->figure[FIGURE_CLASS].known ||
         row->figure[FIGURE_RARE_COUNT].known || row->figure[FIGURE_LAST_RARE].known ||
         row->rare_heaps.given;
}

static bool reported_class(struct store *store, const struct tally *tally, const struct row *row,
                           struct rare_class *class, struct failure *failure) {
  struct candidates among = {&store_facts(store)->game, .row = row};
  if (among.row && row_limit(among.row) < tally->to) {
    struct tally then = {0};
    bool fixed = store_tally_at(store, row_limit(among.row), &then, failure) &&
                 choose(&among, &then, &among.fixed, failure);
    among.fixed_bits = among.value_bits;
    tally_free(&then);
    if (!fixed) return false;
  }
  return choose(&among, tally, class, failure);
}

static bool count_extension(struct store *store, const struct tally *tally, struct rare_class class,
                            struct extension *extension, struct failure *failure) {
  struct tally old = {0};
  bool counted = !extension->from || store_tally_at(store, extension->from, &old, failure);
  for (unsigned value = 0; counted && value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      uint64_t added = tally->entry[value][parity].count -
                       (value < old.span ? old.entry[value][parity].count : 0);
      if (!added || !class_is_rare(&store_facts(store)->game, class, value, parity)) continue;
      if (!extension->rare_count) extension->min_rare_value = value;
      extension->max_rare_value = value;
      extension->rare_count += added;
    }
  tally_free(&old);
  return counted;
}

/* Fills in the figures, and where the extension starts. */
static bool count_figures(struct store *store, const struct tally *tally, bool proved,
                          struct published_rows rows, struct summary *summary,
                          struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  uint64_t heaps = tally->to;
  *summary = (struct summary){.game = facts->game, .heaps = heaps};
  summary->proved_in_window = proved && period_heaps(&facts->game, facts->period) > heaps;
  const struct row *on_class = NULL;
  for (size_t i = 0; i < rows.count; i++) {
    const struct row *row = &rows.row[i];
    if (*row->cousin || !row_applies(row, heaps, proved)) continue;
    if (speaks_of_rare_heaps(row)) on_class = row;
    if (row_limit(row) < heaps) summary->extension.from = row->heaps;
  }
  struct rare_class class = {0};
  if (!reported_class(store, tally, on_class, &class, failure)) return false;
  figures_count(&facts->game, tally, class, proved ? facts->period : (struct periodicity){0},
                summary->figure);
  return true;
}

bool summary_figures(struct store *store, uint64_t heaps, struct published_rows rows,
                     struct summary *summary, struct failure *failure) {
  struct tally tally = {0};
  bool made = store_tally_at(store, heaps, &tally, failure) &&
              count_figures(store, &tally, false, rows, summary, failure);
  tally_free(&tally);
  return made;
}

bool summary_make(struct store *store, struct ending ending, struct published_rows rows,
                  struct summary *summary, struct failure *failure) {
  struct tally tally = {0};
  bool made = store_tally_at(store, ending.heaps, &tally, failure) &&
              count_figures(store, &tally, ending.periodic, rows, summary, failure) &&
              count_extension(store, &tally, figures_class(summary->figure), &summary->extension,
                              failure) &&
              store_digest(store, ending.heaps, summary->digest, failure);
  tally_free(&tally);
  return made;
}

static bool summary_at(struct store *store, struct ending ending, struct record *record,
                       struct summary *summary, struct failure *failure) {
  struct published_rows rows;
  return record_rows(record, &rows, failure) && summary_make(store, ending, rows, summary, failure);
}

bool summary_of_table(struct store *store, struct record *record, struct summary *summary,
                      struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  return summary_at(store, (struct ending){facts->heaps, facts->period.period}, record, summary,
                    failure);
}

bool summary_of_results(struct store *store, struct record *record, struct summary *summary,
                        struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  struct ending ending = proof_ending(facts, facts->heaps);
  /* A certificate has the digest of its own size alone. */
  if (facts->certificate) ending.heaps = facts->heaps;
  return summary_at(store, ending, record, summary, failure);
}

bool summary_list_rare(const struct summary *summary, struct source values, uint64_t from,
                       uint64_t count, rare_taker *take, void *context, struct stop stop,
                       struct failure *failure) {
  enum { PIECE = 1 << 14 };
  uint64_t end = summary->figure[FIGURE_LAST_RARE].value + 1;
  struct rare_class class = figures_class(summary->figure);
  uint16_t piece[PIECE];
  for (uint64_t to; count && from < end; from = to) {
    if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
    to = least(end, from - from % PIECE + PIECE);
    if (!values.read(values.context, from, to, piece, failure)) return false;
    for (uint64_t heap = from; count && heap < to; heap++)
      if (class_is_rare(&summary->game, class, piece[heap - from], heap)) {
        take(context, heap, piece[heap - from]);
        count--;
      }
  }
  return true;
}
