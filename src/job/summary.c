#include "job/summary.h"

#include <stdlib.h>

#include "base/quantity.h"
#include "job/catalogue.h"
#include "job/json.h"
#include "job/record.h"

/* The classes among which to choose. */
struct candidates {
  const json_t *row;   /* those that fit it; NULL for any */
  unsigned fixed_bits; /* if not 0, those of the kind of `fixed` that share these bits of it */
  struct rare_class fixed;
};

uint64_t proof_size(const struct game *game, struct periodicity period) {
  return 2 * (period.preperiod ? period.preperiod : 1) + 2 * period.period + game->largest_take;
}

static const char *class_name(struct rare_class class) {
  return class.by_position ? "position" : "value";
}

struct rare_class summary_class(const json_t *summary) {
  return (struct rare_class){(unsigned)strtoul(get_text(summary, "mask"), NULL, 16),
                             text_is(summary, "class", "position")};
}

static unsigned value_bits(const struct tally *tally) { return (1U << tally_width(tally)) - 1; }

static bool differs(const json_t *row, const char *key, uint64_t ours) {
  return json_object_get(row, key) && get_count(row, key) != ours;
}

/* Stops at the first later rare heap, which most of the 2^w masks soon show. */
static bool is_last_rare(const struct game *game, const struct tally *tally,
                         struct rare_class class, uint64_t heap) {
  bool rare = false;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      const struct tally_entry *entry = &tally->entry[value][parity];
      if (!entry->count || entry->last < heap || !class_is_rare(game, class, value, parity))
        continue;
      if (entry->last > heap) return false;
      rare = true;
    }
  return rare;
}

static bool is_candidate(const struct candidates *among, const struct game *game,
                         const struct tally *tally, struct rare_class class, uint64_t rare_count) {
  if (among->fixed_bits)
    return class.by_position == among->fixed.by_position &&
           (class.mask & among->fixed_bits) == among->fixed.mask;
  const json_t *row = among->row;
  if (json_object_get(row, "class") && !text_is(row, "class", class_name(class))) return false;
  if (json_object_get(row, "mask") && (summary_class(row).mask & value_bits(tally)) != class.mask)
    return false;
  if (differs(row, "rare_count", rare_count)) return false;
  return !json_object_get(row, "last_rare") ||
         is_last_rare(game, tally, class, get_count(row, "last_rare"));
}

/* The fewest rare heaps, then the value class, then the lowest mask. */
static bool choose(const struct candidates *among, const struct game *game,
                   const struct tally *tally, struct rare_class *best, struct failure *failure) {
  int64_t *counts = calloc(value_bits(tally) + 1, sizeof *counts);
  if (!counts) return fail(failure, STATUS_RESOURCES, "out of memory while choosing a mask");
  int64_t fewest = INT64_MAX;
  for (unsigned kind = 0; kind <= game_has_position_classes(game); kind++) {
    class_rare_counts(game, tally, kind, counts);
    for (struct rare_class class = {1, kind}; class.mask <= value_bits(tally); class.mask++)
      if (counts[class.mask] < fewest &&
          is_candidate(among, game, tally, class, (uint64_t)counts[class.mask])) {
        fewest = counts[class.mask];
        *best = class;
      }
  }
  free(counts);
  return fewest < INT64_MAX ||
         fail(failure, STATUS_CHECK_FAILED, "no class fits the figures of %s at %s heaps",
              get_text(among->row, "source"), count_text(tally->to).text);
}

static const json_t *last_row_on_rare_heaps(const json_t *rows) {
  for (size_t i = json_array_size(rows); i-- > 0;) {
    const json_t *row = json_array_get(rows, i);
    if (json_object_get(row, "mask") || json_object_get(row, "class") ||
        json_object_get(row, "rare_count") || json_object_get(row, "last_rare"))
      return row;
  }
  return NULL;
}

static bool reported_class(struct store *store, const struct tally *tally, const json_t *rows,
                           struct stop stop, struct rare_class *class, struct failure *failure) {
  const struct game *game = &store_facts(store)->game;
  struct candidates among = {.row = last_row_on_rare_heaps(rows)};
  if (among.row && row_limit(among.row) < tally->to) {
    struct tally then = {0};
    bool fixed = store_tally_at(store, row_limit(among.row), stop, &then, failure) &&
                 choose(&among, game, &then, &among.fixed, failure);
    among.fixed_bits = value_bits(&then);
    tally_free(&then);
    if (!fixed) return false;
  }
  return choose(&among, game, tally, class, failure);
}

static json_t *extension_of(struct store *store, const struct tally *tally, uint64_t from,
                            struct rare_class class, struct stop stop, struct failure *failure) {
  if (!from) return json_null();
  struct tally old = {0};
  bool counted = store_tally_at(store, from, stop, &old, failure);
  uint64_t count = 0, least = 0, most = 0;
  for (unsigned value = 0; counted && value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      uint64_t added = tally->entry[value][parity].count -
                       (value < old.span ? old.entry[value][parity].count : 0);
      if (!added || !class_is_rare(&store_facts(store)->game, class, value, parity)) continue;
      if (!count) least = value;
      most = value;
      count += added;
    }
  tally_free(&old);
  if (!counted) return NULL;
  return json_pack("{so so so so}", "from", count_json(from), "rare_count", count_json(count),
                   "min_rare_value", count_or_null(count, least), "max_rare_value",
                   count_or_null(count, most));
}

static json_t *describe(struct store *store, const struct tally *tally, const json_t *all_rows,
                        struct stop stop, struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  uint64_t heaps = tally->to;
  bool proved = facts->period.period && proof_size(&facts->game, facts->period) <= heaps;
  json_auto_t *rows = rows_within(all_rows, heaps, proved);
  struct rare_class class = {0};
  char digest[HASH_TEXT_SIZE];
  if (!store_digest(store, heaps, digest, failure) ||
      !reported_class(store, tally, rows, stop, &class, failure))
    return NULL;
  json_t *extension =
      extension_of(store, tally, rows_last_limit(rows, heaps), class, stop, failure);
  if (!extension) return NULL;
  struct invariants found = class_invariants(&facts->game, tally, class);
  // clang-format off
  json_t *summary = json_pack("{si ss so ss so ss so so so so so so so so so}",
      "schema", 1,
      "game", facts->game.name,
      "heaps", count_json(heaps),
      "digest", digest,
      "mask", json_sprintf("0x%x", class.mask),
      "class", class_name(class),
      "rare_count", count_json(found.rare_count),
      "last_rare", count_or_null(found.rare_count, found.last_rare),
      "max_value", count_or_null(heaps, found.max_value),
      "max_index", count_or_null(heaps, found.max_index),
      "zero_count", count_json(found.zero_count),
      "last_zero", count_or_null(found.zero_count, found.last_zero),
      "period", count_or_null(proved, facts->period.period),
      "preperiod", count_or_null(proved, facts->period.preperiod),
      "extension", extension);
  // clang-format on
  if (!summary) failure_set(failure, STATUS_RESOURCES, "out of memory while summing up");
  return summary;
}

json_t *summary_make(struct store *store, uint64_t heaps, const json_t *rows, struct stop stop,
                     struct failure *failure) {
  struct tally tally = {0};
  json_t *summary = store_tally_at(store, heaps, stop, &tally, failure)
                        ? describe(store, &tally, rows, stop, failure)
                        : NULL;
  tally_free(&tally);
  return summary;
}

json_t *summary_of_table(struct store *store, struct failure *failure) {
  json_auto_t *rows = record_rows(record_of(store));
  return summary_make(store, store_facts(store)->heaps, rows, (struct stop){0}, failure);
}
