#include <stdio.h>
#include <string.h>

#include "study/common/dictionary.h"
#include "study/quotient/check.h"
#include "study/quotient/play.h"
#include "study/quotient/presentation.h"
#include "testing.h"

enum { MOST_COUNTERS = 30, MOST_LETTERS = 52 };

static struct game game;

static struct solution solved(const char *code, struct limits limits) {
  struct failure failure;
  assert_true(game_parse(code, &game, &failure));
  struct solution solution;
  solve(&game, limits, &solution);
  assert_int_not_equal(solution.ending, ENDING_FAULT);
  return solution;
}

static struct limits to_heap(unsigned heap) { return (struct limits){heap, 700, EXACT_HEAPS, {0}}; }

/* Good until the next call. */
static const char *random_code(void) {
  static char code[16];
  unsigned digits = random_between(2, 4), first = random_between(0, 4) ? 0 : 4;
  (void)snprintf(code, sizeof code, "%u.%0*o", first, (int)digits,
                 random_between(1, (1U << 3 * digits) - 1));
  return code;
}

/* May `heap` become the heaps a <= b?  0 is no heap. */
static bool legal(uint64_t heap, uint64_t a, uint64_t b) {
  if (a > b || a + b > heap || (game.unequal && a == b)) return false;
  uint64_t take = heap - a - b;
  if (take > game.largest_take) return game.endless_ones && b == 0;
  return game.digit[take] >> ((a > 0) + (b > 0)) & 1;
}

/* The number of heaps of each size. */
struct position {
  uint8_t heaps[MOST_COUNTERS + 1];
};

static struct dictionary positions;
static LIST(bool) lost;

static struct position after_move(struct position position, uint64_t heap, uint64_t a, uint64_t b) {
  position.heaps[heap]--;
  position.heaps[a]++;
  position.heaps[b]++;
  position.heaps[0] = 0;
  return position;
}

static bool has_move(struct position position);

static bool is_lost(struct position position) {
  uint32_t number = dictionary_find(&positions, &position, sizeof position);
  if (number != NO_KEY) return lost.item[number];
  bool loses = has_move(position);
  for (unsigned heap = 1; heap <= MOST_COUNTERS; heap++)
    for (unsigned b = 0; position.heaps[heap] && b < heap; b++)
      for (unsigned a = 0; loses && a <= b; a++)
        loses = !legal(heap, a, b) || !is_lost(after_move(position, heap, a, b));
  dictionary_add(&positions, &position, sizeof position);
  PUSH(lost, loses);
  return loses;
}

static bool has_move(struct position position) {
  for (unsigned heap = 1; heap <= MOST_COUNTERS; heap++)
    for (unsigned b = 0; position.heaps[heap] && b < heap; b++)
      for (unsigned a = 0; a <= b; a++)
        if (legal(heap, a, b)) return true;
  return false;
}

/* Tries these heaps, and each way to add more of them, none above `largest`. */
static void compare_sums(const struct solution *solution, uint64_t *heaps, size_t count,
                         uint64_t largest, uint64_t counters) {
  struct position position = {0};
  for (size_t i = 0; i < count; i++) position.heaps[heaps[i]]++;
  struct heap_move move;
  unsigned class = play_sum(&game, solution, heaps, count, &move);
  assert_int_equal(solution->quotient.is_p[class], is_lost(position));
  assert_int_equal(move.heap > 0, !is_lost(position) && has_move(position));
  if (move.heap) {
    assert_true(position.heaps[move.heap] && legal(move.heap, move.smaller, move.larger));
    assert_true(is_lost(after_move(position, move.heap, move.smaller, move.larger)));
  }
  for (uint64_t heap = 1; heap <= largest && heap <= counters; heap++) {
    heaps[count] = heap;
    compare_sums(solution, heaps, count + 1, heap, counters - heap);
  }
}

