// The sieve and the planes against the definition, on made-up values.  A true table has so many
// witnesses that a few lost or invented options go unseen.  Here many heaps are wrong by a single
// value, and each must be left open exactly if it is wrong.
// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
// clang-format on
#include "base/memory.h"
#include "core/sieve.h"
#include "model.h"
#include "read/notation.h"
#include "search/learn.h"

enum { FIRST = 3 * BLOCK, HEAPS = FIRST + BLOCK };
static uint16_t values[HEAPS], rare_value[HEAPS], reversed[HEAPS];
static uint64_t rare_heap[HEAPS];
static uint8_t bytes[HEAPS];
static bool wrong[HEAPS];

typedef struct {
  const char *game;
  Class class;
  unsigned limit, rare_in;  // early heaps have values below `limit`; one in `rare_in` is rare
} Case;

// In Grundy's game the heaps below half of the block share no value with the others.  So the first
// heaps of the block have 0 only by the equal split, which is no move, and has rare parts.
static uint16_t early_value(const Context *context, const Case *made, size_t heap, uint64_t *seed) {
  bool grundy = context->game->grundy, large = heap >= FIRST / 2;
  bool rare = next_random(seed) % made->rare_in == 0 || (grundy && large && heap < FIRST / 2 + 256);
  for (;;) {
    uint16_t value = (uint16_t)(next_random(seed) % made->limit);
    if (grundy && (value % 7 < 3) == large) continue;
    if (is_rare(context->game, context->class, heap, value) == rare) return value;
  }
}

// One heap in four of the block is wrong: it has the next value that is no option, or the smaller
// one that the fewest moves give.
static void make_values(Context *context, const Case *made) {
  static uint32_t moves[MODEL_VALUES];
  uint64_t seed = made->limit;
  for (size_t heap = 1; heap < HEAPS; heap++) {
    if (heap < FIRST) {
      values[heap] = early_value(context, made, heap, &seed);
    } else {
      count_options(made->game, values, heap, moves);
      uint16_t mex = first_absent(moves, 0), scarcest = 0;
      for (uint16_t value = 0; value < mex; value++)
        if (moves[value] <= moves[scarcest]) scarcest = value;
      uint64_t draw = next_random(&seed) % 8;
      values[heap] = draw == 0 ? first_absent(moves, mex + 1U) : draw == 1 ? scarcest : mex;
      wrong[heap] = values[heap] != mex;
    }
    bytes[heap] = (uint8_t)values[heap];
    if (context->class.mask && is_rare(context->game, context->class, heap, values[heap]))
      rare_heap[context->count] = heap, rare_value[context->count++] = values[heap];
  }
}

static void expect_open(const Block *block, const Case *made, bool rare_too) {
  for (size_t i = 0; i < BLOCK; i++)
    if (has(&block->open, i) != (wrong[FIRST + i] || (rare_too && has(&block->rare_valued, i))))
      fail_msg("%s, %s: heap %zu", made->game, block->context->vectors->name, FIRST + i);
}

static void check_case(const Case *made) {
  Game game;
  assert_true(parse_game(made->game, &game));
  Context context = {&game, made->class, 0, rare_heap, rare_value, .stop = &stopping};
  for (unsigned value = 0; value < VALUES; value++)
    if (__builtin_parity(value & made->class.mask)) add_bit(context.odd_values, value);
  make_values(&context, made);
  Span span = {values, 0};
  Parts parts = {1, HEAPS / 2 + 1, reversed};
  void *memory = allocate(PLANE_MEMORY, 1);
  for (size_t i = 0; usable_vectors(i); i++) {
    settings.vectors = context.vectors = usable_vectors(i);
    Block block = new_block(&context, span, FIRST);
    check_absence(&block);
    // That may open rare heaps too, but the sieve must judge those by itself.
    for (size_t k = 0; k < WORDS; k++) block.open.word[k] &= ~block.rare_valued.word[k];
    check_by_sieve(memory, &block, span, HEAPS / 2);
    expect_open(&block, made, false);
    for (int round = 0; round < 3 && made->class.mask; round++) {
      // A plan with few parts leaves many values to the search that follows it.
      Lesson lesson = {&context, span, span, {FIRST, HEAPS}, round ? 200 : 4000, false};
      Plan *plan = learn(&lesson, memory);
      context.vectors->reverse(values + 1, parts.to - 1, reversed);
      block = new_block(&context, span, FIRST);
      if (round == 2 && made->limit <= 256 && block.most < 256) block.bytes = bytes + FIRST;
      check_absence(&block);
      check_by_planes(plan, memory, &(PlaneSearch){&block, parts, HEAPS, NULL});
      expect_open(&block, made, true);
      free_plan(plan);
    }
  }
  release(memory);
}

static void made_up_values(void **state) {
  (void)state;
  static const Case cases[] = {
      {"0.6", {0xfe, false}, 256, 16},
      {"0.744", {0x1f7, false}, 512, 12},
      {"0.4040404", {0x7b, true}, 128, 40},
      {"4.000000000000000000000000000000000000000000000000000000000000004", {0x3d, false}, 64, 60},
      {"grundy", {0x1fe, false}, 512, 12},
      {"0.4", {0x1f, false}, 32, 200},
      {"0.007", {0xfe, false}, 256, 3},
      {"0.77777777777", {0, false}, 8192, 1},
  };
  settings.threads = 1, settings.memory = 256 * MIB;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) check_case(&cases[i]);
}

// The depth rests on this.  Heap 1 has the value 0, one small part has 3, and nearly all others
// have 1.  So a large heap has the option 2 only by splitting off that part.
static void no_part_past_the_limit(void **state) {
  (void)state;
  enum { LIMIT = RUN };
  Game game;
  assert_true(parse_game("0.4", &game));
  Context context = {&game, {1, false}, 1, (uint64_t[]){1}, (uint16_t[]){0}, .stop = &stopping};
  memset(context.odd_values, 0xaa, sizeof context.odd_values);
  void *memory = allocate(SIEVE_MEMORY, 1);
  for (size_t part = LIMIT - GROUP; part <= LIMIT + GROUP; part++) {
    for (size_t heap = 2; heap < HEAPS; heap++) values[heap] = heap == part ? 3 : 1;
    values[1] = 0;
    // These lie too far apart to be parts of one another, and take each place in a group.
    for (size_t i = 0; i < GROUP; i++) values[FIRST + 129 * i] = 3;
    for (size_t i = 0; usable_vectors(i); i++) {
      context.vectors = usable_vectors(i);
      Block block = new_block(&context, (Span){values, 0}, FIRST);
      check_by_sieve(memory, &block, block.span, LIMIT);
      for (size_t k = 0; k < GROUP; k++) assert_int_equal(has(&block.open, 129 * k), part > LIMIT);
    }
  }
  release(memory);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(made_up_values),
                                     cmocka_unit_test(no_part_past_the_limit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
