#include "job/final_log.h"

#include "base/json.h"
#include "base/progress.h"
#include "results/claims.h"
#include "results/folder.h"
#include "results/history.h"

static void log_period(const struct summary *summary, struct claims claims) {
  struct phrase period = figure_phrase(summary->figure, FIGURE_PERIOD);
  if (!summary->figure[FIGURE_PERIOD].known)
    log_line("  period      no period proved within %s heaps", count_text(summary->heaps).text);
  else if (claims.period_proved)
    log_line("  period      %s; proved by %s", period.text, claims_criterion(claims));
  else
    log_line("  period      %s; found, but not proved until --verify full has passed", period.text);
}

static void log_rare_heaps(const struct summary *summary, struct claims claims) {
  const struct maybe *figure = summary->figure;
  struct spelled class = figure_text(figure, FIGURE_CLASS), mask = figure_text(figure, FIGURE_MASK);
  /* Below level full, a wrong value may hide a rare heap. */
  const char *found = claims.level == LEVEL_FULL ? "" : " found";
  if (figure[FIGURE_RARE_COUNT].value)
    log_line("  rare heaps  %s%s, the last at heap %s (%s class, mask %s)",
             figure_text(figure, FIGURE_RARE_COUNT).text, found,
             figure_text(figure, FIGURE_LAST_RARE).text, class.text, mask.text);
  else
    log_line("  rare heaps  none%s (%s class, mask %s)", found, class.text, mask.text);
  const struct extension *added = &summary->extension;
  if (added->from && added->rare_count)
    log_line(
        "  extension   %s rare heap%s%s past the %s heaps with published figures, with values %s "
        "to %s",
        count_text(added->rare_count).text, added->rare_count == 1 ? "" : "s", found,
        count_text(added->from).text, count_text(added->min_rare_value).text,
        count_text(added->max_rare_value).text);
  else if (added->from)
    log_line("  extension   no rare heap%s past the %s heaps with published figures", found,
             count_text(added->from).text);
}

static void log_rows(const struct job *job, const struct summary *summary,
                     const struct record *record, size_t recorded_checks) {
  size_t matched = 0, by_this_run = 0;
  bool depth_left = false;
  for (size_t i = 0; i < job->rows.count; i++) {
    const struct row *row = &job->rows.row[i];
    if (!row_applies(row, summary->heaps, summary->figure[FIGURE_PERIOD].known)) continue;
    const struct check *check = record_matched(record, row);
    matched += check != NULL;
    by_this_run += check && check >= record->check + recorded_checks;
    depth_left |= row->depth.known && !record_matched_depth(record, row);
  }
  const char *rows = matched == 1 ? "row" : "rows";
  if (!matched)
    log_line("  published   no published figures were compared");
  else if (by_this_run == matched)
    log_line("  published   the table matches %zu published %s", matched, rows);
  else
    log_line(
        "  published   the table matches %zu published %s; this run compared %zu, and the table's "
        "record says that earlier runs compared %zu",
        matched, rows, by_this_run, matched - by_this_run);
  if (depth_left)
    log_line("              a published depth was not compared; --verify full measures it");
}

/* Names the check that holds for the whole summary, and who made it. */
static void log_check(const struct record *record, size_t recorded_checks, struct claims claims) {
  const struct check *check = claims.check;
  const char *level = LEVEL_NAMES[claims.level];
  if (!check)
    log_line("  checks      not verified; --verify full recomputes every heap");
  else if (check < record->check + recorded_checks)
    log_line(
        "  checks      the table's record has a pass at level %s, dated %.20s.  This run did not "
        "repeat the check; --recheck does",
        level, check->date);
  else
    log_line("  checks      %s at level %s by this run",
             claims.level < LEVEL_FULL          ? "checked"
             : check->established.from_receipts ? "passed"
                                                : "verified",
             level);
}

/* Says which heaps that check left out. */
static void log_coverage(const struct check *check) {
  uint64_t rare = check->rare_checked.value, sampled = check->sampled.value;
  if (check->level < LEVEL_FULL && !rare && !sampled)
    log_line("              that check recomputed no heap; --verify full recomputes them all");
  else if (check->level < LEVEL_FULL)
    log_line(
        "              that check %s %s rare and %s random heaps.  It did not recompute "
        "the others; --verify full checks them",
        check->established.from_receipts ? "covered" : "recomputed", count_text(rare).text,
        count_text(sampled).text);
  if (check->established.from_receipts)
    log_line(
        "              %s heaps were not recomputed, as receipts in the table's folder say that an "
        "earlier check recomputed them; --recheck discards the receipts",
        count_text(check->established.from_receipts).text);
}

static void log_origin(const struct record *record, struct claims claims) {
  if (claims.inherited)
    log_line(
        "  inherited   the first %s heaps came from another table, whose record claims level %s.  "
        "No check here has recomputed them all",
        count_text(claims.inherited).text, LEVEL_NAMES[record->inherited.level]);
  if (claims.imported)
    log_line(
        "  unverified  the first %s heaps came from another program.  "
        "No check has recomputed them all",
        count_text(claims.imported).text);
}

void final_log(const struct job *job, const struct summary *summary, const struct record *record,
               size_t recorded_checks) {
  const struct maybe *figure = summary->figure;
  struct claims claims = claims_of(record, summary);
  log_line("%s: done, with %s heaps", job->game.name, count_text(summary->heaps).text);
  log_period(summary, claims);
  log_rare_heaps(summary, claims);
  log_line("  maximum     %s", figure_phrase(figure, FIGURE_MAX_VALUE).text);
  log_line("  zeros       %s", figure_phrase(figure, FIGURE_ZERO_COUNT).text);
  if (claims.depth.known) log_line("  depth       %s", count_text(claims.depth.value).text);
  log_line("  digest      %s", summary->digest);
  log_rows(job, summary, record, recorded_checks);
  log_check(record, recorded_checks, claims);
  if (claims.check) log_coverage(claims.check);
  log_origin(record, claims);
  json_auto_t *total = history_total(record->runs, 0, json_array_size(record->runs), NULL);
  if (total)
    log_line("  took        %s over all runs, and at most %s of memory",
             duration_text(get_seconds(total, "seconds")).text,
             size_text(get_count(total, "peak_memory")).text);
  log_line("  results     %s/%s", job->results, job->game.name);
  if (figure[FIGURE_RARE_COUNT].value > MOST_LISTED_RARE_HEAPS)
    log_line(
        "              without rare_heaps.csv, as over %s heaps are rare; 'octab export --rare' "
        "lists them",
        count_text(MOST_LISTED_RARE_HEAPS).text);
}