static void compare_with_search(const char *code, unsigned counters) {
  struct solution solution = solved(code, to_heap(counters));
  uint64_t heaps[MOST_COUNTERS];
  compare_sums(&solution, heaps, 0,
               solution.period.period ? counters : solution_last_heap(&solution), counters);
  solution_free(&solution);
  dictionary_free(&positions);
  lost.count = 0;
}

static void outcomes_and_moves_agree_with_a_direct_search(void **state) {
  (void)state;
  const char *const codes[] = {"0.77", "0.07", "0.123", "0.15", "4.7"};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
    compare_with_search(codes[i], MOST_COUNTERS);
  const char *const odd[] = {"grundy", "0.6111...", "0.0111...", "0.0", "4.0", "0.1", "0.0004"};
  for (size_t i = 0; i < sizeof odd / sizeof *odd; i++) compare_with_search(odd[i], 22);
  for (int trial = 0; trial < 60; trial++) compare_with_search(random_code(), 19);
}

/* The check's verdict, or "" if it finds nothing. */
static const char *fault_in(const struct quotient *quotient) {
  struct check check = {.game = &game};
  const char *fault = check_quotient(&check, quotient);
  check_clear(&check);
  return fault ? fault : "";
}

static void try_other_classes(const struct quotient *quotient, uint16_t *entry) {
  uint16_t right = *entry;
  for (*entry = 0; *entry < quotient->order; ++*entry)
    assert_int_equal(*entry == right, !*fault_in(quotient));
  *entry = right;
}

static void the_check_catches_any_one_wrong_entry(void **state) {
  (void)state;
  const char *const codes[] = {"0.123", "0.34", "0.77", "0.04"};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    struct solution solution = solved(codes[i], to_heap(30));
    struct quotient *quotient = &solution.quotient;
    for (size_t heap = 0; heap < quotient->pretend.count; heap++)
      try_other_classes(quotient, &quotient->pretend.item[heap]);
    for (unsigned x = 0; x < quotient->order; x++) {
      quotient->is_p[x] ^= true;
      assert_string_not_equal(fault_in(quotient), "");
      quotient->is_p[x] ^= true;
    }
    for (unsigned entry = 0; i < 2 && entry < quotient->order * quotient->order; entry++)
      try_other_classes(quotient, &quotient->product[entry]);
    solution_free(&solution);
  }
}

/* Checks a monoid of `order` powers of heap 1, of which the last two then repeat. */
static const char *fault_in_powers(unsigned order, unsigned p_classes) {
  struct quotient quotient = quotient_new(order);
  for (unsigned x = 0; x < order; x++) {
    quotient.is_p[x] = p_classes >> x & 1;
    if (x) quotient.least[x] = (struct least_position){x - 1, 1};
    for (unsigned y = 0; y < order; y++) {
      unsigned power = x + y;
      while (power >= order) power -= 2;
      quotient.product[x * order + y] = (uint16_t)power;
    }
  }
  PUSH(quotient.pretend, 0);
  PUSH(quotient.pretend, 1);
  const char *fault = fault_in(&quotient);
  quotient_free(&quotient);
  return fault;
}

static void the_check_catches_each_kind_of_fault(void **state) {
  (void)state;
  struct solution kayles = solved("0.77", to_heap(4));
  assert_string_equal(fault_in_powers(2, 0x2), "");
  assert_string_equal(fault_in_powers(4, 0xa), "two classes cannot be told apart");
  assert_string_equal(fault_in_powers(2, 0x1), /* normal play */
                      "a heap without a move is not the identity, or is lost");
  assert_string_equal(fault_in_powers(4, 0x6), "a move leads from a P-position to a P-position");
  /* Right for up to four heaps, and wrong for five. */
  assert_string_equal(fault_in_powers(7, 0x4a), "an N-position has no move to a P-position");
  /* Heap 5 is the first wild one, so the tame quotient has no class for it. */
  PUSH(kayles.quotient.pretend, 0);
  for (unsigned x = 0; x < kayles.quotient.order; x++) {
    kayles.quotient.pretend.item[5] = (uint16_t)x;
    assert_string_not_equal(fault_in(&kayles.quotient), "");
  }
  /* Two heaps in a monoid where xy = x, which is associative. */
  struct quotient left = quotient_new(3);
  memcpy(left.product, (uint16_t[]){0, 1, 2, 1, 1, 1, 2, 2, 2}, 9 * sizeof(uint16_t));
  for (uint16_t x = 0; x < 3; x++) {
    PUSH(left.pretend, x);
    left.least[x].heap = x;
  }
  assert_string_equal(fault_in(&left), "the product is not commutative");
  left.pretend.count = 2;
  assert_string_equal(fault_in(&left), "a class has no position");
  quotient_free(&left);
  solution_free(&kayles);
}

