/* Each primitive of each instruction set, against what its comment promises. */
#include "kernel/isa/primitives.h"

#include "kernel/isa/avx512.h"
#include "kernel/isa/avx512_lookup.h"
#include "kernel/isa/avx512_products.h"
#include "kernel/isa/x86.h"
#include "testing.h"

enum { LABELS = 8192, MOST_ROWS = 2600, LANES = 192, MOST_WORDS = 512 };

static uint16_t table[LABELS + 4 * LANES], label[MOST_ROWS];
static uint64_t back[MOST_ROWS];
static const uint16_t *const remainders = table + LABELS;

/* Labels of either class, with indices below `limit`, a power of two. */
static struct rows draw_rows(unsigned limit) {
  static const unsigned counts[] = {0, 1, 2, 31, 33, 64, 65, 257, 1025, MOST_ROWS};
  for (size_t i = 0; i < sizeof table / sizeof *table; i++)
    table[i] = (uint16_t)(draw(1 + draw(limit)) | (draw(8) ? 0 : 0x8000));
  for (size_t row = 0; row < MOST_ROWS; row++) {
    back[row] = draw(LABELS);
    label[row] = (uint16_t)(draw(limit) | (draw(8) ? 0 : 0x8000));
  }
  return (struct rows){back, label, counts[draw(sizeof counts / sizeof *counts)]};
}

static unsigned option(struct rows rows, size_t row, unsigned lane) {
  return *(remainders + lane - rows.back[row]) ^ rows.label[row];
}

/* Beside each kernel's own loop, those that this processor would run only for some sets or never.
 * False if there is no such way. */
static bool mark_with(enum instruction_set isa, unsigned way, struct rows rows, struct sets sets) {
  void (*mark)(struct rows, const uint16_t *, struct sets) = way ? NULL : isa_primitives(isa)->mark;
#ifdef OCTAB_X86
  if (isa == ISA_AVX512 && way == 1 && sets.bound <= WIDEST_LOOKED_UP) mark = avx512_lookup;
  if (isa == ISA_AVX512 && way == 2) mark = avx512_mark_without_gfni;
  if (isa == ISA_AVX512 && way == 3 && avx512_has_products()) mark = avx512_mark_by_products;
#endif
  if (mark) mark(rows, remainders, sets);
  return mark;
}

/* A lossy loop may leave out an option only where two rows give it. */
static void check_lane(struct rows rows, unsigned lane, struct sets sets, const uint64_t *before) {
  static uint16_t givers[VALUE_LIMIT];
  const uint64_t *set = sets.bits + lane * sets.stride;
  uint64_t right[2 * MOST_WORDS];
  memcpy(right, before + lane * sets.stride, sets.stride * sizeof *right);
  for (size_t row = 0; row < rows.count; row++) givers[option(rows, row, lane)] = 0;
  for (size_t row = 0; row < rows.count; row++) givers[option(rows, row, lane)]++;
  for (size_t row = 0; row < rows.count; row++) {
    unsigned index = option(rows, row, lane);
    bool wanted = (!sets.end || index < sets.end[lane]) && !(sets.lossy && givers[index] > 1);
    if (index < sets.bound && (wanted || set_has(set, index))) set_add(right, index);
  }
  if (memcmp(set, right, sets.stride * sizeof *set) != 0)
    fail_msg("bound %u, %zu rows, lane %u", sets.bound, rows.count, lane);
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
  for (unsigned way = 0; way < (isa == ISA_AVX512 ? 4 : 1); way++) {
    struct sets sets = {got, stride, LANES, bound, with_ends ? end : NULL, .lossy = round % 4 == 2};
    memcpy(got, before, LANES * stride * sizeof *got);
    if (!mark_with(isa, way, rows, sets)) continue;
    for (unsigned lane = 0; lane < LANES; lane++) check_lane(rows, lane, sets, before);
  }
}

static void mark_adds_the_options_below_the_bound(void **state) {
  (void)state;
  static const unsigned wide[] = {496,  512,  528,  768,  784,  1008, 1024, 1040, 1280,
                                  1392, 1520, 1568, 1792, 1808, 2032, 2048, 2064, 2560,
                                  3072, 4080, 4096, 4112, 6144, 6160, 9008, 32768};
  for (unsigned round = 0; round < 8; round++) {
    for (unsigned bound = 16; bound <= 400; bound += 16) check_mark(bound, round);
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) check_mark(wide[i], round);
  }
}

