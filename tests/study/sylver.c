#include <string.h>

#include "study/common/dictionary.h"
#include "study/sylver/census.h"
#include "study/sylver/outcome.h"
#include "study/sylver/periodicity.h"
#include "testing.h"

enum { NUMBERS = 200, NO_LIMIT = 1 << 30 };

/* The plain game: which numbers can still be named. */
struct board {
  bool open[NUMBERS];
};

static struct dictionary solved;
static LIST(unsigned) solved_values;

static void forget(void) {
  dictionary_free(&solved);
  solved_values.count = 0;
}

static struct board fresh_board(void) {
  struct board board = {{false}};
  memset(board.open + 1, true, NUMBERS - 1);
  return board;
}

static struct board after_naming(struct board board, unsigned number) {
  for (unsigned x = number; x < NUMBERS; x++) board.open[x] &= board.open[x - number];
  return board;
}

static unsigned plain_grundy(struct board board) {
  uint32_t known = dictionary_find(&solved, &board, sizeof board);
  if (known != NO_KEY) return solved_values.item[known];
  bool seen[NUMBERS] = {false};
  for (unsigned move = 2; move < NUMBERS; move++)
    if (board.open[move]) seen[plain_grundy(after_naming(board, move))] = true;
  unsigned mex = 0;
  while (seen[mex]) mex++;
  dictionary_add(&solved, &board, sizeof board);
  PUSH(solved_values, mex);
  return mex;
}

static unsigned open_count(struct board board) {
  unsigned count = 0;
  for (unsigned x = 0; x < NUMBERS; x++) count += board.open[x];
  return count;
}

static struct board board_of(const unsigned *named, size_t count) {
  struct board board = fresh_board();
  for (size_t i = 0; i < count; i++) board = after_naming(board, named[i]);
  return board;
}

static struct sylver_position position_of(const unsigned *named, size_t count) {
  struct sylver_position position;
  struct failure failure;
  assert_true(position_from_named(named, count, &position, &failure));
  return position;
}

static void compare_position(const unsigned *named, size_t count) {
  struct board board = board_of(named, count);
  struct sylver_position position = position_of(named, count);
  for (unsigned x = 0; x < NUMBERS; x++)
    assert_int_equal(position_has_gap(&position, x), board.open[x]);
  follower_tree tree;
  struct failure failure;
  assert_true(tree_solve(&position, "test", &tree, &failure));
  assert_int_equal(tree_value(&tree, &position), plain_grundy(board));
  assert_int_equal(tree.count, solved_values.count);
  unsigned least_winner = 0;
  for (unsigned move = NUMBERS - 1; move >= 2; move--) {
    if (!board.open[move]) continue;
    struct sylver_position after = position_after(&position, move);
    assert_int_equal(position_genus(&after), open_count(after_naming(board, move)));
    unsigned grundy = plain_grundy(after_naming(board, move));
    assert_int_equal(tree_value(&tree, &after), grundy);
    if (grundy == 0) least_winner = move;
  }
  struct sylver_result result = sylver_outcome(&position, NO_LIMIT);
  assert_int_equal(result.outcome, least_winner ? OUTCOME_N : OUTCOME_P);
  assert_int_equal(result.move, least_winner);
  unsigned generators[MAX_MODULUS], generator_count = position_generators(&position, generators);
  for (unsigned i = 0; i < generator_count; i++)
    assert_true(board_of(generators, i).open[generators[i]]);
  assert_memory_equal(board_of(generators, generator_count).open, board.open, NUMBERS);
  free(tree.item);
  forget();
}

static void positions_agree_with_the_game_tree(void **state) {
  (void)state;
  for (int compared = 0; compared < 60;) {
    unsigned least = random_between(2, 8), most = least < 4 ? 95 : least == 4 ? 35 : 16;
    unsigned named[4] = {least}, count = random_between(2, 4);
    for (unsigned i = 1; i < count; i++) named[i] = random_between(most / 2, most);
    if (gcd_of(named, count) != 1) continue;
    compare_position(named, count);
    compared++;
  }
}

/* Calls `check` on each semigroup up to a genus, with its minimal generators.  This decides for
 * each number in turn whether it is a gap, and tries the gap first.  Returns their number. */
typedef void semigroup_check(struct board board, const unsigned *named, size_t count);

