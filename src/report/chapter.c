#include "report/chapter.h"

#include <stdlib.h>

#include "job/json.h"
#include "job/record.h"
#include "job/summary.h"
#include "report/evidence.h"
#include "report/plots.h"

static void put_warnings(struct document *document, const struct subject *subject) {
  const struct store_facts *facts = &subject->facts;
  const json_t *failed = record_failure(subject->record), *row = subject->uncompared;
  if (failed)
    document_warning(document, "This table failed a check, so its values may be wrong: %s",
                     get_text(failed, "message"));
  else if (!subject_verification(subject))
    document_warning(document, "No run has had this table verified at its present size.");
  if (record_unverified(subject->record, facts->heaps))
    document_warning(document, "The first %s heaps were imported, and are unverified.",
                     figure_text(subject->record, "imported").text);
  const json_t *last = subject_furthest_row(subject);
  if (!row && !failed && last && get_count(last, "heaps") == facts->heaps)
    document_paragraph(document,
                       "This table ends where the published figures do.  It confirms them, and "
                       "sets no record.");
  if (!row) return;
  const char *author = get_text(row, *get_text(row, "credit") ? "credit" : "source");
  if (json_object_get(row, "heaps"))
    document_warning(document,
                     "Figures are published to %s heaps (%s), and were not compared with this "
                     "table.%s",
                     figure_text(row, "heaps").text, author,
                     get_count(row, "heaps") >= facts->heaps ? "  It sets no record." : "");
  else
    document_warning(document,
                     "A period of %s is published (%s), and was not compared with this table.",
                     figure_text(row, "period").text, author);
}

static void put_figures(struct document *document, const struct subject *subject) {
  const json_t *summary = subject->summary;
  uint64_t old_limit = subject_old_limit(subject);
  document_table(document, (const char *[]){"Figure", "Value", NULL});
  document_cell(document, "Old limit");
  document_cell(document, "%s%s", old_limit ? count_text(old_limit).text : "none",
                old_limit ? " heaps" : "");
  document_cell(document, "New limit");
  document_cell(document, "%s heaps", figure_text(summary, "heaps").text);
  document_cell(document, "Period");
  if (get_count(summary, "period"))
    document_cell(document, "%s, with preperiod %s", figure_text(summary, "period").text,
                  figure_text(summary, "preperiod").text);
  else
    document_cell(document, "no period proved within %s heaps", figure_text(summary, "heaps").text);
  document_cell(document, "Class");
  document_cell(document, "%s, with mask %s", get_text(summary, "class"),
                get_text(summary, "mask"));
  static const char *const lines[][4] = {{"Rare heaps", "rare_count", "the last", "last_rare"},
                                         {"Largest value", "max_value", "first", "max_index"},
                                         {"Zeros", "zero_count", "the last", "last_zero"}};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
    document_cell(document, "%s", lines[i][0]);
    if (json_is_integer(json_object_get(summary, lines[i][3])))
      document_cell(document, "%s, %s at heap %s", figure_text(summary, lines[i][1]).text,
                    lines[i][2], figure_text(summary, lines[i][3]).text);
    else
      document_cell(document, "none");
  }
  document_cell(document, "Digest");
  document_cell(document, "%s", get_text(summary, "digest"));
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
  const json_t *summary = subject->summary, *added = json_object_get(summary, "extension");
  uint64_t count = outline ? outline->new_rare_count
                           : get_count(json_is_object(added) ? added : summary, "rare_count");
  struct spelled from = count_text(subject_old_limit(subject));
  const char *verb = count == 1 ? "heap is" : "heaps are";
  document_heading(document, 3, "New rare heaps");
  if (!subject_is_sparse(subject)) {
    document_paragraph(
        document, "This table has no sparse class: %.1f%% of its heaps are rare.",
        100 * (double)get_count(summary, "rare_count") / (double)subject->facts.heaps);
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
  struct outline *outline = outline_make(subject->store, summary_class(subject->summary),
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
