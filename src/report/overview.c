#include "report/overview.h"

#include <string.h>

/* page.js looks for a game's code in the first column, and for its names in the last. */
static const char *const HEADS[] = {"Game",
                                    ">Heaps",
                                    ">Period",
                                    ">Preperiod",
                                    ">Largest value",
                                    ">Rare heaps",
                                    ">Last rare heap",
                                    "Level",
                                    "Names and published results",
                                    NULL};

struct game_row {
  const struct summary *summary;
  const struct literature *known;
  const char *level, *caveat;
  bool period_proved, failed;
};

/* Whether an earlier entry of the catalogue is of the same game. */
static bool is_repeat(const struct catalogue *catalogue, const struct entry *entry) {
  for (const struct entry *other = catalogue->entry; other < entry; other++)
    if (strcmp(other->game.name, entry->game.name) == 0) return true;
  return false;
}

static void put_names(struct document *document, const struct catalogue *catalogue,
                      const struct game *game) {
  if (game_title(game)) document_text(document, "%s. ", game_title(game));
  struct cousin_key cousin_key = cousin_key_of(game);
  for (size_t i = 0; i < catalogue->entries; i++) {
    const struct entry *entry = &catalogue->entry[i];
    if (!cousin_key_order(&entry->cousin_key, &cousin_key) && game_title(&entry->game) &&
        strcmp(entry->game.name, game->name) != 0 && !is_repeat(catalogue, entry))
      document_text(document, "Cousin of %s (%s). ", game_title(&entry->game), entry->game.name);
  }
}

static void put_published(struct document *document, const struct game_row *row) {
  const struct literature *known = row->known;
  const char *game = row->summary->game.name;
  if (known->solution) {
    document_text(document,
                  "Period %s: ", figure_text(known->solution->figure, FIGURE_PERIOD).text);
    literature_cite(document, known->solution, game);
    return;
  }
  if (!row->failed && row->summary->figure[FIGURE_PERIOD].known && literature_lacks_period(known))
    document_text(document, "We know of no earlier source for the period.%s",
                  known->furthest.row ? " " : "");
  if (known->furthest.row) {
    document_text(document, "%s%s heaps: ", known->furthest.at_least ? "At least " : "",
                  limit_text(known->furthest.heaps).text);
    literature_cite(document, known->furthest.row, game);
  } else if (known->compared) {
    literature_cite_compared(document, known->compared);
  }
}

static void put_row(struct document *document, const struct report_contents *contents,
                    struct game_row row) {
  static const enum figure FIGURES[] = {FIGURE_PERIOD, FIGURE_PREPERIOD, FIGURE_MAX_VALUE,
                                        FIGURE_RARE_COUNT, FIGURE_LAST_RARE};
  const struct summary *summary = row.summary;
  bool has_section = false;
  for (size_t i = 0; i < contents->games; i++)
    has_section |= strcmp(contents->game[i].summary.game.name, summary->game.name) == 0;
  document_start(document, BLOCK_CELL);
  if (has_section)
    document_link_to_heading(document, summary->game.name);
  else
    document_text(document, "%s", summary->game.name);
  document_cell(document, "%s", limit_text(summary->heaps).text);
  for (size_t i = 0; i < sizeof FIGURES / sizeof *FIGURES; i++)
    if (row.failed || !summary->figure[FIGURES[i]].known)
      document_cell(document, "–");
    else
      document_cell(document, "%s%s", figure_text(summary->figure, FIGURES[i]).text,
                    FIGURES[i] == FIGURE_PERIOD && !row.period_proved ? " (not proved)" : "");
  document_cell(document, "%s%s", row.failed ? "FAILED" : row.level, row.caveat);
  document_start(document, BLOCK_CELL);
  put_names(document, &contents->catalogue, &summary->game);
  put_published(document, &row);
}

void overview_write_games(struct document *document, const struct report_contents *contents) {
  document_heading(document, 2, "Overview");
  document_table(document, "prose sortable", HEADS);
  for (size_t i = 0; i < contents->games; i++) {
    const struct game_data *data = &contents->game[i];
    struct claims claims = data->claims;
    const char *caveat = claims.imported ? ", imported" : claims.inherited ? ", inherited" : "";
    put_row(document, contents,
            (struct game_row){&data->summary, &data->known, LEVEL_NAMES[claims.level], caveat,
                              claims.period_proved, data->record.failed});
  }
  document_paragraph(document,
                     "A dash for the period means only that none was proved within those heaps.  "
                     "The level says how thoroughly a table was checked: \"full\" recomputes every "
                     "heap, and the other levels can miss a wrong value.");
}

void overview_write_atlas(struct document *document, const struct report_contents *contents,
                          const struct literature *known) {
  document_heading(document, 2, "Atlas");
  document_paragraph(document,
                     "Many codes give the same values, begun at different heaps, as far as they "
                     "were compared.  The atlas has one standard game for each such family.  If a "
                     "game is a link, it has a section of its own, whose table may be longer.");
  document_table(document, "prose sortable atlas", HEADS);
  for (size_t i = 0; i < contents->atlas.count; i++) {
    const struct atlas_line *line = &contents->atlas.line[i];
    put_row(document, contents,
            (struct game_row){&line->summary, &known[i], LEVEL_NAMES[line->level], "",
                              line->level == LEVEL_FULL, false});
  }
}
