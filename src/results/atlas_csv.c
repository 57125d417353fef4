#include "results/atlas_csv.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/durable.h"
#include "base/folder_lock.h"
#include "base/json.h"
#include "base/progress.h"
#include "results/aside.h"
#include "results/summary_json.h"
#include "text/grid.h"
#include "text/text.h"

enum { GAME, HEAPS, FIGURES, DIGEST = FIGURES + FIGURE_COUNT, LEVEL, PROOF, TARGET, COLUMNS };
enum { MOST_MEBIBYTES = 16 };

/* The period comes first. */
static enum figure figure_in(unsigned column) {
  return (column - FIGURES + FIGURE_PERIOD) % FIGURE_COUNT;
}

static const char *head_of(unsigned column) {
  static const char *const HEADS[COLUMNS] = {
      [GAME] = "game",   [HEAPS] = "heaps", [DIGEST] = "digest",
      [LEVEL] = "level", [PROOF] = "proof", [TARGET] = "target"};
  return HEADS[column] ? HEADS[column] : FIGURE_KEYS[figure_in(column)];
}

static bool has_period(const struct atlas_line *line) {
  return line->summary.figure[FIGURE_PERIOD].known;
}

static const char *proof_of(const struct summary *summary) {
  if (!summary->figure[FIGURE_PERIOD].known) return "";
  return summary->proved_in_window ? "window" : "guy-smith";
}

static json_t *line_json(const struct atlas_line *line) {
  const struct summary *summary = &line->summary;
  bool arrived = has_period(line) || summary->heaps > line->target;
  json_t *json = summary_json(summary);
  json_object_update_new(
      json, json_pack("{ss ss so}", "level", LEVEL_NAMES[line->level], "proof", proof_of(summary),
                      "target", count_json(arrived ? summary->heaps : line->target)));
  return json;
}

static void print_lines(struct atlas_lines lines, FILE *out) {
  const char *heads[COLUMNS];
  json_auto_t *rows = json_array();
  for (unsigned column = 0; column < COLUMNS; column++) heads[column] = head_of(column);
  for (size_t i = 0; i < lines.count; i++)
    if (lines.line[i].summary.heaps) json_array_append_new(rows, line_json(&lines.line[i]));
  grid_print(out, GRID_CSV, heads, COLUMNS, rows);
}

static bool read_figure(enum figure figure, const char *cell, struct maybe *figures,
                        struct failure *failure) {
  bool absent = figure == FIGURE_PREPERIOD ? !figures[FIGURE_PERIOD].known
                                           : !*cell && figure != FIGURE_RARE_COUNT;
  if (absent) return !*cell || fail(failure, STATUS_USAGE, "there is no period");
  return figure_parse(figure, cell, &figures[figure], failure) &&
         (figure != FIGURE_PERIOD || figures[figure].value ||
          fail(failure, STATUS_USAGE, "it cannot be '%.60s'", cell));
}

static bool read_cell(unsigned column, const char *cell, struct atlas_line *line,
                      struct failure *failure) {
  struct summary *summary = &line->summary;
  bool sound = false;
  switch (column) {
  case GAME:
    return game_parse(cell, &summary->game, failure);
  case HEAPS:
    return count_parse(cell, &summary->heaps, failure);
  case TARGET:
    return count_parse(cell, &line->target, failure);
  case DIGEST:
    sound = snprintf(summary->digest, HASH_TEXT_SIZE, "%s", cell) == HASH_TEXT_SIZE - 1 &&
            !cell[strspn(cell, "0123456789abcdef")];
    break;
  case LEVEL:
    while (line->level < LEVEL_FULL && strcmp(cell, LEVEL_NAMES[line->level]) != 0) line->level++;
    sound = strcmp(cell, LEVEL_NAMES[line->level]) == 0;
    break;
  case PROOF:
    summary->proved_in_window = strcmp(cell, "window") == 0;
    sound = strcmp(cell, proof_of(summary)) == 0;
    break;
  default:
    return read_figure(figure_in(column), cell, summary->figure, failure);
  }
  return sound || fail(failure, STATUS_USAGE, "it cannot be '%.60s'", cell);
}

/* `line` is NULL for the head.  A spreadsheet rounds a large count to 3.28226E+11, which would
 * still parse, so no cell may have a plus sign. */
