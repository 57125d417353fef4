/* Each primitive of each instruction set, against what its comment promises. */
#include "kernel/isa/primitives.h"

#include "testing.h"

#ifdef __x86_64__
#include "kernel/isa/avx512.h"
#endif

enum { CODES = 8192, MOST_ROWS = 2600, LANES = 160, MOST_WORDS = 512 };

static uint16_t table[CODES + 4 * LANES], code[MOST_ROWS];
static uint64_t back[MOST_ROWS];
static const uint16_t *const rest = table + CODES;

/* Codes of either class, with indices below `limit`, a power of two. */
static struct rows draw_rows(unsigned limit) {
  static const unsigned counts[] = {0, 1, 2, 31, 33, 64, 65, 257, 1025, MOST_ROWS};
  for (size_t i = 0; i < sizeof table / sizeof *table; i++)
    table[i] = (uint16_t)(draw(1 + draw(limit)) | (draw(8) ? 0 : 0x8000));
  for (size_t row = 0; row < MOST_ROWS; row++) {
    back[row] = draw(CODES);
    code[row] = (uint16_t)(draw(limit) | (draw(8) ? 0 : 0x8000));
  }
  return (struct rows){back, code, counts[draw(sizeof counts / sizeof *counts)]};
}

static unsigned option(struct rows rows, size_t row, unsigned lane) {
  return *(rest + lane - rows.back[row]) ^ rows.code[row];
}

/* Beside each kernel's own loop, the sift that a processor with VBMI2 would otherwise never run. */
static void mark_with(enum instruction_set isa, bool without_vbmi2, struct rows rows,
                      struct sets sets) {
#ifdef __x86_64__
  if (isa == ISA_AVX512 && without_vbmi2 && sets.bound <= SIFT_BOUND) {
    avx512_sift(rows, rest, sets);
    return;
  }
#endif
  (void)without_vbmi2;
  primitives_for(isa)->mark(rows, rest, sets);
}

static void check_mark(unsigned bound, unsigned round) {
  bool with_ends = round % 3 == 2, nearly_full = round % 2, far_apart = round >= 6;
  static uint64_t before[LANES * 2 * MOST_WORDS], got[LANES * 2 * MOST_WORDS];
  unsigned limit = 64;
  while (limit < bound) limit *= 2;
  size_t stride = far_apart ? 2 * MOST_WORDS : 2 * limit / 64;
  struct rows rows = draw_rows(limit < 0x8000 ? 2 * limit : limit);
  uint16_t end[LANES];
  for (unsigned lane = 0; lane < LANES; lane++) end[lane] = (uint16_t)draw(limit + 1);
  for (size_t i = 0; i < LANES * stride; i++)
    before[i] = nearly_full ? ~((uint64_t)draw(2) << draw(64)) : (uint64_t)draw(256) << draw(57);
  if (draw(2)) before[0] = 0; /* by which a primitive may take the sets for new */
  EACH_KERNEL(isa)
  for (unsigned way = 0; way <= (isa == ISA_AVX512); way++) {
    memcpy(got, before, LANES * stride * sizeof *got);
    mark_with(isa, way, rows, (struct sets){got, stride, LANES, bound, with_ends ? end : NULL});
    for (unsigned lane = 0; lane < LANES; lane++) {
      uint64_t right[2 * MOST_WORDS], *set = got + lane * stride;
      memcpy(right, before + lane * stride, stride * sizeof *right);
      for (size_t row = 0; row < rows.count; row++) {
        unsigned index = option(rows, row, lane);
        if (index < bound && (!with_ends || index < end[lane] || set_has(set, index)))
          set_add(right, index);
      }
      if (memcmp(set, right, stride * sizeof *set) != 0)
        fail_msg("%s, bound %u, %zu rows, lane %u", isa_name(isa), bound, rows.count, lane);
    }
  }
}

static void mark_adds_the_options_below_the_bound(void **state) {
  (void)state;
  static const unsigned wide[] = {496,  512,  528,  768,  784,  1008, 1024, 1040, 1280,
                                  1392, 1520, 1568, 1792, 1808, 2032, 2048, 2064, 2560,
                                  3072, 4080, 4096, 4112, 6144, 9008, 32768};
  for (unsigned round = 0; round < 8; round++) {
    for (unsigned bound = 16; bound <= 288; bound += 16) check_mark(bound, round);
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) check_mark(wide[i], round);
  }
}

static void match_finds_the_candidates_that_are_options(void **state) {
  (void)state;
  for (unsigned round = 0; round < 8 * MAX_SLOTS; round++) {
    unsigned limit = 16U << draw(12);
    struct rows rows = draw_rows(limit);
    struct candidates asked = {.slots = 1 + round % MAX_SLOTS};
    uint32_t right[MAX_SLOTS] = {0};
    for (unsigned slot = 0; slot < asked.slots; slot++) {
      right[slot] = asked.found[slot] = 1U << draw(32);
      for (unsigned lane = 0; lane < GROUP_LANES; lane++) {
        unsigned wanted =
            rows.count && draw(2) ? option(rows, draw(rows.count), lane) : draw(limit);
        asked.code[slot][lane] = (uint16_t)wanted;
        for (size_t row = 0; row < rows.count; row++)
          right[slot] |= (uint32_t)(option(rows, row, lane) == wanted) << lane;
      }
    }
    EACH_KERNEL(isa) {
      struct candidates got = asked;
      primitives_for(isa)->match(rows, rest, &got);
      assert_memory_equal(got.found, right, sizeof right);
    }
  }
}

static void find_sees_each_place_and_none_beyond(void **state) {
  (void)state;
  enum { MOST = 300, MARGIN = 40, WANTED = 0x8421 };
  uint16_t ups[MOST + 2 * MARGIN] = {0}, downs[MOST + 2 * MARGIN] = {0};
  uint16_t *up = ups + MARGIN, *down = downs + MARGIN + MOST;
  EACH_KERNEL(isa)
  for (long count = 0; count < MOST; count++)
    for (long place = -2; place < count + 2; place++) {
      up[place] = 0x8400, down[-place] = 0x21;
      long got = (long)primitives_for(isa)->find(up, down, (size_t)count, WANTED);
      up[place] = down[-place] = 0;
      if (place < 0 || place >= count)
        assert_int_equal(got, count);
      else
        assert_true(got < count && labs(got - place) <= FIND_BLUR);
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(mark_adds_the_options_below_the_bound),
                                     cmocka_unit_test(match_finds_the_candidates_that_are_options),
                                     cmocka_unit_test(find_sees_each_place_and_none_beyond)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
