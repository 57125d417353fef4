/* The search for a period in a window, which must claim none on made-up tables where any one of the
 * criterion's three conditions fails. */
#include "store/cycle_search.h"

#include "tables.h"

enum { PERIOD = 3000017, EARLY_RARE = 500, DEPTH = 9000 };

/* The first anchor, 5 * 2^20, comes again at 8,242,897; the first drop comes later. */
#define FOUND_BY SEGMENTS_OF(10)

static struct cycle_search search;
static struct store *store;

static void begin(uint64_t rare_heap) {
  make_up_values();
  made_up[rare_heap] = 2;
  assert_done(game_parse("0.64", &table_game, &failure));
  store = open_to_write(KEEP_WINDOW);
}

static int end(void **state) {
  cycle_search_free(&search);
  close_table(store);
  return tables_clear(state);
}

static void repeat_from(uint64_t heap, uint64_t period) {
  for (heap += period; heap < MOST_HEAPS; heap++) made_up[heap] = made_up[heap - period];
}

static bool is_proof_at(uint64_t heaps, uint64_t depth) {
  assert_done(grow_deep(heaps, depth) && cycle_search_scan(&search, store, &failure));
  return cycle_search_is_proof(&search, store);
}

static void a_cycle_of_any_length_is_found_however_often_the_run_stops(void **state) {
  const uint64_t periods[] = {1, 145, 1025, SEGMENT_HEAPS, PERIOD};
  for (size_t i = 0; i < sizeof periods / sizeof *periods; i++) {
    begin(EARLY_RARE);
    repeat_from(SEGMENTS_OF(8) + 1, periods[i]);
    uint64_t heaps = FOUND_BY;
    for (; !is_proof_at(heaps, DEPTH); heaps += SEGMENT_HEAPS) {
      assert_true(heaps < SEGMENTS_OF(11) + periods[i]);
      cycle_search_free(&search);
    }
    assert_int_equal(search.shift % periods[i], 0);
    assert_true(search.heap > SEGMENTS_OF(8));
    if (i + 1 < sizeof periods / sizeof *periods) end(state);
  }
}

/* Flammenkamp's figures, which Guy and Smith's theorem proves with far fewer heaps than a window
 * drops. */
static void the_periods_of_solved_games_are_found_in_a_window_too(void **state) {
  static const struct {
    const char *code;
    struct periodicity published;
  } rows[] = {{"0.16", {149459, 105351}}, {"0.56", {144, 326640}}, {"4.064", {16132, 94272}}};
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
    if (i) end(state);
    use_true_values(rows[i].code);
    store = open_to_write(KEEP_WINDOW);
    struct periodicity found;
    assert_true(is_proof_at(FOUND_BY, 1 << 15));
    assert_done(cycle_search_conclude(&search, store, &found, &failure));
    assert_memory_equal(&found, &rows[i].published, sizeof found);
  }
}

static void a_later_rare_heap_undoes_a_match(void **state) {
  (void)state;
  begin(EARLY_RARE);
  /* These are what a replay gives, so that they can be restored. */
  for (uint64_t heap = 1; heap < MOST_HEAPS; heap++) made_up[heap] = heap % 2 ? 1 : 3;
  made_up[FOUND_BY + 5] = 2;
  assert_true(is_proof_at(FOUND_BY, DEPTH));
  assert_false(is_proof_at(FOUND_BY + 6, DEPTH));
}

static void a_deep_witness_puts_the_proof_off(void **state) {
  (void)state;
  begin(EARLY_RARE);
  repeat_from(1000, PERIOD);
  assert_true(is_proof_at(FOUND_BY, DEPTH));
  uint64_t enough = search.heap + search.shift + table_game.largest_take + SEGMENTS_OF(3);
  enough += SEGMENT_HEAPS - enough % SEGMENT_HEAPS; /* only whole segments count */
  assert_false(is_proof_at(enough - 1, SEGMENTS_OF(3)));
  assert_true(is_proof_at(enough, DEPTH));
}

static void heaps_of_unknown_depth_prove_nothing(void **state) {
  (void)state;
  begin(EARLY_RARE);
  repeat_from(1000, PERIOD);
  assert_done(writer_append(writer, made_up, FOUND_BY, &failure));
  assert_false(is_proof_at(SEGMENTS_OF(14), DEPTH));
  assert_true(is_proof_at(SEGMENTS_OF(15), DEPTH));
}

/* A fingerprint covers 65,536 values. */
static void a_matching_fingerprint_is_not_enough(void **state) {
  enum { ALIKE = 70000 };
  for (uint64_t rare_heap = ALIKE - 2000; rare_heap <= ALIKE; rare_heap += 2000) {
    begin(rare_heap);
    for (uint64_t segment = 2; segment <= 11; segment++)
      memcpy(made_up + SEGMENTS_OF(segment) - ALIKE, made_up + SEGMENT_HEAPS - ALIKE,
             ALIKE * sizeof *made_up);
    assert_int_equal(is_proof_at(SEGMENTS_OF(11), DEPTH), rare_heap < ALIKE);
    if (rare_heap < ALIKE) end(state);
  }
}

/* With this rare heap the first waypoint would stand at 32 * 2^20.  At 12 * 2^20 heaps, the size of
 * a trial, the tail begins at 7 * 2^20. */
static void a_short_period_is_found_in_the_tail_before_any_waypoint(void **state) {
  enum { LATE_RARE = 1500000, SHORT_PERIOD = 1720 };
  for (uint64_t late = 0; late <= 1; late++) {
    begin(LATE_RARE);
    repeat_from(SEGMENTS_OF(7) + late, SHORT_PERIOD);
    made_up[SEGMENTS_OF(7) + late - 1] = made_up[SEGMENTS_OF(7) + late - 1 + SHORT_PERIOD] ^ 2;
    assert_false(is_proof_at(SEGMENTS_OF(11), DEPTH));
    assert_int_equal(is_proof_at(SEGMENTS_OF(12), DEPTH), !late);
    if (late) assert_true(is_proof_at(SEGMENTS_OF(16), DEPTH));
    assert_int_equal(search.shift, SHORT_PERIOD);
    if (!late) end(state);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_cycle_of_any_length_is_found_however_often_the_run_stops, end),
      cmocka_unit_test_teardown(the_periods_of_solved_games_are_found_in_a_window_too, end),
      cmocka_unit_test_teardown(a_later_rare_heap_undoes_a_match, end),
      cmocka_unit_test_teardown(a_deep_witness_puts_the_proof_off, end),
      cmocka_unit_test_teardown(heaps_of_unknown_depth_prove_nothing, end),
      cmocka_unit_test_teardown(a_matching_fingerprint_is_not_enough, end),
      cmocka_unit_test_teardown(a_short_period_is_found_in_the_tail_before_any_waypoint, end),
  };
  return cmocka_run_group_tests(tests, tables_begin, tables_end);
}
