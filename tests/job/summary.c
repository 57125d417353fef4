/* The class and figures of a summary, against a count of every heap under every mask. */
#include "job/summary.h"

#include <stdlib.h>

#include "../store/tables.h"
#include "job/json.h"

enum { HEAPS = 300, LIMIT = 120, TRIALS = 150 };

static uint16_t values[HEAPS];

struct count {
  struct rare_class class;
  uint64_t rare, last, least, most;
};

static struct count count_rare(struct rare_class class, uint64_t from, uint64_t to) {
  struct count count = {class, .least = UINT64_MAX};
  for (uint64_t heap = from; heap < to; heap++) {
    uint64_t parity = class.by_position ? (heap - table_game.split[0]) % 2 : 0;
    if ((uint64_t)__builtin_popcount(values[heap] & class.mask) % 2 != parity) continue;
    count.rare++;
    count.last = heap;
    if (values[heap] < count.least) count.least = values[heap];
    if (values[heap] > count.most) count.most = values[heap];
  }
  return count;
}

static unsigned all_bits(uint64_t heaps) {
  unsigned bits = 1;
  for (uint64_t heap = 0; heap < heaps; heap++)
    while (bits < values[heap]) bits = 2 * bits + 1;
  return bits;
}

static json_t *figures_of(struct count count) {
  return json_pack("{so ss so so}", "mask", json_sprintf("0x%x", count.class.mask), "class",
                   count.class.by_position ? "position" : "value", "rare_count",
                   count_json(count.rare), "last_rare", count_or_null(count.rare, count.last));
}

static bool has_figures(const json_t *object, json_t *figures) {
  json_auto_t *merged = json_deep_copy(object);
  json_object_update_existing(merged, figures);
  return json_equal(merged, object);
}

/* The first of the fewest among the classes that fit `row` and agree with `fixed` on `bits`. */
static struct count best(uint64_t heaps, const json_t *row, struct rare_class fixed,
                         unsigned bits) {
  struct count found = {.rare = UINT64_MAX};
  for (unsigned kind = 0; kind <= game_has_position_classes(&table_game); kind++)
    for (unsigned mask = 1; mask <= all_bits(heaps); mask++) {
      if (bits && (kind != fixed.by_position || (mask & bits) != fixed.mask)) continue;
      struct count count = count_rare((struct rare_class){mask, kind}, 0, heaps);
      json_auto_t *figures = figures_of(count);
      if (count.rare < found.rare && (!row || has_figures(row, figures))) found = count;
    }
  return found;
}

/* Some of the figures of some class, which is seldom the one with the fewest rare heaps. */
static json_t *random_row(void) {
  struct rare_class class = {(unsigned)random() % all_bits(LIMIT) + 1,
                             game_has_position_classes(&table_game) && random() % 2};
  json_t *row = figures_of(count_rare(class, 0, LIMIT));
  static const char *const KEYS[] = {"mask", "class", "rare_count", "last_rare"};
  for (int i = 0; i < 4; i++)
    if (random() % 3) json_object_del(row, KEYS[i]);
  set_count(row, "heaps", LIMIT);
  return row;
}

/* Values grow past the limit, so that the mask gains bits there. */
static struct store *random_table(const char *code) {
  assert_done(game_parse(code, &table_game, &failure));
  for (int heap = 1; heap < HEAPS; heap++)
    values[heap] = (uint16_t)(random() % (heap < LIMIT ? 7 : 29));
  struct store *store = open_to_write(KEEP_ALL);
  assert_done(store_append(store, values, HEAPS, &failure));
  return store;
}

static void assert_summary(struct store *store, json_t *row) {
  struct rare_class none = {0};
  bool fixes_class = json_object_size(row) > 1;
  struct count expected =
      best(HEAPS, NULL, best(LIMIT, row, none, 0).class, fixes_class ? all_bits(LIMIT) : 0);
  json_auto_t *rows = json_pack("[O]", row);
  json_auto_t *summary = summary_make(store, HEAPS, rows, NO_STOP, &failure);
  assert_done(summary);
  json_auto_t *figures = figures_of(expected);
  assert_true(has_figures(summary, figures));
  struct count added = count_rare(expected.class, LIMIT, HEAPS);
  const json_t *extension = json_object_get(summary, "extension");
  assert_int_equal(get_count(extension, "from"), LIMIT);
  assert_int_equal(get_count(extension, "rare_count"), added.rare);
  assert_int_equal(get_count(extension, "min_rare_value"), added.least);
  assert_int_equal(get_count(extension, "max_rare_value"), added.most);

  json_auto_t *at_limit = summary_make(store, LIMIT, rows, NO_STOP, &failure);
  json_auto_t *then = figures_of(best(LIMIT, row, none, 0));
  assert_true(has_figures(at_limit, then));
  assert_true(json_is_null(json_object_get(at_limit, "extension")));
}

static void a_row_fixes_the_class_but_for_higher_bits(void **state) {
  static const char *const CODES[] = {"0.007", "0.04", "0.44"}; /* odd, even and mixed splits */
  for (int i = 0; i < 3; i++) {
    tables_clear(state);
    struct store *store = random_table(CODES[i]);
    for (int trial = 0; trial < TRIALS; trial++) {
      json_auto_t *row = random_row();
      assert_summary(store, row);
    }
    store_close(store);
  }
}

static void a_mask_may_have_spare_bits_but_must_fit(void **state) {
  (void)state;
  struct store *store = random_table("0.44");
  json_auto_t *rows = json_pack("[{si ss}]", "heaps", LIMIT, "mask", "0xf5");
  json_auto_t *summary = summary_make(store, LIMIT, rows, NO_STOP, &failure);
  assert_string_equal(get_text(summary, "mask"), "0x5");
  set_count(json_array_get(rows, 0), "rare_count", LIMIT);
  assert_null(summary_make(store, HEAPS, rows, NO_STOP, &failure));
  assert_int_equal(failure.status, STATUS_CHECK_FAILED);
  store_close(store);
}

static void an_empty_table_has_no_maximum(void **state) {
  (void)state;
  struct store *store = open_to_write(KEEP_ALL);
  json_auto_t *summary = summary_of_table(store, &failure);
  assert_done(summary);
  assert_true(json_is_null(json_object_get(summary, "max_value")));
  assert_true(json_is_null(json_object_get(summary, "last_zero")));
  store_close(store);
}

int main(void) {
  srandom(1);
  const struct CMUnitTest tests[] = {
      TABLE_TEST(a_row_fixes_the_class_but_for_higher_bits),
      TABLE_TEST(a_mask_may_have_spare_bits_but_must_fit),
      TABLE_TEST(an_empty_table_has_no_maximum),
  };
  return cmocka_run_group_tests(tests, tables_begin, tables_end);
}