static uint8_t hashes[LABELS + 4 * LANES];

static struct filter draw_filter(bool has[256]) {
  struct filter filter = {0};
  memset(has, 0, 256);
  for (unsigned count = draw(2) ? draw(4) : draw(300); count > 0; count--) {
    uint8_t hash = (uint8_t)draw(256);
    filter_add(&filter, hash);
    has[hash] = true;
  }
  return filter;
}

static void draw_hashes(void) {
  for (size_t i = 0; i < sizeof hashes; i++) hashes[i] = (uint8_t)draw(256);
}

static void filtering_rows_passes_the_hashes_of_each_lane(void **state) {
  (void)state;
  enum { ROWS = 256 };
  for (unsigned round = 0; round < 20; round++) {
    bool has[FILTER_LANES][256];
    struct filters filters;
    uint8_t hash[ROWS];
    size_t rows = FILTER_ROWS * (1 + draw(ROWS / FILTER_ROWS));
    draw_rows(16);
    draw_hashes();
    for (size_t row = 0; row < rows; row++) hash[row] = (uint8_t)draw(256);
    for (unsigned lane = 0; lane < FILTER_LANES; lane++) {
      struct filter filter = draw_filter(has[lane]);
      for (unsigned i = 0; i < 2; i++)
        memcpy(filters.bits[lane % 16][i][lane / 16], &filter.bits[i], 16);
    }
    EACH_KERNEL(isa) {
      uint64_t passed[ROWS];
      static bool seen[ROWS][FILTER_LANES];
      memset(seen, 0, sizeof seen);
      isa_primitives(isa)->filter_rows(back, hash, rows, hashes + LABELS, &filters, back,
                                       hashes + LABELS, passed);
      for (unsigned bit = 0; bit < 64 * rows; bit++) {
        unsigned lane = passed_lane(bit), row = passed_row(bit);
        assert_true(row < rows && lane < FILTER_LANES && !seen[row][lane]);
        seen[row][lane] = true;
        assert_int_equal(set_has(passed, bit),
                         has[lane][hash[row] ^ hashes[LABELS + lane - back[row]]]);
      }
    }
  }
}

static void filtering_a_run_lists_the_splits_that_pass(void **state) {
  (void)state;
  enum { WORDS = 100 };
  for (unsigned round = 0; round < 100; round++) {
    bool has[256];
    struct filter filter = draw_filter(has);
    size_t words = 1 + draw(WORDS), count = 64 * words;
    const uint8_t *small = hashes + draw(99), *large = hashes + draw(999);
    draw_hashes();
    EACH_KERNEL(isa) {
      uint8_t reversed[64 * WORDS];
      uint64_t passed[WORDS];
      uint16_t list[64 * WORDS + LIST_SLACK], *next = list;
      isa_primitives(isa)->reverse(small, count, reversed);
      isa_primitives(isa)->filter_run(reversed, large, words, &filter, passed);
      size_t listed = isa_primitives(isa)->list_bits(passed, words, list);
      for (size_t i = 0; i < count; i++)
        if (has[small[count - 1 - i] ^ large[i]]) assert_int_equal(*next++, i);
      assert_int_equal(listed, next - list);
    }
  }
}

static void runs_give_the_options_that_a_set_lacks(void **state) {
  (void)state;
  static const unsigned ends[] = {16,   80,   512,  528,  1024, 1040, 2048,
                                  2064, 3072, 4096, 4112, 8208, 65536};
  static uint64_t set[1024], got[1024], right[1024];
  for (unsigned round = 0; round < 130; round++) {
    unsigned end = ends[round % 13];
    struct runs runs = {table, table + 4096 + draw(99), 1 + draw(round % 2 ? MOST_RUNS : 3)};
    draw_rows(end <= 4096 ? 2U << (31 - __builtin_clz(end)) : 0x8000);
    for (size_t word = 0; word < 1024; word++)
      set[word] = round % 3 ? ~((uint64_t)draw(256) << draw(57)) : 0;
    /* Long stretches may be full, and the whole set too. */
    for (size_t word = 0; round % 5 < 2 && word < 1024; word++)
      if (draw(round % 5 ? 4 : 40)) set[word] = UINT64_MAX;
    EACH_KERNEL(isa) {
      uint16_t options[64 * MOST_RUNS], list[64 * MOST_RUNS + LIST_SLACK];
      uint64_t lacked[MOST_RUNS];
      memcpy(right, memcpy(got, set, sizeof set), sizeof set);
      isa_primitives(isa)->lacking(runs, set, end, options, lacked);
      for (unsigned i = 0; i < 64 * runs.count; i++) {
        unsigned option = runs.small[i] ^ runs.large[i];
        assert_int_equal(set_has(lacked, i), option < end && !set_has(set, option));
        if (set_has(lacked, i)) assert_int_equal(options[i], option);
        if (option < end) set_add(right, option);
      }
      isa_primitives(isa)->absorb(
          options, list, isa_primitives(isa)->list_bits(lacked, runs.count, list), got, end);
      assert_memory_equal(got, right, sizeof right);
    }
  }
}