static unsigned check_from(struct board board, unsigned x, unsigned gaps_left, unsigned *named,
                           size_t count, semigroup_check *check) {
  while (x < NUMBERS && !board.open[x]) x++;
  if (x == NUMBERS) {
    check(board, named, count);
    return 1;
  }
  unsigned checked = gaps_left ? check_from(board, x + 1, gaps_left - 1, named, count, check) : 0;
  named[count] = x;
  return checked + check_from(after_naming(board, x), x + 1, gaps_left, named, count + 1, check);
}

static unsigned check_semigroups(unsigned last_genus, semigroup_check *check) {
  unsigned named[MAX_MODULUS];
  return check_from(fresh_board(), 2, last_genus - 1, named, 0, check);
}

static gap_set gaps_of(struct board board) {
  gap_set gaps = 0;
  for (unsigned x = 1; x < 2 * MAX_GENUS; x++) gaps |= (gap_set)board.open[x] << x;
  return gaps;
}

enum { OUTCOME_GENUS = 15 };

static struct sylver_census censuses[OUTCOME_GENUS + 1];

static bool census_lists(struct board board) {
  unsigned genus = open_count(board);
  gap_set gaps = gaps_of(board);
  for (size_t i = 0; i < censuses[genus].row[genus].p_positions; i++)
    if (censuses[genus].p_positions[i] == gaps) return true;
  return false;
}

static void compare_outcome(struct board board, const unsigned *named, size_t count) {
  struct sylver_position position = position_of(named, count);
  struct sylver_result result = sylver_outcome(&position, NO_LIMIT);
  assert_int_equal(result.outcome, census_lists(board) ? OUTCOME_P : OUTCOME_N);
  if (result.outcome == OUTCOME_N)
    assert_true(result.move > 1 && board.open[result.move] &&
                census_lists(after_naming(board, (unsigned)result.move)));
  struct sylver_result cut = sylver_outcome(&position, random_between(1, (unsigned)result.work));
  assert_true(cut.outcome == result.outcome || cut.outcome == OUTCOME_UNDECIDED);
  assert_true(cut.move == result.move || cut.move == 0);
}

static void outcomes_agree_with_the_census(void **state) {
  (void)state;
  for (unsigned genus = 1; genus <= OUTCOME_GENUS; genus++)
    sylver_take_census(genus, false, true, &censuses[genus]);
  assert_int_equal(check_semigroups(OUTCOME_GENUS, compare_outcome), 6963);
  for (unsigned genus = 1; genus <= OUTCOME_GENUS; genus++) free(censuses[genus].p_positions);
}

/* The plain game of gcd 2 is cut off at this odd move.  That is no proof of a P-position, but a
 * winning move past it would show as a disagreement. */
enum { LAST_PLAIN_ODD = 101 };

static unsigned plain_odd_winner(struct board board) {
  for (unsigned move = 3; move <= LAST_PLAIN_ODD; move += 2)
    if (plain_grundy(after_naming(board, move)) == 0) return move;
  return 0;
}

static bool plain_even_is_p(struct board board) {
  if (plain_odd_winner(board)) return false;
  for (unsigned move = 2; move < NUMBERS; move += 2)
    if (board.open[move] && plain_even_is_p(after_naming(board, move))) return false;
  return true;
}

static struct sylver_position doubled(const unsigned *half, size_t count, unsigned *named) {
  for (size_t i = 0; i < count; i++) named[i] = 2 * half[i];
  return position_of(named, count);
}

static unsigned even_outcomes[2][OUTCOME_N + 1]; /* by whether the position is short */

static void compare_even_outcome(struct board half, const unsigned *half_named, size_t count) {
  unsigned named[MAX_MODULUS];
  struct sylver_position position = doubled(half_named, count, named);
  struct board board = board_of(named, count);
  struct sylver_result result = sylver_outcome(&position, NO_LIMIT);
  assert_int_equal(result.outcome, plain_even_is_p(board) ? OUTCOME_P : OUTCOME_N);
  even_outcomes[half.open[2 * open_count(half) - 1]][result.outcome]++;
  if (result.outcome == OUTCOME_N) {
    assert_true(1 < result.move && result.move <= LAST_PLAIN_ODD && board.open[result.move]);
    struct board after = after_naming(board, (unsigned)result.move);
    assert_true(result.move % 2 ? plain_grundy(after) == 0 : plain_even_is_p(after));
  }
  for (uint64_t limit = 1; limit < result.work; limit += 1 + limit / 4) {
    enum outcome cut = sylver_outcome(&position, limit).outcome;
    assert_true(cut == result.outcome || cut == OUTCOME_UNDECIDED);
  }
}

