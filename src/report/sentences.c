#include "report/sentences.h"

const char *sentences_checking(const struct game_data *data) {
  static const char *const WORDS[] = {
      [LEVEL_NONE] = "not verified",
      [LEVEL_INVARIANTS] = "checked at level invariants, which recomputes no heap",
      [LEVEL_RARE] = "checked at level rare, which can miss a wrong value",
      [LEVEL_SAMPLE] = "checked at level sample, which can miss a wrong value",
      [LEVEL_FULL] = "verified at level full"};
  if (data->record.failed) return "FAILED a check";
  if (data->claims.imported) return "imported, and not verified";
  return WORDS[data->claims.level];
}

static void put_checking(struct document *document, const struct game_data *data) {
  document_text(document, " This was %s.", sentences_checking(data));
  if (data->claims.inherited)
    document_text(document,
                  " The first %s heaps were inherited, and rest on the word of another table.",
                  limit_text(data->claims.inherited).text);
}

/* Follows the game's name. */
static void put_period(struct document *document, const struct game_data *data) {
  const struct maybe *figure = data->summary.figure;
  document_text(document, " %s period %s from heap %s on.",
                data->claims.period_proved ? "has" : "seems to have",
                figure_text(figure, FIGURE_PERIOD).text,
                figure_text(figure, FIGURE_PREPERIOD).text);
}

static void put_invariants(struct document *document, const struct game_data *data) {
  const struct maybe *figure = data->summary.figure;
  uint64_t rare = figure[FIGURE_RARE_COUNT].value;
  document_text(document, " The largest value is %s.", figure_text(figure, FIGURE_MAX_VALUE).text);
  if (!game_data_is_sparse(data))
    document_text(document, " Over a tenth of the heaps are rare, so there is no sparse class.");
  else if (rare > 1)
    document_text(document, " There are %s rare heaps, and the last is heap %s.",
                  count_text(rare).text, figure_text(figure, FIGURE_LAST_RARE).text);
  else if (rare)
    document_text(document, " Only heap %s is rare.", figure_text(figure, FIGURE_LAST_RARE).text);
  else
    document_text(document, " No heap is rare.");
}

static bool matches_solution(const struct game_data *data) {
  return data->summary.figure[FIGURE_PERIOD].known && data->known.solution &&
         record_matched(&data->record, data->known.solution);
}

static bool lowers_preperiod(const struct game_data *data) {
  return matches_solution(data) && data->summary.figure[FIGURE_PREPERIOD].value <
                                       data->known.solution->figure[FIGURE_PREPERIOD].value;
}

static void put_solution(struct document *document, const struct game_data *data) {
  const struct row *solution = data->known.solution;
  if (matches_solution(data))
    document_text(document, " The table %s the period published by ",
                  data->claims.period_proved ? "confirms" : "agrees with");
  else
    document_text(document, " A period of %s is published by ",
                  figure_text(solution->figure, FIGURE_PERIOD).text);
  literature_cite(document, solution, data->summary.game.name);
  if (lowers_preperiod(data))
    document_text(document, ", whose preperiod, %s, holds but is not the least",
                  figure_text(solution->figure, FIGURE_PREPERIOD).text);
  document_text(document, ".");
}

static void put_furthest(struct document *document, const struct game_data *data) {
  struct furthest furthest = data->known.furthest;
  uint64_t heaps = data->summary.heaps;
  bool record = game_data_sets_record(data);
  bool matches = furthest.heaps <= heaps && rows_next_limit(data->rows, heaps - 1) == heaps;
  if (furthest.at_least)
    document_text(document, " Figures for the first %s heaps are given by ",
                  limit_text(furthest.heaps).text);
  else
    document_text(document, " The table %s the furthest limit that we know of, %s heaps, given by ",
                  record    ? "goes past"
                  : matches ? "matches the published figures at"
                            : "does not go past",
                  limit_text(furthest.heaps).text);
  literature_cite(document, furthest.row, data->summary.game.name);
  document_text(document,
                furthest.at_least ? ", but we do not know how far others have gone." : ".");
  if (!record || !game_data_rare_are_new(data) || !game_data_is_sparse(data)) return;
  uint64_t count = data->summary.extension.rare_count;
  if (count)
    document_text(document, " Past that limit it has %s new rare heap%s.", count_text(count).text,
                  count > 1 ? "s" : "");
  else
    document_text(document, " It %s no rare heap past that limit.",
                  data->claims.level == LEVEL_FULL ? "has" : "shows");
}

