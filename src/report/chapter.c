#include "report/chapter.h"

#include <stdlib.h>

#include "report/evidence.h"
#include "report/plots.h"

static void put_warnings(struct document *document, const struct subject *subject) {
  const struct store_facts *facts = &subject->facts;
  const struct check *failed = subject->record.failed;
  const struct row *row = subject->uncompared;
  if (failed)
    document_warning(document, "This table failed a check, so its values may be wrong: %s",
                     failed->message);
  else if (!subject_verification(subject))
    document_warning(document, "No run has had this table verified at its present size.");
  if (record_unverified(&subject->record, facts->heaps))
    document_warning(document, "The first %s heaps were imported, and are unverified.",
                     count_text(subject->record.imported).text);
  const struct row *last = subject_furthest_row(subject);
  if (!row && !failed && last && last->heaps == facts->heaps)
    document_paragraph(document,
                       "This table ends where the published figures do.  It confirms them, and "
                       "sets no record.");
  if (!row) return;
  const char *author = *row->credit ? row->credit : row->source;
  if (row->heaps)
    document_warning(document,
                     "Figures are published to %s heaps (%s), and were not compared with this "
                     "table.%s",
                     count_text(row->heaps).text, author,
                     row->heaps >= facts->heaps ? "  It sets no record." : "");
  else
    document_warning(document,
                     "A period of %s is published (%s), and was not compared with this table.",
                     figure_text(row->figure, FIGURE_PERIOD).text, author);
}

static void put_figures(struct document *document, const struct subject *subject) {
  const struct summary *summary = &subject->summary;
  uint64_t old_limit = subject_old_limit(subject);
  document_table(document, (const char *[]){"Figure", "Value", NULL});
  document_cell(document, "Old limit");
  document_cell(document, "%s%s", old_limit ? count_text(old_limit).text : "none",
                old_limit ? " heaps" : "");
  document_cell(document, "New limit");
  document_cell(document, "%s heaps", count_text(summary->heaps).text);
  document_cell(document, "Period");
  if (summary->figure[FIGURE_PERIOD].value)
    document_cell(document, "%s, with preperiod %s",
                  figure_text(summary->figure, FIGURE_PERIOD).text,
                  figure_text(summary->figure, FIGURE_PREPERIOD).text);
  else
    document_cell(document, "no period proved within %s heaps", count_text(summary->heaps).text);
  document_cell(document, "Class");
  document_cell(document, "%s, with mask %s", figure_text(summary->figure, FIGURE_CLASS).text,
                figure_text(summary->figure, FIGURE_MASK).text);
  static const struct {
    const char *name, *which;
    enum figure figure, heap;
  } lines[] = {{"Rare heaps", "the last", FIGURE_RARE_COUNT, FIGURE_LAST_RARE},
               {"Largest value", "first", FIGURE_MAX_VALUE, FIGURE_MAX_INDEX},
               {"Zeros", "the last", FIGURE_ZERO_COUNT, FIGURE_LAST_ZERO}};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
    document_cell(document, "%s", lines[i].name);
    if (summary->figure[lines[i].heap].known)
      document_cell(document, "%s, %s at heap %s",
                    figure_text(summary->figure, lines[i].figure).text, lines[i].which,
                    figure_text(summary->figure, lines[i].heap).text);
    else
      document_cell(document, "none");
  }
  document_cell(document, "Digest");
  document_cell(document, "%s", summary->digest);
  document_table_end(document);
}

/* Read across, several to a row. */
static void list_rare(struct document *document, const struct outline *outline) {
  enum { MOST_ACROSS = 4 };
  unsigned across = outline->listed_count > 2 * MOST_ACROSS ? MOST_ACROSS : 1;
  const char *heads[2 * MOST_ACROSS + 1] = {0};
  for (unsigned i = 0; i < 2 * across; i++) heads[i] = i % 2 ? ">Value" : ">Heap";
  document_table(document, heads);
  for (unsigned i = 0; i < outline->listed_count || i % across; i++) {
    bool filled = i < outline->listed_count;
    document_cell(document, "%s", filled ? count_text(outline->listed[i].heap).text : "");
    document_cell(document, "%s", filled ? count_text(outline->listed[i].value).text : "");
  }
  document_table_end(document);
}

/* `outline` is NULL where there is no table. */
static void put_new_rare(struct document *document, const struct subject *subject,
                         const struct outline *outline) {
  const struct summary *summary = &subject->summary;
  uint64_t count = outline ? outline->new_rare_count : summary->extension.rare_count;
  struct spelled from = count_text(subject_old_limit(subject));
  const char *verb = count == 1 ? "heap is" : "heaps are";
  document_heading(document, 3, "New rare heaps");
  if (!subject_is_sparse(subject)) {
    document_paragraph(
        document, "This table has no sparse class: %.1f%% of its heaps are rare.",
        100 * (double)summary->figure[FIGURE_RARE_COUNT].value / (double)subject->facts.heaps);
  } else if (!count) {
    document_paragraph(document, "No heap from %s on is rare.", from.text);
  } else if (!outline) {
    document_paragraph(document, "From heap %s on, %s %s rare; the run's rare.csv has them all.",
                       from.text, count_text(count).text, verb);
  } else {
    document_paragraph(document, "From heap %s on, %s %s rare, with values from %s to %s.",
                       from.text, count_text(count).text, verb,
                       count_text(outline->least_new_rare).text,
                       count_text(outline->largest_new_rare).text);
    if (count > LISTED_RARE)
      document_paragraph(document, "These are the first %d; the run's rare.csv has them all.",
                         LISTED_RARE);
    list_rare(document, outline);
  }
}

static bool put_outline(struct document *document, const char *folder,
                        const struct subject *subject, struct failure *failure) {
  const struct store_facts *facts = &subject->facts;
  if (!subject->store) {
    put_new_rare(document, subject, NULL);
    return true;
  }
  struct outline *outline = outline_make(subject->store, figures_class(subject->summary.figure),
                                         subject_old_limit(subject), failure);
  if (!outline) return false;
  put_new_rare(document, subject, outline);
  document_heading(document, 3, "Plots");
  if (facts->dropped_to)
    document_paragraph(document, "Heaps %s to %s were not kept, and show only in the histogram.",
                       count_text(facts->dropped_from).text,
                       count_text(facts->dropped_to - 1).text);
  bool done = plots_write(document, folder, subject->store, outline, failure);
  free(outline);
  return done;
}

bool chapter_write(struct document *document, const char *folder, const struct subject *subject,
                   struct failure *failure) {
  document_heading(document, 2, subject->facts.game.name);
  if (!subject->store)
    document_paragraph(document,
                       "This part is from the run's summary.json and checks.json.  The table was "
                       "not read, so there are no plots.");
  put_warnings(document, subject);
  put_figures(document, subject);
  if (!evidence_published(document, subject, failure) ||
      (subject->facts.heaps && !put_outline(document, folder, subject, failure)))
    return false;
  evidence_checks(document, subject);
  evidence_runs(document, subject);
  evidence_commands(document, subject);
  return true;
}
