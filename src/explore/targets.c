/* A trial of each of some 450 games would take half an hour, so the reach comes from a model.  A
 * heap costs a step for each rare heap below it, and a new rare heap one for each of its splits.
 * One trial gives the time of a step on this machine. */
#include "explore/targets.h"

#include <math.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/json.h"
#include "base/machine.h"
#include "catalogue/catalogue.h"
#include "catalogue/computed.h"
#include "kernel/sequence.h"
#include "store/facts.h"

/* The trial times the second half of this table.  Its rare heaps end well before, at heap 23,784.
 */
#define TRIAL_GAME "0.161"
enum { TRIAL_HEAPS = 1 << 22, TRIAL_RARE_HEAPS = 489 };

/* What a heap costs however few are rare, in steps. */
static const double LEAST_STEPS = 16;

/* Flammenkamp has tables of all codes of up to this many digits. */
enum { FLAMMENKAMP_DIGITS = 3 };

struct target {
  struct cousin_key cousin_key;
  json_t *json;
};

struct ranking {
  struct pool pool;
  struct catalogue catalogue;
  struct computed_index index;
  struct budget budget;
  double step_seconds;
  unsigned digits;
  struct target *target;
  size_t count;
};

static bool time_a_step(double *seconds, struct failure *failure) {
  struct game game;
  struct sequence sequence = {&game, 1, .most_heaps = TRIAL_HEAPS};
  bool done = game_parse(TRIAL_GAME, &game, failure) &&
              sequence_extend(&sequence, TRIAL_HEAPS / 2, failure);
  double start = machine_cpu_seconds();
  done = done && kernel_extend(sequence.kernel, TRIAL_HEAPS, (struct stop){0}, failure);
  *seconds =
      (machine_cpu_seconds() - start) / (TRIAL_HEAPS / 2.0) / (LEAST_STEPS + TRIAL_RARE_HEAPS);
  kernel_free(sequence.kernel);
  return done;
}

/* The number of rare heaps among the first n is taken to be rare * (min(n, end) / heaps)^power. */
struct growth {
  double heaps, rare, power, end;
  double weight; /* see step_weight() */
};

/* What a step costs beside one of the trial's.  This is a rough fit to the speeds on one thread of
 * a Zen 5, each multiplied by the steps of a heap:
 *
 *   game           0.161    0.6  0.744  0.146   0.007   0.114
 *   rare heaps       489  1,584    876  5,817  22,476  over 44,000
 *   largest value    140    291    636  1,298   1,689   1,154
 *   weight             1    1.3    2.6    2.5     1.6  under 1
 *
 * Larger values need larger sets of options.  With very many rare heaps, the kernel passes over
 * most of them by a cheap filter. */
static double step_weight(double rare, double max_value) {
  return rare > 20000 ? 1 : fmax(1, fmin(max_value / 200, 3));
}

/* From the furthest figures that count rare heaps.  Those that still come are taken to thin out as
 * the square root, unless over a tenth of all heaps are rare, which is the regime `dense`.  They
 * count as ended if the second half of the table has none.  With no figures, half are rare. */
static struct growth growth_of(struct counted_table known) {
  const struct maybe *figure = known.figure;
  double heaps = (double)known.heaps;
  if (!figure) return (struct growth){1, 0.5, 1, INFINITY, 1};
  double rare = (double)figure[FIGURE_RARE_COUNT].value;
  double last = (double)figure[FIGURE_LAST_RARE].value + 1;
  bool ended = 2 * last < heaps;
  return (struct growth){last, rare, rare > heaps / 10 ? 1 : 0.5, ended ? last : INFINITY,
                         step_weight(rare, (double)figure[FIGURE_MAX_VALUE].value)};
}

/* Near `threads` at first, and then near a ceiling that rises with the rare heaps, as less of the
 * work is serial.  It is a rough fit to the predictions for many cores in docs/performance.md. */
static double speedup(double rare, unsigned threads) {
  double ceiling = fmin(2 + rare / 150, 40);
  return threads / hypot(1, (threads - 1) / ceiling);
}

static uint64_t reach_of(const struct ranking *ranking, struct growth growth, uint64_t start) {
  double speed =
      speedup(growth.rare, ranking->budget.threads) / ranking->step_seconds / growth.weight;
  double steps_left = ranking->budget.seconds * speed, heaps = (double)start;
  while (steps_left > 0 && heaps < (double)STORE_MAX_HEAPS) {
    double piece = fmax(1, heaps / 16), middle = heaps + piece / 2;
    double rare = growth.rare * pow(fmin(middle, growth.end) / growth.heaps, growth.power);
    double cost = LEAST_STEPS + rare * (middle < growth.end ? 1 + growth.power : 1);
    heaps += fmin(piece, steps_left / cost);
    steps_left -= piece * cost;
  }
  /* The model is rough, so the reach is rounded down to two significant digits. */
  double unit = pow(10, fmax(0, floor(log10(fmax(1, heaps))) - 1));
  return (uint64_t)fmin(fmax(floor(heaps / unit) * unit, (double)start + 1),
                        (double)STORE_MAX_HEAPS);
}