/* Sets the result beside what others have published. */
static void put_literature(struct document *document, const struct game_data *data) {
  const struct literature *known = &data->known;
  bool periodic = data->summary.figure[FIGURE_PERIOD].known;
  if (known->solution) {
    put_solution(document, data);
    return;
  }
  if (periodic && literature_lacks_period(known))
    document_text(document, " We know of no earlier source for the period.");
  if (known->furthest.row) {
    put_furthest(document, data);
  } else if (known->compared) {
    document_text(document, " ");
    literature_cite_compared(document, known->compared);
  } else if (!periodic) {
    document_text(document, " We know of no table by others.");
  }
  if (data->shipped)
    document_text(document, " Elsewhere %s.",
                  computed_sentence(data->shipped, &data->summary.game).text);
}

void sentences_write_result(struct document *document, const struct game_data *data) {
  struct spelled heaps = limit_text(data->summary.heaps);
  document_paragraph(document, "%s", data->summary.game.name);
  if (data->record.failed) {
    document_text(document, " has a table of %s heaps that FAILED a check, so nothing is claimed.",
                  heaps.text);
  } else {
    if (!data->summary.figure[FIGURE_PERIOD].known) {
      document_text(document, " was computed to %s heaps, and no period was proved.", heaps.text);
      put_invariants(document, data);
    } else {
      put_period(document, data);
      if (data->claims.period_proved)
        document_text(document, " The proof uses %s heaps and %s.", heaps.text,
                      claims_criterion(data->claims));
      else
        document_text(
            document,
            " The period was found in %s heaps, and only a check at level full can prove it.",
            heaps.text);
    }
    put_checking(document, data);
    if (data->known.searched) put_literature(document, data);
  }
}

bool sentences_write_news(struct document *document, const struct game_data *data) {
  const struct literature *known = &data->known;
  bool periodic = data->summary.figure[FIGURE_PERIOD].known;
  bool first_table = literature_lacks_period(known) && !known->furthest.row;
  bool is_new = periodic ? literature_lacks_period(known) || lowers_preperiod(data)
                         : first_table || game_data_sets_record(data);
  if (!is_new || data->shipped || data->record.failed || !known->searched) return false;
  document_start(document, BLOCK_ITEM);
  document_link_to_heading(document, data->summary.game.name);
  if (periodic)
    put_period(document, data);
  else
    document_text(document, " was computed to %s heaps.", limit_text(data->summary.heaps).text);
  if (!data->claims.period_proved) put_checking(document, data);
  put_literature(document, data);
  return true;
}

void sentences_write_atlas(struct document *document, struct atlas_lines atlas,
                           const struct literature *known) {
  size_t proved = 0, unproved = 0, unpublished = 0;
  bool unfinished = false;
  for (size_t i = 0; i < atlas.count; i++) {
    const struct atlas_line *line = &atlas.line[i];
    unfinished |= line->summary.heaps < line->target;
    if (!line->summary.figure[FIGURE_PERIOD].known) continue;
    bool full = line->level == LEVEL_FULL;
    proved += full;
    unproved += !full;
    unpublished += full && literature_lacks_period(&known[i]);
  }
  document_item(document, "The ");
  document_link_to_heading(document, "atlas");
  document_text(document, " has %s standard games, and a period is proved for %s of them.",
                count_text(atlas.count).text, count_text(proved).text);
  if (unpublished)
    document_text(document, " For %s of those periods we know of no earlier source.",
                  count_text(unpublished).text);
  if (unproved)
    document_text(document, " For %s more, a period was found but is not proved.",
                  count_text(unproved).text);
  if (unfinished) document_text(document, " The atlas's run has not ended.");
}
