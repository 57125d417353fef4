/* A made-up window with heap numbers past 2^31, 2^32 and 2^36.  After G(0) = 0 its values are 1 and
 * 3 in turn, as a replay of 0.64 gives them, so the table can leap over most of its heaps. */
#include <sys/stat.h>

#include "store/state.h"
#include "tables.h"

static bool serve(void *context, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *cause) {
  (void)context, (void)cause;
  memcpy(values, made_up + (from ? 2 + from % 2 : 0), (to - from) * sizeof *values);
  return true;
}

static struct tally tally_of(uint64_t heaps) {
  struct tally tally = {.to = heaps};
  assert_done(tally_reserve(&tally, 3, &failure));
  tally.entry[0][0] = (struct tally_entry){1, 0, 0};
  tally.entry[1][1] = (struct tally_entry){heaps / 2, 1, (heaps - 2) | 1};
  tally.entry[3][0] = (struct tally_entry){(heaps - 1) / 2, 2, (heaps - 1) / 2 * 2};
  return tally;
}

static void go_on(struct store *store, uint64_t segments) {
  while (segments--) {
    struct tally tally = tally_of(store->facts.heaps + SEGMENT_HEAPS);
    assert_done(writer_take(writer, (struct source){serve, NULL}, &tally, 100, &failure));
    tally_free(&tally);
  }
}

/* Drops all from the head up to `heaps`, as if they had been added. */
static void leap(struct store *store, uint64_t heaps) {
  struct manifest *table = &store->table;
  struct hash hash = hash_values(made_up + 2, SEGMENT_HEAPS);
  while (hash_list_count(&store->hashes) < heaps / SEGMENT_HEAPS)
    assert_done(hash_list_add(&store->hashes, hash, &failure));
  for (int i = 0; i < RECENT_SLOTS; i++) store->recent.slot[i].deferred = false;
  tally_free(&table->whole);
  tally_free(&table->dropped);
  table->whole = tally_of(heaps);
  table->dropped = tally_of(heaps);
  table->extent.heaps = heaps;
  table->extent.dropped_to = heaps / SEGMENT_HEAPS;
  store_update_facts(store);
  /* The window is about to restore its tail, and its replay must not cross the whole leap. */
  struct tally before = tally_of(heaps - SEGMENTS_OF(5));
  struct hash leg_hash;
  assert_done(hash_list_leg_hash(&store->hashes, waypoints_last_segment(&store->waypoints),
                                 before.to / SEGMENT_HEAPS, &leg_hash, &failure) &&
              waypoints_add(&store->waypoints, waypoint_length(&table->game, 0),
                            (struct source){serve, NULL}, &before, leg_hash, &failure));
  tally_free(&before);
}

static void assert_heaps(struct store *store, uint64_t from, uint64_t to) {
  uint16_t values[16];
  assert_done(store_read(store, from, to, values, &failure));
  assert_memory_equal(values, made_up + 2 + from % 2, (to - from) * sizeof *values);
  struct tally tally, expected = tally_of(to);
  assert_done(store_tally_at(store, to, &tally, &failure));
  assert_memory_equal(tally.entry, expected.entry, 4 * sizeof *tally.entry);
  tally_free(&tally);
  tally_free(&expected);
}

static size_t manifest_size(void) {
  struct stat status;
  assert_int_equal(stat(TABLE "/manifest", &status), 0);
  return (size_t)status.st_size;
}

static void far_heaps_are_saved_replayed_and_rewound(void **state) {
  (void)state;
  for (uint64_t heap = 1; heap < SEGMENTS_OF(2); heap++) made_up[heap] = heap % 2 ? 1 : 3;
  assert_done(game_parse("0.64", &table_game, &failure));
  struct store *store = open_to_write(KEEP_WINDOW);
  go_on(store, 12);
  assert_done(writer_save(writer, &failure));
  size_t small = manifest_size();
  const unsigned powers[] = {31, 32, 36};
  for (size_t i = 0; i < 3; i++) {
    leap(store, (UINT64_C(1) << powers[i]) - SEGMENTS_OF(1));
    go_on(store, 10);
    assert_done(writer_save(writer, &failure));
    assert_int_equal(manifest_size(), small);
  }
  close_table(store);
  store = open_to_write(KEEP_WINDOW);
  assert_string_equal(notices, "");
  for (size_t i = 0; i < 3; i++)
    assert_heaps(store, (UINT64_C(1) << powers[i]) + 1, (UINT64_C(1) << powers[i]) + 10);
  const uint64_t shorter = (UINT64_C(1) << 32) + SEGMENTS_OF(5);
  assert_done(writer_rewind(writer, shorter, &failure) &&
              writer_set_keep(writer, KEEP_WINDOW, &failure) && writer_save(writer, &failure));
  close_table(store);
  store = store_open(TABLE, &failure);
  assert_done(store);
  assert_int_equal(store_facts(store)->dropped_to, UINT64_C(1) << 32);
  assert_heaps(store, shorter - 9, shorter);
  close_table(store);
}

int main(void) {
  const struct CMUnitTest tests[] = {TABLE_TEST(far_heaps_are_saved_replayed_and_rewound)};
  return cmocka_run_group_tests(tests, tables_begin, tables_end);
}
