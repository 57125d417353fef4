#include "report/game_section.h"

#include "report/evidence.h"
#include "report/notes.h"
#include "report/plots.h"
#include "report/sentences.h"

static void put_inherited(struct document *document, const struct inherited *source) {
  document_warning(document,
                   "Heaps 0 to %s were inherited from the table with digest %s.  No check here has "
                   "recomputed them all, so they rest on that table's own record.  It claims level "
                   "%s%s%.10s%s%s.",
                   count_text(source->heaps - 1).text, source->digest, LEVEL_NAMES[source->level],
                   *source->date ? ", checked on " : "", source->date,
                   *source->commit ? " by octab at commit " : "", source->commit);
}

static void put_warnings(struct document *document, const struct game_data *data) {
  const struct check *failed = data->record.failed;
  const struct row *row = data->uncompared;
  if (failed)
    document_warning(document, "This table failed a check, so its values may be wrong: %s",
                     failed->message);
  else if (!data->claims.level)
    document_warning(document, "This table has not been checked at its present size.");
  if (data->claims.imported)
    document_warning(document,
                     "The first %s heaps came from another program, and no check has recomputed "
                     "them all.",
                     count_text(data->claims.imported).text);
  if (data->claims.inherited) put_inherited(document, &data->record.inherited);
  if (!row || row->heaps > data->summary.heaps) return;
  if (row->heaps)
    document_warning(document,
                     "Figures are published to %s heaps (%s), and were not compared with this "
                     "table.",
                     count_text(row->heaps).text, row_author(row));
  else
    document_warning(document,
                     "A period of %s is published (%s), and was not compared with this table.",
                     figure_text(row->figure, FIGURE_PERIOD).text, row_author(row));
}

static void put_figure(struct document *document, const char *name, const char *value) {
  document_cell(document, "%s", name);
  document_cell(document, "%s", value);
}

static void put_figures(struct document *document, const struct game_data *data) {
  const struct maybe *figure = data->summary.figure;
  document_table(document, "", (const char *[]){"Figure", "Value", NULL});
  put_figure(document, "Heaps", count_text(data->summary.heaps).text);
  if (figure[FIGURE_PERIOD].known) {
    put_figure(document, "Period", figure_phrase(figure, FIGURE_PERIOD).text);
    if (!data->claims.period_proved) document_text(document, " (not proved)");
  }
  put_figure(document, "Class", figure_text(figure, FIGURE_CLASS).text);
  document_text(document, " class, with mask %s", figure_text(figure, FIGURE_MASK).text);
  put_figure(document, "Rare heaps", figure_phrase(figure, FIGURE_RARE_COUNT).text);
  put_figure(document, "Largest value", figure_phrase(figure, FIGURE_MAX_VALUE).text);
  put_figure(document, "Zeros", figure_phrase(figure, FIGURE_ZERO_COUNT).text);
  if (data->claims.depth.known)
    put_figure(document, "Depth", count_text(data->claims.depth.value).text);
  put_figure(document, "Digest", data->summary.digest);
}

/* A long list has several heaps in a row, to be read across. */
static void list_rare(struct document *document, const struct outline *outline) {
  enum { MOST_ACROSS = 4 };
  unsigned across = outline->listed_count > 2 * MOST_ACROSS ? MOST_ACROSS : 1;
  const char *heads[2 * MOST_ACROSS + 1] = {0};
  for (unsigned i = 0; i < 2 * across; i++) heads[i] = i % 2 ? ">Value" : ">Heap";
  document_table(document, "", heads);
  for (unsigned i = 0; i < outline->listed_count || i % across; i++) {
    bool filled = i < outline->listed_count;
    document_cell(document, "%s", filled ? count_text(outline->listed[i][0]).text : "");
    document_cell(document, "%s", filled ? count_text(outline->listed[i][1]).text : "");
  }
}

static void put_rare(struct document *document, const struct game_data *data) {
  const struct summary *summary = &data->summary;
  const struct extension *past = &summary->extension;
  const struct outline *outline = &data->outline;
  document_heading(document, 4, game_data_rare_are_new(data) ? "New rare heaps" : "Rare heaps");
  if (!game_data_is_sparse(data)) {
    document_paragraph(
        document, "This table has no sparse class: %.1f%% of its heaps are rare.",
        100 * (double)summary->figure[FIGURE_RARE_COUNT].value / (double)data->summary.heaps);
    return;
  }
  if (past->from)
    document_paragraph(document,
                       "The table matched the published figures at %s heaps.  From there on, ",
                       limit_text(past->from).text);
  else
    document_paragraph(document, "In the whole table, ");
  document_text(document, "%s %s rare", past->rare_count ? count_text(past->rare_count).text : "no",
                past->rare_count > 1 ? "heaps are" : "heap is");
  if (past->from && past->rare_count > 1)
    document_text(document, ", with values from %s to %s", count_text(past->min_rare_value).text,
                  count_text(past->max_rare_value).text);
  document_text(document, " (%s).", sentences_checking(data));
  if (past->rare_count > outline->listed_count) {
    if (outline->listed_count)
      document_text(document, "  These are the first %u.", outline->listed_count);
    document_text(document, "  %s",
                  *data->rare_csv ? "The run's rare.csv has them all."
                                  : "'octab export --rare' lists them from the table.");
  }
  if (outline->listed_count) list_rare(document, outline);
}

bool game_section_write(struct document *document, const char *folder, const struct game_data *data,
                        bool open, struct failure *failure) {
  const struct summary *summary = &data->summary;
  char subtitle[96] = "failed a check";
  if (!data->record.failed && summary->figure[FIGURE_PERIOD].known)
    snprintf(subtitle, sizeof subtitle, "period %s%s",
             figure_text(summary->figure, FIGURE_PERIOD).text,
             data->claims.period_proved ? "" : ", not proved");
  else if (!data->record.failed)
    snprintf(subtitle, sizeof subtitle, "%s heaps, no period proved",
             limit_text(summary->heaps).text);
  document_fold(document, summary->game.name, subtitle, open || data->record.failed);
  sentences_write_result(document, data);
  put_warnings(document, data);
  put_figures(document, data);
  if (summary->heaps) put_rare(document, data);
  if (!plots_write(document, folder, data, failure) ||
      !notes_write(document, data->notes_folder, summary->game.name, failure) ||
      !evidence_write(document, data, failure))
    return false;
  document_fold_end(document);
  return true;
}
