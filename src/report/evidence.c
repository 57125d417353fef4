#include "report/evidence.h"

#include <inttypes.h>

#include "job/catalogue.h"
#include "job/json.h"
#include "job/record.h"
#include "job/summary.h"

static const struct {
  const char *key, *name;
} figures[] = {{"period", "period"},
               {"preperiod", "preperiod"},
               {"mask", "mask"},
               {"class", "class"},
               {"rare_count", "rare heaps"},
               {"last_rare", "last rare heap"},
               {"max_value", "largest value"},
               {"max_index", "its first heap"},
               {"zero_count", "zeros"},
               {"last_zero", "last zero"}};

/* Bits of a mask above the largest value mean nothing. */
static bool agree(const json_t *row, const json_t *ours, const char *key) {
  if (strcmp(key, "mask") != 0)
    return json_equal(json_object_get(row, key), json_object_get(ours, key));
  unsigned width = 64 - (unsigned)__builtin_clzll(get_count(ours, "max_value") | 1);
  return (summary_class(row).mask ^ summary_class(ours).mask) % (1U << width) == 0;
}

/* Under the class that fits the row, or the sparsest if none does. */
static json_t *ours_for(const struct subject *subject, json_t *row, struct failure *failure) {
  uint64_t heaps = row_limit(row) < subject->facts.heaps ? row_limit(row) : subject->facts.heaps;
  json_auto_t *alone = json_pack("[O]", row);
  json_t *ours = summary_make(subject->store, heaps, alone, (struct stop){0}, failure);
  if (ours || failure->status != STATUS_CHECK_FAILED) return ours;
  return summary_make(subject->store, heaps, NULL, (struct stop){0}, failure);
}

/* `ours` is NULL where there is no table to recount. */
static void put_row(struct document *document, const json_t *row, const json_t *ours) {
  const char *credit = get_text(row, "credit");
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
    const char *key = figures[i].key;
    if (!json_object_get(row, key)) continue;
    document_cell(document, "%s",
                  json_object_get(row, "heaps") ? limit_text(get_count(row, "heaps")).text : "all");
    document_cell(document, "%s", figures[i].name);
    document_cell(document, "%s", figure_text(row, key).text);
    if (ours) {
      document_cell(document, "%s", figure_text(ours, key).text);
      document_cell(document, "%s", agree(row, ours, key) ? "yes" : "NO");
    }
    document_cell(document, "%s%s%s%s", credit, *credit ? " (" : "", get_text(row, "source"),
                  *credit ? ")" : "");
  }
}

bool evidence_published(struct document *document, const struct subject *subject,
                        struct failure *failure) {
  document_heading(document, 3, "Published figures");
  if (!json_array_size(subject->rows)) {
    document_paragraph(document, "This table has been compared with no published figure.");
    return true;
  }
  if (subject->store) {
    document_table(document, (const char *[]){">Heaps", "Figure", ">Published", ">Ours", "Same",
                                              "Source", NULL});
  } else {
    document_paragraph(document, "The checks below found each of these in the table.");
    document_table(document, (const char *[]){">Heaps", "Figure", ">Published", "Source", NULL});
  }
  for (size_t i = 0; i < json_array_size(subject->rows); i++) {
    json_t *row = json_array_get(subject->rows, i);
    json_auto_t *ours = subject->store ? ours_for(subject, row, failure) : NULL;
    if (subject->store && !ours) return false;
    put_row(document, row, ours);
  }
  document_table_end(document);
  return true;
}

void evidence_checks(struct document *document, const struct subject *subject) {
  const json_t *checks = record_checks(subject->record);
  document_heading(document, 3, "Checks, in the order they ran");
  if (!json_array_size(checks)) {
    document_paragraph(document, "None has run.");
    return;
  }
  document_table(document,
                 (const char *[]){">Date", "Check", "Level", ">Heaps", "Result", "Finding", NULL});
  for (size_t i = 0; i < json_array_size(checks); i++) {
    const json_t *check = json_array_get(checks, i);
    document_cell(document, "%s", get_text(check, "date"));
    document_cell(document, "%s", get_text(check, "check"));
    document_cell(document, "%s", get_text(check, "level"));
    document_cell(document, "%s", limit_text(get_count(check, "heaps")).text);
    document_cell(document, "%s", get_text(check, "result"));
    document_cell(document, "%s", get_text(check, "message"));
  }
  document_table_end(document);
  for (size_t i = 0; i < json_array_size(checks); i++) {
    const json_t *check = json_array_get(checks, i), *notes = json_object_get(check, "notes");
    for (size_t j = 0; j < json_array_size(notes); j++)
      if (json_is_string(json_array_get(notes, j)))
        document_paragraph(document, "Note on the check at %s heaps: %s",
                           figure_text(check, "heaps").text,
                           json_string_value(json_array_get(notes, j)));
  }
}

static bool set_up_alike(const json_t *a, const json_t *b) {
  static const char *const keys[] = {"hardware", "threads", "kernel", "version"};
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
    if (!json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i]))) return false;
  return true;
}

static void put_runs(struct document *document, const struct subject *subject, size_t from,
                     size_t to) {
  const json_t *runs = subject->runs, *first = json_array_get(runs, from),
               *hardware = json_object_get(first, "hardware");
  document_cell(document, "%zu", to - from);
  document_cell(document, "%s", figure_text(json_array_get(runs, to - 1), "to").text);
  document_cell(document, "%s", subject_time(subject, from, to, "extend_seconds").text);
  document_cell(document, "%s", subject_time(subject, from, to, "check_seconds").text);
  document_cell(document, "%s", subject_memory(subject, from, to).text);
  document_cell(document, "%s; %s CPUs, %s", get_text(hardware, "cpu"),
                figure_text(hardware, "cpus").text, size_text(get_count(hardware, "memory")).text);
  document_cell(document, "octab %s, %s kernel, %s thread%s", get_text(first, "version"),
                get_text(first, "kernel"), figure_text(first, "threads").text,
                get_count(first, "threads") == 1 ? "" : "s");
}

/* A table that was resumed many times on one machine gets one line for all those runs. */
void evidence_runs(struct document *document, const struct subject *subject) {
  const json_t *runs = subject->runs;
  size_t count = json_array_size(runs);
  if (!count) return;
  document_heading(document, 3, "Time and hardware");
  document_paragraph(document, "The work took %s in all, and %s of CPU time.",
                     subject_time(subject, 0, count, "seconds").text,
                     subject_time(subject, 0, count, "cpu_seconds").text);
  document_table(document, (const char *[]){">Runs", ">To heap", ">Extending", ">Checking",
                                            ">Peak memory", "Hardware", "Program", NULL});
  for (size_t from = 0, to = 1; to <= count; to++)
    if (to == count || !set_up_alike(json_array_get(runs, from), json_array_get(runs, to))) {
      put_runs(document, subject, from, to);
      from = to;
    }
  document_table_end(document);
}

void evidence_commands(struct document *document, const struct subject *subject) {
  const char *game = subject->facts.game.name;
  document_heading(document, 3, "To verify it again");
  document_paragraph(document,
                     "The first command checks a copy of the table in checkpoints/%s.  The second, "
                     "in an empty folder, computes it afresh, and must give the same digest.",
                     game);
  document_commands(document,
                    "octab-verify checkpoints/%s --level sample\n"
                    "octab run --game %s --heaps %" PRIu64 "%s",
                    game, game, subject->facts.heaps,
                    subject->facts.keep == KEEP_WINDOW ? " --keep window" : "");
}