static bool read_line(char *text, struct atlas_line *line, struct failure *failure) {
  for (unsigned column = 0; column < COLUMNS; column++) {
    const char *cell = strsep(&text, ",");
    struct failure cause;
    if (!cell || (!line && strcmp(cell, head_of(column)) != 0))
      return fail(failure, STATUS_USAGE, "column %u, %s, is missing", column + 1, head_of(column));
    if (strchr(cell, '+'))
      return fail(failure, STATUS_USAGE, "%s: '%.60s' has been rounded", head_of(column), cell);
    if (line && !read_cell(column, cell, line, &cause))
      return fail(failure, STATUS_USAGE, "%s: %s", head_of(column), cause.message);
  }
  return !text || fail(failure, STATUS_USAGE, "there are over %d columns", COLUMNS);
}

bool atlas_csv_load(const char *path, struct pool *pool, struct atlas_lines *lines,
                    struct failure *failure) {
  struct text text;
  if (!text_load(path, MOST_MEBIBYTES, pool, &text, failure)) return false;
  *lines = (struct atlas_lines){
      pool_take(pool, text_line(text, text.size) * sizeof *lines->line, failure), 0};
  if (!lines->line) return false;
  for (size_t number = 1; text.bytes; number++) {
    char *words = strsep(&text.bytes, "\n");
    struct failure cause;
    if (number > 1 && !*words) continue;
    if (!read_line(words, number > 1 ? &lines->line[lines->count++] : NULL, &cause))
      return fail(failure, STATUS_USAGE, "%s:%zu is not a line of an atlas: %s", path, number,
                  cause.message);
  }
  return true;
}

/* Merging */

static int by_game(const void *first, const void *second) {
  const struct atlas_line *a = first, *b = second;
  return strcmp(a->summary.game.name, b->summary.game.name);
}

/* A longer line at a lower level replaces the old one only once the game has reached its target. */
static bool replaces(const struct atlas_line *new, const struct atlas_line *old) {
  if (!new->summary.heaps) return true;
  if (has_period(new) != has_period(old)) return has_period(new);
  if (has_period(new) || new->summary.heaps == old->summary.heaps) return new->level >= old->level;
  return new->summary.heaps > old->summary.heaps &&
         (new->level >= old->level || new->summary.heaps >= new->target);
}

/* `merged` has room for both lists, and holds the old one.  True if anything of that is lost. */
static bool merge(struct atlas_lines *merged, struct atlas_lines lines) {
  size_t old_count = merged->count;
  bool lost = false;
  qsort(merged->line, old_count, sizeof *merged->line, by_game);
  for (const struct atlas_line *new = lines.line; new < lines.line + lines.count; new ++) {
    struct atlas_line *old = bsearch(new, merged->line, old_count, sizeof *new, by_game);
    if (old && !replaces(new, old)) continue;
    lost |= old && result_is_lost(&old->summary, old->level, &new->summary, new->level);
    *(old ? old : &merged->line[merged->count++]) = *new;
  }
  qsort(merged->line, merged->count, sizeof *merged->line, by_game);
  return lost;
}

static bool update(const char *results, struct atlas_lines lines, struct pool *pool,
                   struct failure *failure) {
  char path[PATH_MAX], aside[PATH_MAX];
  struct atlas_lines old = {0};
  if (!path_join(path, results, ATLAS_CSV, failure)) return false;
  bool unreadable = access(path, F_OK) == 0 && !atlas_csv_load(path, pool, &old, failure);
  if (unreadable && failure->status != STATUS_USAGE) return false;
  struct atlas_lines merged = {
      pool_take(pool, (old.count + lines.count + 1) * sizeof *old.line, failure), 0};
  struct durable file;
  if (!merged.line || !durable_begin(&file, path, failure)) return false;
  for (; !unreadable && merged.count < old.count; merged.count++)
    merged.line[merged.count] = old.line[merged.count];
  bool lost = merge(&merged, lines) || unreadable;
  print_lines(merged, file.stream);
  if (lost &&
      !aside_move(results, "atlas", results, (const char *[]){ATLAS_CSV}, 1, aside, failure)) {
    durable_abandon(&file);
    return false;
  }
  if (lost)
    log_line("atlas: the earlier " ATLAS_CSV " is set aside in %s, as %s", aside,
             unreadable ? "this octab cannot read it" : "the new one lacks some of it");
  return durable_commit(&file, failure);
}

bool atlas_csv_update(const char *results, struct atlas_lines lines, struct failure *failure) {
  struct folder_lock lock;
  struct pool pool = {0};
  if (!folder_lock_take(&lock, results, (struct stop){0}, failure)) return false;
  bool done = update(results, lines, &pool, failure);
  folder_lock_give_back(&lock);
  pool_free(&pool);
  return done;
}