/* The command has the path in single quotes, if a shell would need them. */
static json_t *command_json(const char *game, const char *from, uint64_t heaps, unsigned threads) {
  char quoted[4 * PATH_MAX + 3], *at = quoted;
  bool plain = !from || !from[strspn(from,
                                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                     "0123456789/._-+")];
  for (const char *letter = from ? from : game; *letter; letter++)
    at += *letter == '\'' ? sprintf(at, "'\\''") : sprintf(at, "%c", *letter);
  return json_sprintf("octab run --%s %s%s%s --heaps %llu --keep window --threads %u",
                      from ? "from" : "game", plain ? "" : "'", quoted, plain ? "" : "'",
                      (unsigned long long)heaps, threads);
}

/* `computed` is octab's own result, or NULL. */
static json_t *target_json(const struct ranking *ranking, const struct game *game,
                           const struct computed *computed, struct published_rows rows) {
  char path[PATH_MAX];
  const char *from = computed && computed_certificate(computed, path) ? path : NULL;
  const char *name = from ? computed->game.name : game->name;
  struct furthest theirs = catalogue_furthest(&ranking->catalogue, game);
  bool limit_known = theirs.row ? !theirs.at_least : game->largest_take > FLAMMENKAMP_DIGITS;
  uint64_t ours = computed ? computed->heaps : 0, known = most(ours, theirs.heaps);
  uint64_t reach = reach_of(ranking, growth_of(furthest_counted(computed, rows)), from ? ours : 0);
  // clang-format off
  return json_pack("{ss so ss so so? sb so ss? so?}",
      "game", name,
      "known", count_json(known),
      "known_by", theirs.row && theirs.heaps >= ours ? row_author(theirs.row) : "octab",
      "reach", count_json(reach),
      "from", text_or_null(from),
      "limit_known", limit_known,
      "record", limit_known ? json_boolean(reach > known) : json_null(),
      "note", limit_known ? NULL : "Flammenkamp's limit is unknown: he may have gone much further",
      "command", command_json(name, from, reach, ranking->budget.threads));
  // clang-format on
}

static bool add_if_open(struct ranking *ranking, const struct game *game, struct failure *failure) {
  if (ranking->digits &&
      (game->largest_take > ranking->digits || game->unequal || game->endless_ones))
    return true;
  struct cousin_key cousin_key = cousin_key_of(game);
  for (size_t i = 0; i < ranking->count; i++)
    if (!cousin_key_order(&ranking->target[i].cousin_key, &cousin_key)) return true;
  const struct computed *computed = computed_best(ranking->index, game);
  struct published_rows rows;
  if (!catalogue_rows(&ranking->catalogue, game, true, &rows, failure)) return false;
  if (rows_solution(rows) || computed_period(computed, game).period) return true;
  struct target *all =
      pool_grow(&ranking->pool, ranking->target, ranking->count, sizeof *all, failure);
  if (!all) return false;
  all[ranking->count++] = (struct target){cousin_key, target_json(ranking, game, computed, rows)};
  ranking->target = all;
  return true;
}

/* Each sequence comes once, under the name by which its limit or its figures are published. */
static bool add_all(struct ranking *ranking, struct failure *failure) {
  const struct catalogue *catalogue = &ranking->catalogue;
  for (int limits = 1; limits >= 0; limits--)
    for (const struct entry *entry = catalogue->entry;
         entry < catalogue->entry + catalogue->entries; entry++)
      if ((limits ? entry->furthest != 0 : entry_has_figures(entry)) &&
          !add_if_open(ranking, &entry->game, failure))
        return false;
  for (size_t i = 0; i < ranking->index.count; i++)
    if (!add_if_open(ranking, &ranking->index.result[i].game, failure)) return false;
  return true;
}

static double gain_of(const json_t *target) {
  return (double)get_count(target, "reach") / (double)get_count(target, "known");
}

/* A gain over a limit that is not known says little, so the games with that note come last. */
static int best_first(const void *left, const void *right) {
  const json_t *a = ((const struct target *)left)->json, *b = ((const struct target *)right)->json;
  int order = strcmp(get_text(a, "note"), get_text(b, "note"));
  if (order) return order;
  if (gain_of(a) != gain_of(b)) return gain_of(a) < gain_of(b) ? 1 : -1;
  return strcmp(get_text(a, "game"), get_text(b, "game"));
}

json_t *targets_rank(struct budget budget, unsigned digits, struct failure *failure) {
  struct ranking ranking = {.budget = budget, .digits = digits};
  bool done = catalogue_load(NULL, &ranking.pool, &ranking.catalogue, failure) &&
              computed_load(&ranking.pool, &ranking.index, failure) &&
              time_a_step(&ranking.step_seconds, failure) && add_all(&ranking, failure);
  json_t *list = done ? json_array() : NULL;
  if (ranking.count) qsort(ranking.target, ranking.count, sizeof *ranking.target, best_first);
  for (size_t i = 0; i < ranking.count; i++) json_array_append_new(list, ranking.target[i].json);
  pool_free(&ranking.pool);
  return list;
}
