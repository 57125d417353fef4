#include "catalogue/computed.h"

#include "base/json.h"
#include "catalogue/cousin_row.h"
#include "catalogue/figure_csv.h"
#include "catalogue/shipped.h"

bool computed_load(struct pool *pool, struct computed_index *index, struct failure *failure) {
  char path[PATH_MAX];
  *index = (struct computed_index){0};
  json_auto_t *rows =
      shipped_find("computed.csv", path, failure) ? figure_csv_load(path, NULL, failure) : NULL;
  size_t count = json_array_size(rows);
  struct computed *all = rows ? pool_take(pool, (count + 1) * sizeof *all, failure) : NULL;
  if (!all) return false;
  for (size_t i = 0; i < count; i++) {
    const json_t *row = json_array_get(rows, i);
    all[i].certificate = pool_print(pool, failure, "%s", get_text(row, "certificate"));
    if (!all[i].certificate || !game_parse(get_text(row, "game"), &all[i].game, failure))
      return false;
    all[i].cousin_key = cousin_key_of(&all[i].game);
    all[i].heaps = get_count(row, "heaps");
    figures_from_json(row, all[i].figure);
    copy_text(row, "level", all[i].level, sizeof all[i].level);
  }
  *index = (struct computed_index){all, count};
  return true;
}

bool computed_is_proved(const struct computed *result) {
  return result->figure[FIGURE_PERIOD].known && strcmp(result->level, "full") == 0;
}

/* A proved period ranks first, then one that was only found, then the most heaps.  A certificate
 * breaks a tie. */
static uint64_t rank_of(const struct computed *result) {
  uint64_t reach = result->figure[FIGURE_PERIOD].known
                       ? (UINT64_C(1) << 62) + computed_is_proved(result)
                       : result->heaps;
  return 2 * reach + (*result->certificate != '\0');
}

const struct computed *computed_best(struct computed_index index, const struct game *game) {
  const struct cousin_key cousin_key = cousin_key_of(game);
  const struct computed *best = NULL;
  for (size_t i = 0; i < index.count; i++) {
    const struct computed *result = &index.result[i];
    if (!cousin_key_order(&result->cousin_key, &cousin_key) &&
        (!best || rank_of(result) > rank_of(best)))
      best = result;
  }
  return best;
}

struct counted_table furthest_counted(const struct computed *result, struct published_rows rows) {
  struct counted_table best = {0};
  if (result) best = (struct counted_table){result->heaps, result->figure};
  for (size_t i = 0; i < rows.count; i++) {
    const struct row *row = &rows.row[i];
    if (row_limit(row) > best.heaps && row->figure[FIGURE_RARE_COUNT].known &&
        row->figure[FIGURE_LAST_RARE].known)
      best = (struct counted_table){row_limit(row), row->figure};
  }
  return best;
}

struct periodicity computed_period(const struct computed *result, const struct game *game) {
  if (!result || !result->figure[FIGURE_PERIOD].known) return (struct periodicity){0};
  struct periodicity period = figures_period(result->figure);
  int shift = cousin_key_of(game).steps - result->cousin_key.steps;
  struct maybe least = cousin_preperiod(game, period, shift);
  period.preperiod = least.known ? least.value : (uint64_t)shift;
  return period;
}

bool computed_certificate(const struct computed *result, char path[PATH_MAX]) {
  struct failure ignored;
  return result && *result->certificate && shipped_find(result->certificate, path, &ignored);
}

json_t *computed_json(const struct computed *result, const struct game *game) {
  if (!result) return json_null();
  char path[PATH_MAX];
  struct periodicity period = computed_period(result, game);
  // clang-format off
  return json_pack("{ss so so so ss so?}",
      "game", result->game.name,
      "heaps", count_json(result->heaps),
      "period", count_or_null(period.period, period.period),
      "preperiod", count_or_null(period.period, period.preperiod),
      "level", result->level,
      "certificate", text_or_null(computed_certificate(result, path) ? path : result->certificate));
  // clang-format on
}

struct computed_sentence computed_sentence(const struct computed *result, const struct game *game) {
  struct computed_sentence out;
  char cousin[GAME_NAME_SIZE + 24] = "";
  if (strcmp(result->game.name, game->name) != 0)
    (void)snprintf(cousin, sizeof cousin, " (as its cousin %s)", result->game.name);
  struct periodicity period = computed_period(result, game);
  if (period.period)
    (void)snprintf(out.text, sizeof out.text, "octab has %s the period %s from heap %s on%s",
                   computed_is_proved(result) ? "proved" : "found, but not proved,",
                   count_text(period.period).text, count_text(period.preperiod).text, cousin);
  else
    (void)snprintf(out.text, sizeof out.text,
                   "octab has computed %s heaps%s, checked at level %s, and found no period",
                   count_text(result->heaps).text, cousin, result->level);
  return out;
}