static void the_check_refuses_a_false_or_unproved_period(void **state) {
  (void)state;
  struct solution kayles = solved("0.77", to_heap(1000));
  for (uint64_t period = 0; period < 40; period++)
    for (uint64_t from = 0; from < 90; from++)
      assert_int_equal(check_period(&game, &kayles.quotient, (struct periodicity){period, from}),
                       period == 12 && from == 71);
  kayles.quotient.pretend.count--;
  assert_false(check_period(&game, &kayles.quotient, kayles.period));
  solution_free(&kayles);
}

static void assert_growth_begins(const struct solution *part, const struct solution *whole) {
  size_t count = 0;
  while (count < whole->growth.count && whole->growth.item[count].heap <= solution_last_heap(part))
    count++;
  assert_int_equal(part->growth.count, count);
  assert_memory_equal(part->growth.item, whole->growth.item, count * sizeof(struct growth));
  assert_string_equal(fault_in(&part->quotient), "");
}

static void the_limit_on_the_order_is_sharp(void **state) {
  (void)state;
  const char *const codes[] = {"0.77", "0.16", "0.54", "0.15"};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    struct solution whole = solved(codes[i], to_heap(30));
    for (size_t g = 0; g + 1 < whole.growth.count; g++) {
      const struct growth *growth = whole.growth.item + g;
      for (unsigned high = 0; high < 2; high++) {
        struct limits limits = to_heap(30);
        limits.max_order = high ? growth[1].order - 1 : growth->order;
        struct solution part = solved(codes[i], limits);
        assert_int_equal(part.ending, ENDING_ORDER);
        assert_int_equal(solution_last_heap(&part) + 1, growth[1].heap);
        assert_growth_begins(&part, &whole);
        solution_free(&part);
      }
    }
    solution_free(&whole);
  }
}

static bool count_down(void *polls) { return --*(int *)polls < 0; }

static void a_stop_at_any_moment_leaves_a_true_quotient(void **state) {
  (void)state;
  struct solution whole = solved("0.77", to_heap(30));
  enum ending ending = ENDING_STOPPED;
  for (int allowed = 0; ending == ENDING_STOPPED; allowed++) {
    struct limits limits = to_heap(30);
    limits.stop = (struct stop){count_down, &(int){allowed}};
    struct solution part = solved("0.77", limits);
    ending = part.ending;
    assert_int_equal(ending, solution_last_heap(&part) < 30 ? ENDING_STOPPED : ENDING_LAST_HEAP);
    assert_growth_begins(&part, &whole);
    solution_free(&part);
  }
  solution_free(&whole);
}

static void following_fewer_heaps_finds_the_same_quotients_or_none(void **state) {
  (void)state;
  unsigned found = 0, not_found = 0;
  for (int trial = 0; trial < 80; trial++) {
    const char *code = random_code();
    struct limits limits = {40, 200, EXACT_HEAPS, {0}};
    struct solution whole = solved(code, limits);
    limits.exact_heaps = 3;
    struct solution part = solved(code, limits);
    assert_growth_begins(&part, &whole);
    if (solution_last_heap(&part) == solution_last_heap(&whole)) {
      assert_memory_equal(part.quotient.pretend.item, whole.quotient.pretend.item,
                          part.quotient.pretend.count * sizeof(uint16_t));
      found += part.growth.count > 2;
    } else {
      assert_int_equal(part.ending, ENDING_LATE_GROWTH);
      not_found++;
    }
    solution_free(&part);
    solution_free(&whole);
  }
  assert_true(found > 10 && not_found > 0);
}