static void check_byte_lookup(const struct byte_loops *loops, unsigned limit, unsigned round) {
  static uint8_t bytes[MOST_PIECES][4][64 * MOST_RUNS + 64];
  static uint64_t got[3][1024], right[3][1024];
  bool classed = round % 2;
  unsigned indices = limit >> classed, top = classed ? indices : COMMON;
  for (size_t i = 0; i < sizeof table / sizeof *table; i++)
    table[i] = (uint16_t)(draw(indices) | (classed && !draw(8) ? COMMON : 0));
  struct byte_splits splits[MOST_PIECES];
  struct seeker seekers[3];
  struct byte_search search = {splits,     1 + draw(MOST_PIECES), draw(65), limit, seekers,
                               1 + draw(3)};
  for (unsigned i = 0; i < search.pieces; i++) {
    size_t count = 64 * (1 + draw(MOST_RUNS));
    splits[i] = (struct byte_splits){table + 4096 + draw(4096),
                                     table + draw(4096),
                                     {bytes[i][0], bytes[i][1]},
                                     {bytes[i][2], bytes[i][3]},
                                     count};
    loops->divide(splits[i].small + 1 - count, count, true, top, splits[i].small_bytes);
    loops->divide(splits[i].large, count + 64, false, top, splits[i].large_bytes);
  }
  uint64_t sought[1024] = {0};
  for (unsigned i = 0; i < search.seeker_count; i++) {
    seekers[i] = (struct seeker){got[i], draw(indices), draw(indices + 1)};
    for (unsigned index = 0; index < VALUE_LIMIT; index++) {
      if (index % 64 == 0) got[i][index / 64] = 0;
      if (index < seekers[i].from || draw(2 + round % 5 * 300)) set_add(got[i], index);
      if (index < seekers[i].end && !set_has(got[i], index)) set_add(sought, index);
    }
  }
  memcpy(right, got, sizeof right);
  enum lookup_result expected =
      memcmp(sought, (uint64_t[1024]){0}, sizeof sought) ? LOOKUP_IN_VAIN : LOOKUP_NEEDLESS;
  for (const struct byte_splits *piece = splits; piece < splits + search.pieces; piece++)
    for (size_t at = 0; at < piece->count; at++) {
      unsigned index = *(piece->small - at) ^ piece->large[search.lane + at];
      if (!set_has(sought, index)) continue;
      expected = LOOKUP_FOUND;
      for (unsigned i = 0; i < search.seeker_count; i++) set_add(right[i], index);
    }
  assert_int_equal(loops->lookup(&search), expected);
  assert_memory_equal(got, right, sizeof right);
}

static void bytes_give_the_options_that_are_sought(void **state) {
  (void)state;
  unsigned rounds = 0;
  EACH_KERNEL(isa) {
    const struct byte_loops *loops = byte_loops_of(isa_primitives(isa));
    for (unsigned round = 0; loops && round < 130; round++, rounds++)
      check_byte_lookup(loops, 16U << round % 13, round);
  }
  if (!rounds) skip();
}

static void sets_are_united_across_takes(void **state) {
  (void)state;
  enum { UNITED = 20, WORDS = 32 };
  for (unsigned round = 0; round < 100; round++) {
    uint64_t sets[(UNITED + MAX_SHIFT) * WORDS], into[UNITED * WORDS];
    uint16_t lowest[UNITED];
    uint8_t shift[] = {(uint8_t)draw(MAX_SHIFT), (uint8_t)draw(MAX_SHIFT), 0};
    size_t words = 8U << draw(3);
    unsigned shifts = 1 + draw(3);
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
      sets[i] = draw(1 + round % 8) ? UINT64_MAX : UINT64_MAX << draw(64) >> draw(3);
    EACH_KERNEL(isa) {
      isa_primitives(isa)->stream.unite(sets, words, UNITED, shift, shifts, into, lowest);
      for (size_t lane = 0; lane < UNITED; lane++) {
        uint64_t all[WORDS] = {0};
        unsigned index = 0;
        for (size_t i = 0; i < shifts * words; i++)
          all[i % words] |= sets[(lane + shift[i / words]) * words + i % words];
        while (index < 64 * words && set_has(all, index)) index++;
        assert_memory_equal(into + lane * words, all, words * sizeof *all);
        assert_int_equal(lowest[lane], index);
      }
    }
  }
}

