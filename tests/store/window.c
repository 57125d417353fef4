/* `keep: window` drops only what it may, and changes no digest or tally. */
#include <stdio.h>

#include "tables.h"

static void assert_dropped(const struct store *store, uint64_t from, uint64_t to) {
  assert_int_equal(store_facts(store)->dropped_from, SEGMENTS_OF(from));
  assert_int_equal(store_facts(store)->dropped_to, SEGMENTS_OF(to));
}

static void the_disk_is_bounded_without_a_save(void **state) {
  (void)state;
  struct store *store = open_to_write(KEEP_WINDOW);
  assert_done(grow(store, SEGMENTS_OF(10) - 1));
  assert_dropped(store, 0, 0);
  assert_done(grow(store, MOST_HEAPS - 5));
  assert_dropped(store, 4, 10);
  assert_int_equal(count_files(TABLE "/segments/*"), 4 + 5);
  assert_done(store_save(store, &failure));
  assert_saved(MOST_HEAPS - 5);

  struct tally tally;
  assert_done(store_tally_at(store, SEGMENTS_OF(11) + 3, NO_STOP, &tally, &failure));
  assert_tally(&tally, 0, SEGMENTS_OF(11) + 3);
  tally_free(&tally);
  assert_false(store_tally_at(store, SEGMENTS_OF(5), NO_STOP, &tally, &failure));
  assert_holds(failure.message, "dropped heaps 4194304 to 10485759");
  assert_digest(store, SEGMENTS_OF(5));
  store_close(store);
}

static void files_stay_while_either_save_needs_them(void **state) {
  (void)state;
  save_at(KEEP_WINDOW, SEGMENTS_OF(9));
  struct store *store = open_to_write(KEEP_ALL); /* the table's own choice stands */
  assert_done(grow(store, SEGMENTS_OF(11)) && store_save(store, &failure));
  assert_dropped(store, 4, 6);
  assert_int_equal(count_files(TABLE "/segments/*"), 11);
  assert_done(store_save(store, &failure));
  assert_int_equal(count_files(TABLE "/segments/*"), 9);
  store_close(store);
}

static void no_rare_heap_is_dropped(void **state) {
  (void)state;
  const uint64_t early = SEGMENTS_OF(5) - 1, late = SEGMENTS_OF(13);
  made_up[early]--, made_up[late]--;
  struct store *store = open_to_write(KEEP_WINDOW);
  assert_done(grow(store, SEGMENTS_OF(13)));
  assert_dropped(store, 5, 7);
  assert_done(grow(store, MOST_HEAPS));
  assert_dropped(store, 5, 7);
  store_close(store);
  made_up[early]++, made_up[late]++;
}

static void assert_loss_leaves(const char *path, uint64_t heaps) {
  link_tree("sound", TABLE);
  assert_int_equal(remove(path), 0);
  store_close(open_to_write(KEEP_WINDOW));
  assert_saved(heaps);
}

static void damage_leaves_a_table_that_can_go_on(void **state) {
  (void)state;
  save_at(KEEP_WINDOW, SEGMENTS_OF(10) + 9);
  save_at(KEEP_WINDOW, SEGMENTS_OF(13) + 9);
  link_tree(TABLE, "sound"); /* keeps 0..3 and 8..12; the previous save 0..3 and 5..9 */
  assert_loss_leaves(TABLE "/segments/0000000012", SEGMENTS_OF(12));
  assert_loss_leaves(TABLE "/segments/0000000011", SEGMENTS_OF(10) + 9);
  assert_loss_leaves(TABLE "/segments/0000000008", SEGMENTS_OF(4));
  assert_loss_leaves(TABLE "/segments/0000000005", SEGMENTS_OF(13) + 9);
  assert_loss_leaves(TABLE "/segments/0000000001", SEGMENTS_OF(1));
}

static void rewinding_too_far_goes_back_to_the_head(void **state) {
  (void)state;
  struct store *store = open_to_write(KEEP_WINDOW);
  assert_done(grow(store, SEGMENTS_OF(11)) &&
              store_rewind(store, SEGMENTS_OF(10), NO_STOP, &failure));
  assert_saved(SEGMENTS_OF(10));
  assert_done(store_rewind(store, SEGMENTS_OF(10) - 1, NO_STOP, &failure));
  assert_dropped(store, 0, 0);
  assert_saved(SEGMENTS_OF(4));
  store_close(store);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TABLE_TEST(the_disk_is_bounded_without_a_save),
      TABLE_TEST(files_stay_while_either_save_needs_them),
      TABLE_TEST(no_rare_heap_is_dropped),
      TABLE_TEST(damage_leaves_a_table_that_can_go_on),
      TABLE_TEST(rewinding_too_far_goes_back_to_the_head),
  };
  return cmocka_run_group_tests(tests, tables_begin, tables_end);
}