struct powers {
  int of[MOST_LETTERS];
};

static struct powers read_word(const char *text) {
  struct powers word = {0};
  while (*text >= 'a') {
    int letter = *text++ - 'a';
    for (; *text == '\''; text++) letter += 26;
    char *end = NULL;
    long power = strtol(text, &end, 10);
    word.of[letter] += end == text ? 1 : (int)power;
    text = end;
  }
  return word;
}

static struct powers word_at(json_t *words, size_t i) {
  return read_word(json_string_value(json_array_get(words, i)));
}

/* Applies the first relation that fits, if any does. */
static bool rewrite(struct powers *word, struct powers (*sides)[2], size_t relations) {
  for (size_t r = 0; r < relations; r++) {
    int letter = 0;
    while (letter < MOST_LETTERS && word->of[letter] >= sides[r][0].of[letter]) letter++;
    if (letter < MOST_LETTERS) continue;
    while (letter--) word->of[letter] += sides[r][1].of[letter] - sides[r][0].of[letter];
    return true;
  }
  return false;
}

/* The words are distinct, and the relations multiply them as the table does. */
static size_t letters_in_presentation(const char *code, unsigned heap) {
  struct solution solution = solved(code, to_heap(heap));
  const struct quotient *quotient = &solution.quotient;
  struct presentation made = presentation_of(quotient);
  size_t relations = json_array_size(made.relations), letters = json_array_size(made.generators);
  struct powers(*sides)[2] = allocate(relations, sizeof *sides);
  for (size_t r = 0; r < relations; r++) {
    const char *text = json_string_value(json_array_get(made.relations, r));
    sides[r][0] = read_word(text);
    sides[r][1] = read_word(strchr(text, '=') + 1);
  }
  struct dictionary words = {0};
  for (unsigned x = 0; x < quotient->order; x++) {
    struct powers word = word_at(made.words, x);
    assert_int_equal(dictionary_add(&words, &word, sizeof word), x);
    assert_false(rewrite(&word, sides, relations));
  }
  for (size_t letter = 0; letter < letters; letter++) {
    struct powers generator = word_at(made.generators, letter);
    for (unsigned x = 0; x < quotient->order; x++) {
      struct powers word = word_at(made.words, x);
      word.of[letter]++;
      while (rewrite(&word, sides, relations)) continue;
      assert_int_equal(dictionary_find(&words, &word, sizeof word),
                       times(quotient, x, dictionary_find(&words, &generator, sizeof generator)));
    }
  }
  dictionary_free(&words);
  free(sides);
  json_decref(made.words);
  json_decref(made.generators);
  json_decref(made.p_portion);
  json_decref(made.relations);
  solution_free(&solution);
  return letters;
}

static void the_relations_define_the_monoid(void **state) {
  (void)state;
  assert_in_range(letters_in_presentation("4.7", 36), 27, MOST_LETTERS);
  letters_in_presentation("0.07", 33);
  for (int trial = 0; trial < 40; trial++) letters_in_presentation(random_code(), 16);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(outcomes_and_moves_agree_with_a_direct_search),
      cmocka_unit_test(the_check_catches_any_one_wrong_entry),
      cmocka_unit_test(the_check_catches_each_kind_of_fault),
      cmocka_unit_test(the_check_refuses_a_false_or_unproved_period),
      cmocka_unit_test(the_limit_on_the_order_is_sharp),
      cmocka_unit_test(a_stop_at_any_moment_leaves_a_true_quotient),
      cmocka_unit_test(following_fewer_heaps_finds_the_same_quotients_or_none),
      cmocka_unit_test(the_relations_define_the_monoid)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
