#include <search.h>
#include <string.h>

#include "study/sylver/census.h"
#include "study/sylver/position.h"
#include "testing.h"

enum { NUMBERS = 200 };

/* The plain game: which numbers can still be named. */
struct board {
  bool open[NUMBERS];
  unsigned grundy;
};

static void *solved;
static unsigned solved_count;

static int compare_boards(const void *a, const void *b) { return memcmp(a, b, NUMBERS); }

static void forget(void) {
  tdestroy(solved, free);
  solved = NULL;
  solved_count = 0;
}

static struct board fresh_board(void) {
  struct board board = {.grundy = 0};
  memset(board.open + 1, true, NUMBERS - 1);
  return board;
}

static struct board after_naming(struct board board, unsigned number) {
  for (unsigned x = number; x < NUMBERS; x++) board.open[x] &= board.open[x - number];
  return board;
}

static unsigned plain_grundy(struct board board) {
  struct board **known = tfind(&board, &solved, compare_boards);
  if (known) return (*known)->grundy;
  bool seen[NUMBERS] = {false};
  for (unsigned move = 2; move < NUMBERS; move++)
    if (board.open[move]) seen[plain_grundy(after_naming(board, move))] = true;
  for (board.grundy = 0; seen[board.grundy];) board.grundy++;
  tsearch(memcpy(allocate(1, sizeof board), &board, sizeof board), &solved, compare_boards);
  solved_count++;
  return board.grundy;
}

static unsigned open_count(struct board board) {
  unsigned count = 0;
  for (unsigned x = 0; x < NUMBERS; x++) count += board.open[x];
  return count;
}

static void compare_position(const unsigned *named, size_t count, const struct gaps *gaps) {
  struct board board = fresh_board();
  for (size_t i = 0; i < count; i++) board = after_naming(board, named[i]);
  for (unsigned x = 0; x < NUMBERS; x++) assert_int_equal(is_gap(gaps, x), board.open[x]);
  struct sylver_solution solution = sylver_solve(gaps, "test");
  assert_int_equal(sylver_grundy(&solution, gaps), plain_grundy(board));
  assert_int_equal(dictionary_count(&solution.followers), solved_count);
  for (unsigned move = 2; move < NUMBERS; move++) {
    if (!board.open[move]) continue;
    struct gaps after = gaps_after(gaps, move);
    assert_int_equal(gaps_genus(&after), open_count(after_naming(board, move)));
    assert_int_equal(sylver_grundy(&solution, &after), plain_grundy(after_naming(board, move)));
  }
  unsigned generators[GAP_LIMIT], generator_count = gaps_generators(gaps, generators);
  struct board rebuilt = fresh_board();
  for (unsigned i = 0; i < generator_count; i++) {
    assert_true(rebuilt.open[generators[i]]);
    rebuilt = after_naming(rebuilt, generators[i]);
  }
  assert_memory_equal(rebuilt.open, board.open, NUMBERS);
  sylver_solution_free(&solution);
  forget();
}

static void positions_agree_with_the_game_tree(void **state) {
  (void)state;
  unsigned by_words[3] = {0};
  for (int trial = 0; trial < 80; trial++) {
    unsigned least = random_between(2, 8), most = least < 4 ? 95 : least == 4 ? 35 : 16;
    unsigned named[4] = {least}, count = random_between(2, 4);
    for (unsigned i = 1; i < count; i++) named[i] = random_between(most / 2, most);
    struct gaps gaps;
    struct failure failure;
    if (!gaps_left_by(named, count, &gaps, &failure)) continue;
    compare_position(named, count, &gaps);
    by_words[gaps_frobenius(&gaps) / 64]++;
  }
  assert_true(by_words[0] && by_words[1] && by_words[2]);
}

enum { LAST_GENUS = 11 };

static void tally(struct board board, unsigned genus, struct sylver_census *census) {
  struct genus_row *row = &census->row[genus];
  unsigned grundy = plain_grundy(board), multiplicity = 1, frobenius = 0;
  gap_set gaps = 0;
  while (board.open[multiplicity]) multiplicity++;
  for (unsigned x = 1; x < 2 * LAST_GENUS; x++) {
    if (!board.open[x]) continue;
    gaps |= (gap_set)1 << (frobenius = x);
    if (x > 1) row->by_drop[genus - open_count(after_naming(board, x))]++;
  }
  if (genus == LAST_GENUS && grundy == 0) census->p_positions[row->p_positions] = gaps;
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

/* Decides for each number in turn whether it is a gap, and tries the gap first. */
static void tally_all(struct board board, unsigned x, unsigned genus,
                      struct sylver_census *census) {
  if (x == NUMBERS) {
    tally(board, genus, census);
    return;
  }
  if (board.open[x] && genus < LAST_GENUS) tally_all(board, x + 1, genus + 1, census);
  tally_all(board.open[x] ? after_naming(board, x) : board, x + 1, genus, census);
}

static void the_census_agrees_with_the_game_tree(void **state) {
  (void)state;
  static gap_set p_positions[1000];
  static struct sylver_census plain = {.p_positions = p_positions}, census;
  tally_all(fresh_board(), 2, 1, &plain);
  forget();
  for (int detailed = 1; detailed >= 0; detailed--) {
    sylver_take_census(LAST_GENUS, detailed, true, &census);
    for (unsigned genus = 1; genus <= LAST_GENUS; genus++) {
      struct genus_row *row = &plain.row[genus];
      assert_memory_equal(&census.row[genus], row, sizeof *row);
      memset(row->by_grundy, 0, sizeof row->by_grundy);
      memset(row->by_drop, 0, sizeof row->by_drop);
    }
    assert_memory_equal(census.p_positions, p_positions,
                        plain.row[LAST_GENUS].p_positions * sizeof *p_positions);
    free(census.p_positions);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(positions_agree_with_the_game_tree),
                                     cmocka_unit_test(the_census_agrees_with_the_game_tree)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
