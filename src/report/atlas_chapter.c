#include "report/atlas_chapter.h"

#include <stdlib.h>
#include <string.h>

#include "report/source.h"
#include "report/subject.h"

enum { MOST_LISTED = 20 };

static uint64_t figure_of(const struct atlas_line *line, enum figure figure) {
  return line->summary.figure[figure].value;
}

static int order(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

/* The periods, longest first; then the other games, from the fewest rare heaps up. */
static int by_rank(const void *first, const void *second) {
  const struct atlas_line *a = first, *b = second;
  int found = order(figure_of(b, FIGURE_PERIOD), figure_of(a, FIGURE_PERIOD));
  if (!found) found = order(figure_of(a, FIGURE_RARE_COUNT), figure_of(b, FIGURE_RARE_COUNT));
  return found ? found : strcmp(a->summary.game.name, b->summary.game.name);
}

/* The games with a period are of one extent, whatever size proved it. */
static uint64_t extent_of(const struct atlas_line *line) {
  return figure_of(line, FIGURE_PERIOD) ? NO_LIMIT : line->summary.heaps;
}

static int by_extent(const void *first, const void *second) {
  const struct atlas_line *a = first, *b = second;
  int found = order(extent_of(b), extent_of(a));
  return found ? found : order(b->level, a->level);
}

static size_t count_periods(struct atlas_lines atlas, enum level least) {
  size_t count = 0;
  for (size_t i = 0; i < atlas.count; i++)
    count += figure_of(&atlas.line[i], FIGURE_PERIOD) && atlas.line[i].level >= least;
  return count;
}

void atlas_finding_write(struct document *document, struct atlas_lines atlas) {
  size_t unfinished = 0;
  for (size_t i = 0; i < atlas.count; i++)
    unfinished += atlas.line[i].summary.heaps < atlas.line[i].target;
  document_open(document, BLOCK_PARAGRAPH);
  document_link_to_heading(document, "Atlas");
  document_text(document, ": of %s standard games, %s have a period, %s verified at level full",
                count_text(atlas.count).text, count_text(count_periods(atlas, LEVEL_NONE)).text,
                count_text(count_periods(atlas, LEVEL_FULL)).text);
  if (unfinished) document_text(document, "; its run has not ended");
  document_text(document, ".");
  document_close(document, BLOCK_PARAGRAPH);
}

static void put_extents(struct document *document, struct atlas_lines atlas) {
  qsort(atlas.line, atlas.count, sizeof *atlas.line, by_extent);
  document_table(document, (const char *[]){"Taken to", "Verified", ">Games", NULL});
  for (size_t from = 0, to = 0; from < atlas.count; from = to) {
    const struct atlas_line *line = &atlas.line[from];
    while (to < atlas.count && !by_extent(line, &atlas.line[to])) to++;
    if (extent_of(line) == NO_LIMIT)
      document_cell(document, "a period");
    else
      document_cell(document, "%s heaps", limit_text(extent_of(line)).text);
    document_cell(document, "%s", level_text(line->level));
    document_cell(document, "%s", count_text(to - from).text);
  }
  document_table_end(document);
}

static bool put_published(struct document *document, const struct game *game,
                          const struct catalogue *catalogue, struct failure *failure) {
  struct row_set rows;
  const struct relative *compared;
  if (!catalogue_rows(catalogue, game, true, &rows, failure) ||
      !kin_find_compared(catalogue, game, &compared, failure))
    return false;
  const struct row *solution = rows_solution(rows);
  struct frontier frontier = catalogue_frontier(catalogue, game);
  document_open(document, BLOCK_CELL);
  if (solution)
    document_text(document, "period %s: ", figure_text(solution->figure, FIGURE_PERIOD).text);
  else if (frontier.row)
    document_text(document, "%s%s heaps: ", frontier.at_least ? "at least " : "",
                  limit_text(frontier.heaps).text);
  else if (compared)
    source_write_compared(document, compared);
  else
    document_text(document, catalogue->entries ? "we know of no earlier source" : "–");
  if (solution || frontier.row)
    source_write(document, solution ? solution : frontier.row, game->name);
  document_close(document, BLOCK_CELL);
  return true;
}

/* What sets one list of games apart from the other. */
struct listing {
  const char *heading, *heads[3];
  enum figure figures[3];
};

static const struct listing PERIODS = {"The longest periods",
                                       {">Period", ">Preperiod", ">Largest value"},
                                       {FIGURE_PERIOD, FIGURE_PREPERIOD, FIGURE_MAX_VALUE}},
                            OTHERS = {"No period proved, and the fewest rare heaps",
                                      {">Rare heaps", ">Last rare", ">Largest value"},
                                      {FIGURE_RARE_COUNT, FIGURE_LAST_RARE, FIGURE_MAX_VALUE}};

static bool put_list(struct document *document, const struct listing *listing,
                     struct atlas_lines games, const struct catalogue *catalogue,
                     struct failure *failure) {
  if (!games.count) return true;
  document_heading(document, 3, listing->heading);
  document_table(document,
                 (const char *[]){"Game", listing->heads[0], listing->heads[1], listing->heads[2],
                                  ">Heaps", "Published", "Verified", NULL});
  for (size_t i = 0; i < games.count && i < MOST_LISTED; i++) {
    const struct summary *summary = &games.line[i].summary;
    document_cell(document, "%s", summary->game.name);
    for (size_t j = 0; j < sizeof listing->figures / sizeof *listing->figures; j++)
      document_cell(document, "%s", figure_text(summary->figure, listing->figures[j]).text);
    document_cell(document, "%s", limit_text(summary->heaps).text);
    if (!put_published(document, &summary->game, catalogue, failure)) return false;
    document_cell(document, "%s", level_text(games.line[i].level));
  }
  document_table_end(document);
  return true;
}

bool atlas_chapter_write(struct document *document, struct atlas_lines atlas,
                         const struct catalogue *catalogue, struct failure *failure) {
  document_heading(document, 2, "Atlas");
  document_paragraph(document, "From " ATLAS_CSV ", which has the figures of every game.");
  put_extents(document, atlas);
  qsort(atlas.line, atlas.count, sizeof *atlas.line, by_rank);
  size_t periods = count_periods(atlas, LEVEL_NONE);
  struct atlas_lines solved = {atlas.line, periods},
                     others = {atlas.line + periods, atlas.count - periods};
  return put_list(document, &PERIODS, solved, catalogue, failure) &&
         put_list(document, &OTHERS, others, catalogue, failure);
}