static void near_rows_find_the_first_heap_that_they_give(void **state) {
  (void)state;
  for (unsigned round = 0; round < 300; round++) {
    struct near_piece pieces[4];
    size_t count = draw(5), heaps = draw(65), first = 0;
    draw_rows(256);
    for (size_t i = 0; i < count; i++) {
      pieces[i].partner = -PIECE_ROWS * (int64_t)(1 + draw(4));
      for (unsigned at = 0; at < PIECE_ROWS; at++)
        pieces[i].label[at] = draw(8) ? NO_ROW : label[at];
    }
    for (; first < heaps; first++) {
      bool given = false;
      for (size_t i = 0; i < count * PIECE_ROWS; i++) {
        const struct near_piece *piece = &pieces[i / PIECE_ROWS];
        given |= ((remainders + first + piece->partner)[i % PIECE_ROWS] ^
                  piece->label[i % PIECE_ROWS]) == remainders[first];
      }
      if (given) break;
    }
    EACH_KERNEL(isa) {
      assert_int_equal(isa_primitives(isa)->stream.first_given(pieces, count, remainders, heaps),
                       first);
    }
  }
}

static void an_end_leaves_so_many_missing(void **state) {
  (void)state;
  for (unsigned round = 0; round < 2000; round++) {
    uint64_t set[16] = {0};
    unsigned full = draw(1024), end = draw(1025), count = draw(round % 2 ? 8 : 200), right = 0;
    for (unsigned index = 0; index < 1024; index++)
      if (index < full || draw(1 + round % 40)) set_add(set, index);
    for (unsigned missing = 0; right < end && (missing += !set_has(set, right)) <= count;) right++;
    EACH_KERNEL(isa) {
      assert_int_equal(isa_primitives(isa)->missing_end(set, full, count, end), right);
    }
  }
}

static void decoding_undoes_encoding(void **state) {
  (void)state;
  struct game game = game_of("0.106");
  for (unsigned round = 0; round < 200; round++) {
    struct rare_class class = {1 + draw(0xffff), round % 2};
    struct coding coding = coding_of(&game, class);
    uint64_t first = ((uint64_t)draw(4) << 31) + draw(9), count = draw(300);
    uint16_t values[300], labels[300], got[300];
    for (size_t i = 0; i < count; i++) labels[i] = values[i] = (uint16_t)draw(VALUE_LIMIT);
    coding_encode(coding, first, count, labels);
    for (size_t i = 0; i < count; i++)
      assert_int_equal(labels[i] < COMMON, class_is_rare(&game, class, values[i], first + i));
    EACH_KERNEL(isa) {
      isa_primitives(isa)->decode(coding, first, count, labels, got);
      assert_int_equal(memcmp(got, values, count * sizeof *got), 0);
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
      long got = (long)isa_primitives(isa)->find(up, down, (size_t)count, WANTED);
      up[place] = down[-place] = 0;
      if (place < 0 || place >= count)
        assert_int_equal(got, count);
      else
        assert_true(got < count && labs(got - place) <= FIND_BLUR);
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mark_adds_the_options_below_the_bound),
      cmocka_unit_test(filtering_rows_passes_the_hashes_of_each_lane),
      cmocka_unit_test(filtering_a_run_lists_the_splits_that_pass),
      cmocka_unit_test(runs_give_the_options_that_a_set_lacks),
      cmocka_unit_test(bytes_give_the_options_that_are_sought),
      cmocka_unit_test(sets_are_united_across_takes),
      cmocka_unit_test(near_rows_find_the_first_heap_that_they_give),
      cmocka_unit_test(an_end_leaves_so_many_missing),
      cmocka_unit_test(decoding_undoes_encoding),
      cmocka_unit_test(find_sees_each_place_and_none_beyond)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
