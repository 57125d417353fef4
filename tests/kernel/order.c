/* The order of a scan's blocks. */
#include "kernel/tiled/order.h"

#include "testing.h"

enum { BLOCKS = 70, CUT = 512, HEAPS = 2 * (BLOCKS + 2) * SCAN_BLOCK, SAMPLED = 256 };

static struct ledger ledger;
static struct plan plan;

/* The last heaps need every value under 160.  Only block 66 gives those from 64 to 127, and only
 * blocks 9 and 10 the rest. */
static int make_table(void **state) {
  (void)state;
  struct failure failure;
  uint16_t *values = room_for(HEAPS);
  for (uint64_t heap = 1; heap < HEAPS; heap++) {
    uint64_t block = heap > CUT ? (heap - CUT - 1) / SCAN_BLOCK : 0;
    values[heap] = (uint16_t)(draw(64) + (block == 66 ? 64 : block == 9 || block == 10 ? 128 : 0));
    if (heap >= HEAPS - SAMPLED) values[heap] = 160;
  }
  fill_ledger(&ledger, "0.606", values, HEAPS);
  assert_true(plan_begin(&plan, &ledger, &failure));
  plan.cut = CUT;
  plan.threads = 1;
  free(values);
  return 0;
}

static int free_table(void **state) {
  (void)state;
  plan_end(&plan);
  ledger_free(&ledger);
  return 0;
}

static void order_with(struct means means, unsigned count, uint16_t order[MAX_ORDERED]) {
  unsigned times[MAX_ORDERED] = {0};
  order_blocks(&(struct sample){&ledger, &plan, means, SAMPLED, {0}}, count, order);
  for (unsigned place = 0; place < count; place++) {
    assert_true(order[place] < count);
    assert_int_equal(times[order[place]]++, 0);
  }
}

static void blocks_with_hard_values_come_first(void **state) {
  (void)state;
  uint16_t order[MAX_ORDERED];
  order_with((struct means){.spare = 1 << 30, .ahead = 8192}, BLOCKS, order);
  assert_int_equal(order[0], 66);
  assert_int_equal(order[1] + order[2], 9 + 10);
  assert_in_range(order[1], 9, 10);
}

static void without_time_or_memory_they_are_scattered(void **state) {
  (void)state;
  uint16_t order[MAX_ORDERED];
  for (unsigned count = 0; count <= MAX_ORDERED; count++)
    order_with((struct means){.spare = 1 << 30}, count, order);
  order_with((struct means){.spare = 1 << 16, .ahead = HEAPS}, BLOCKS, order);
  unsigned fifths = 0;
  for (unsigned place = 0; place < 8; place++) fifths |= 1U << order[place] * 5 / BLOCKS;
  assert_int_equal(order[0], 0);
  assert_int_equal(fifths, 31);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_with_hard_values_come_first),
                                     cmocka_unit_test(without_time_or_memory_they_are_scattered)};
  return cmocka_run_group_tests(tests, make_table, free_table);
}
