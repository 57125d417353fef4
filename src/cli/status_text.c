#include "cli/status_text.h"

#include "base/json.h"
#include "text/grid.h"

static const char *const HEADINGS[] = {"game", "heaps", "class",  "rare",   "last rare",
                                       "max",  "zeros", "period", "checked"};

static const char *check_word(const struct table_status *status) {
  const struct check *checked = table_status_check(status);
  if (status->record.failed) return "FAILED";
  if (record_unverified(&status->record, status->summary.heaps)) return "unverified";
  return checked ? LEVEL_NAMES[checked->level] : status->begun ? "-" : "not begun";
}

static json_t *line_of(const struct table_status *status) {
  const struct summary *summary = &status->summary;
  const struct maybe *figure = summary->figure;
  const struct check *checked = table_status_check(status);
  const char *word = check_word(status);
  bool in_part = checked && word == LEVEL_NAMES[checked->level] && checked->heaps != summary->heaps;
  // clang-format off
  return json_pack("{ss so so so so so so so so}",
      "game", summary->game.name,
      "heaps", count_json(summary->heaps),
      "class", json_sprintf("%s%s", figure_text(figure, FIGURE_MASK).text,
                            figure[FIGURE_CLASS].value ? " position" : ""),
      "rare", maybe_json(figure[FIGURE_RARE_COUNT]),
      "last rare", maybe_json(figure[FIGURE_LAST_RARE]),
      "max", maybe_json(figure[FIGURE_MAX_VALUE]),
      "zeros", maybe_json(figure[FIGURE_ZERO_COUNT]),
      "period", maybe_json(figure[FIGURE_PERIOD]),
      "checked", in_part ? json_sprintf("%s to %s", word, count_text(checked->heaps).text)
                         : json_string(word));
  // clang-format on
}

static void print_run(const char *game, const struct live *live) {
  printf("%s: running, at %s of %s heaps", game, count_text(live->heaps).text,
         count_text(live->target).text);
  if (live->outlook.rate > 0)
    printf("; %s, %s left\n", rate_text(live->outlook.rate, "heaps").text,
           duration_text(live->outlook.seconds_left).text);
  else
    puts("; loading or checking");
}

static void print_notes(const struct table_status *status) {
  const struct summary *summary = &status->summary;
  const char *game = summary->game.name;
  const struct check *failed = status->record.failed;
  if (status->running)
    print_run(game, &status->live);
  else if (status->begun && summary->heaps < status->target &&
           !summary->figure[FIGURE_PERIOD].known)
    printf("%s: not running, and short of its %s heaps\n", game, count_text(status->target).text);
  if (failed)
    printf("%s: the %s check failed: %s\n", game, CHECK_NAMES[failed->kind], failed->message);
  if (record_unverified(&status->record, summary->heaps))
    printf("%s: imported, and unverified until a run with '--verify full'\n", game);
  if (status->claims.inherited)
    printf("%s: the first %s heaps are inherited, and no check here has recomputed them all\n",
           game, count_text(status->claims.inherited).text);
  if (summary->figure[FIGURE_PERIOD].known && status->claims.period_proved)
    printf("%s: the period is proved, by %s\n", game, claims_criterion(status->claims));
  else if (summary->figure[FIGURE_PERIOD].known)
    printf("%s: the period is found, but not proved until level full has passed\n", game);
  if (status->certificate)
    printf("%s: a certificate, which a run can go on from with --from\n", game);
  else if (status->dropped_to)
    printf("%s: heaps %s to %s were dropped, as keep is window\n", game,
           count_text(status->dropped_from).text, count_text(status->dropped_to - 1).text);
}

void status_print(const struct table_status *tables, size_t count) {
  json_auto_t *lines = json_array();
  for (size_t i = 0; i < count; i++) json_array_append_new(lines, line_of(&tables[i]));
  if (count) grid_print(stdout, GRID_TEXT, HEADINGS, sizeof HEADINGS / sizeof *HEADINGS, lines);
  for (size_t i = 0; i < count; i++) print_notes(&tables[i]);
}