static void positions_of_gcd_2_agree_with_the_game_tree(void **state) {
  (void)state;
  check_semigroups(6, compare_even_outcome);
  forget();
  for (int is_short = 0; is_short < 2; is_short++)
    assert_true(even_outcomes[is_short][OUTCOME_P] && even_outcomes[is_short][OUTCOME_N]);
}

/* The tree and the table share no code but that of the position.  Returns the least odd winner. */
static uint64_t compare_odd_searches(struct sylver_position position, unsigned last_odd) {
  uint64_t tried_below = 0;
  struct move_search by_table = periodicity_search(&position, NO_LIMIT, &tried_below);
  follower_tree tree;
  struct move_search by_tree = tree_search(&position, last_odd, NO_LIMIT, &tree);
  free(tree.item);
  assert_true(by_table.finished && by_tree.finished);
  assert_int_equal(by_tree.move, by_table.move <= last_odd ? by_table.move : 0);
  uint64_t budget = random_between(0, (unsigned)by_table.work);
  if (!periodicity_search(&position, budget, &tried_below).finished && by_table.move)
    assert_true(tried_below <= by_table.move);
  return by_table.move;
}

static void compare_odd_moves(struct board half, const unsigned *half_named, size_t count) {
  (void)half;
  unsigned named[MAX_MODULUS];
  compare_odd_searches(doubled(half_named, count, named), 151);
}

static void the_periodicity_search_agrees_with_the_tree(void **state) {
  (void)state;
  check_semigroups(9, compare_odd_moves);
  /* Late winners, which a false repeat would miss. */
  assert_true(compare_odd_searches(position_of((unsigned[]){6, 22, 38}, 3), 1001) > 400);
  assert_true(compare_odd_searches(position_of((unsigned[]){10, 22, 24, 28}, 4), 1001) > 400);
  /* Even gaps above 128 reach the upper word of a gap_set. */
  assert_true(compare_odd_searches(position_of((unsigned[]){6, 70, 146}, 3), 101));
}

enum { LAST_GENUS = 11 };

static gap_set plain_p_positions[1000];
static struct sylver_census plain = {.p_positions = plain_p_positions};

static void tally(struct board board, const unsigned *named, size_t count) {
  (void)count;
  unsigned genus = open_count(board), grundy = plain_grundy(board), multiplicity = named[0],
           frobenius = 0;
  struct genus_row *row = &plain.row[genus];
  for (unsigned x = 1; x < 2 * LAST_GENUS; x++) {
    if (!board.open[x]) continue;
    frobenius = x;
    if (x > 1) row->by_drop[genus - open_count(after_naming(board, x))]++;
  }
  if (genus == LAST_GENUS && grundy == 0) plain.p_positions[row->p_positions] = gaps_of(board);
  row->semigroups++;
  row->p_positions += grundy == 0;
  row->by_grundy[grundy]++;
  row->frobenius_checked += frobenius > 1;
  for (int lost = 0; lost <= (grundy == 0); lost++) {
    row->by_multiplicity[multiplicity][lost]++;
    row->symmetric[lost] += frobenius == 2 * genus - 1;
    row->pseudo_symmetric[lost] += frobenius == 2 * genus - 2;
  }
}

static void the_census_agrees_with_the_game_tree(void **state) {
  (void)state;
  static struct sylver_census census;
  check_semigroups(LAST_GENUS, tally);
  forget();
  for (int detailed = 1; detailed >= 0; detailed--) {
    sylver_take_census(LAST_GENUS, detailed, true, &census);
    for (unsigned genus = 1; genus <= LAST_GENUS; genus++) {
      struct genus_row *row = &plain.row[genus];
      assert_memory_equal(&census.row[genus], row, sizeof *row);
      memset(row->by_grundy, 0, sizeof row->by_grundy);
      memset(row->by_drop, 0, sizeof row->by_drop);
    }
    assert_memory_equal(census.p_positions, plain.p_positions,
                        plain.row[LAST_GENUS].p_positions * sizeof(gap_set));
    free(census.p_positions);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(positions_agree_with_the_game_tree),
                                     cmocka_unit_test(outcomes_agree_with_the_census),
                                     cmocka_unit_test(positions_of_gcd_2_agree_with_the_game_tree),
                                     cmocka_unit_test(the_periodicity_search_agrees_with_the_tree),
                                     cmocka_unit_test(the_census_agrees_with_the_game_tree)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
