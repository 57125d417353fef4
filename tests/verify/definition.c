// The verifier and the stand-alone checker against the definition.  A right table must pass, and
// each of the subtlest wrong values must be named, by each of the verifier's methods.
// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
// clang-format on
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model.h"

// Blocks start at heap 1,024, and planes serve a range of 2^17 heaps from 2^17 on.
enum {
  FIRST_BLOCK = 1024,
  BLOCK = 4096,
  SMALL = FIRST_BLOCK + BLOCK + 40,
  PLANES = 1 << 17,
  LARGE = 2 * PLANES + 40
};

static uint16_t values[LARGE];
static uint32_t moves[MODEL_VALUES];
static char said[4096];

// Runs a built program.  Its standard input and output are files.
static int run(const char *program, FILE *in, FILE *out, char **words) {
  char path[4096];
  const char *build = getenv("OCTAB_BUILD");
  snprintf(path, sizeof path, "%s/%s", build ? build : "build", program);
  static unsigned runs;
  runs += strcmp(program, "octab-verify") == 0;
  pid_t child = fork();
  if (child == 0) {
    setenv("OCTAB_VERIFY_VECTORS", runs % 4 ? "" : "plain", 1);
    dup2(fileno(in), STDIN_FILENO), dup2(fileno(out), STDOUT_FILENO);
    execv(path, words);
    _exit(127);
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFEXITED(status));
  assert_int_equal(fseek(out, 0, SEEK_SET), 0);
  return WEXITSTATUS(status);
}

// Checks heaps from..to-1 of the first `to` values at level `full`; or, with no memory named, by
// the stand-alone checker.
static int verify(char *game, size_t from, size_t to, char *memory) {
  FILE *in = tmpfile(), *out = tmpfile();
  assert_true(in && out && fwrite(values, 2, to, in) == to && fflush(in) == 0);
  char first[32];
  snprintf(first, sizeof first, "%zu", from);
  int status =
      !memory
          ? run("octab-check", in, out, (char *[]){"octab-check", game, "/dev/stdin", first, NULL})
          : run("octab-verify", in, out,
                (char *[]){"octab-verify", "/dev/stdin", "--game", game, "--format", "u16",
                           "--level", "full", "--published", "none", "--threads", "2", "--from",
                           first, "--memory", memory, NULL});
  said[fread(said, 1, sizeof said - 1, out)] = '\0';
  fclose(in), fclose(out);
  return status;
}

static void expect_named(char *game, size_t heap, uint16_t wrong, size_t from, size_t to,
                         char *memory) {
  uint16_t right = values[heap];
  char message[128];
  snprintf(message, sizeof message,
           "Heap %zu has the stored value %u, but the heaps before it give %u.", heap, wrong,
           right);
  values[heap] = wrong;
  int status = verify(game, from, to, memory);
  if (status == 1 && strstr(said, message) && heap < SMALL)
    status = verify(game, heap, heap + 1, NULL);
  values[heap] = right;
  if (status != 1 || !strstr(said, message))
    fail_msg("%s: expected \"%s\", but it said: %s", game, message, said);
}

// Too large: the next value that is no option, so that just one witness is lacking.  Too small: the
// value that the fewest moves give, so that just those moves show it to be an option.
static void expect_faults_named(char *game, size_t heap, size_t from, size_t to, char *memory) {
  count_options(game, values, heap, moves);
  assert_int_equal(values[heap], first_absent(moves, 0));
  uint16_t scarcest = 0;
  for (uint16_t value = 0; value < values[heap]; value++)
    if (moves[value] <= moves[scarcest]) scarcest = value;
  expect_named(game, heap, first_absent(moves, values[heap] + 1U), from, to, memory);
  if (values[heap]) expect_named(game, heap, scarcest, from, to, memory);
}

static void check_small_game(char *game, uint64_t *state) {
  compute(game, values, 0, SMALL);
  if (verify(game, 0, SMALL, "1G") != 0 || verify(game, 0, FIRST_BLOCK, NULL) != 0)
    fail_msg("%s: %s", game, said);
  expect_faults_named(game, FIRST_BLOCK + next_random(state) % BLOCK, FIRST_BLOCK, SMALL, "1G");
  size_t heap = next_random(state) % SMALL;
  expect_faults_named(game, heap, heap, heap + 1, "1G");
}

static void a_game_of_each_kind(void **state) {
  (void)state;
  // Sparse and dense; position classes; no splits; splits with no take; the longest code.
  static char *games[] = {
      "0.6",       "0.007",
      "0.06",      "0.143",
      "0.127",     "0.106",
      "0.051",     "0.77",
      "0.3333",    "0.1",
      "4.0",       "4.44",
      "0.6111...", "0.44111...",
      "grundy",    "0.3000000000000000000000000000000000000000000000000000000000000007"};
  uint64_t seed = 1;
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) check_small_game(games[i], &seed);
}

static void random_codes(void **state) {
  (void)state;
  for (uint64_t seed = 2, i = 0; i < 8; i++) {
    char game[16] = "0.";
    if (next_random(&seed) % 5 == 0) game[0] = '4';
    for (uint64_t place = 0, places = 2 + next_random(&seed) % 4; place < places; place++)
      game[2 + place] = (char)('0' + next_random(&seed) % 8);
    check_small_game(game, &seed);
  }
}

static void each_edge_of_a_block(void **state) {
  (void)state;
  static char *games[] = {"0.6", "0.106", "grundy"};
  static const size_t lanes[] = {0, 63, 255, 256, BLOCK - 1, BLOCK};
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
    compute(games[i], values, 0, SMALL);
    for (size_t j = 0; j < sizeof lanes / sizeof *lanes; j++)
      expect_faults_named(games[i], FIRST_BLOCK + lanes[j], FIRST_BLOCK, SMALL, "1G");
  }
}

// A heap is given a common value that a single move shows to be an option.  That move leaves one
// heap, or its rare part lies in the heap's own block.
static void a_single_move_is_enough(void **state) {
  (void)state;
  enum { MASK = 0x1ee, EACH = 2 };  // Czajka's mask for 0.6
  int takes = 0, splits = 0;
  compute("0.6", values, 0, SMALL);
  for (size_t heap = FIRST_BLOCK; heap < FIRST_BLOCK + BLOCK && takes + splits < 2 * EACH; heap++) {
    count_options("0.6", values, heap, moves);
    for (size_t part = FIRST_BLOCK; part < heap; part++) {
      bool take = part == heap - 1;
      uint16_t option = values[part] ^ values[heap - 1 - part];  // G(0) is 0
      int *count = take ? &takes : &splits;
      if (*count == EACH || moves[option] != 1 || option > values[heap] ||
          !__builtin_parity(option & MASK) || (!take && __builtin_parity(values[part] & MASK)))
        continue;
      expect_named("0.6", heap, option, FIRST_BLOCK, SMALL, "1G");
      ++*count;
    }
  }
  assert_int_equal(takes + splits, 2 * EACH);
}

// In Grundy's game the equal split gives 0, and must count neither as a witness nor as an option.
static void equal_parts_are_no_move_in_grundys_game(void **state) {
  (void)state;
  enum { LAST_ZERO = 1222 };  // Flammenkamp
  compute("grundy", values, 0, SMALL);
  assert_int_equal(values[LAST_ZERO], 0);
  expect_faults_named("grundy", LAST_ZERO, FIRST_BLOCK, SMALL, "1G");
}

// The engine only supplies the input: the value of each heap that is changed is first computed
// here.
static void take_values(char *game) {
  char heaps[32];
  snprintf(heaps, sizeof heaps, "%d", LARGE);
  FILE *out = tmpfile();
  assert_non_null(out);
  assert_int_equal(
      run("octab", stdin, out, (char *[]){"octab", "values", game, "--heaps", heaps, NULL}), 0);
  for (size_t heap = 0; heap < LARGE; heap++) {
    assert_non_null(fgets(said, sizeof said, out));
    values[heap] = (uint16_t)strtoul(strchr(said, ' '), NULL, 10);
  }
  fclose(out);
}

static void by_planes(void **state) {
  (void)state;
  // Two takes that split; a position class; equal parts; an option that every heap has.
  static char *games[] = {"0.167", "0.106", "grundy", "0.6111..."};
  uint64_t seed = 3;
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
    take_values(games[i]);
    if (verify(games[i], PLANES, LARGE, "1G") != 0) fail_msg("%s: %s", games[i], said);
    for (int fault = 0; fault < (i < 2 ? 5 : 1); fault++) {
      size_t heap = PLANES + next_random(&seed) % (4 * (size_t)BLOCK);
      expect_faults_named(games[i], heap, PLANES, LARGE, "1G");
    }
    expect_faults_named(games[i], LARGE - 1, LARGE - BLOCK, LARGE, "16M");
  }
}

// Gives the first rare heaps of a range the value that they would have if rare values were
// overlooked.
static void hide_rare_heaps(char *game, unsigned mask, size_t from, size_t to) {
  for (size_t heap = from, hidden = 0; hidden < 3; heap++) {
    assert_true(heap < to);
    if (__builtin_parity(values[heap] & mask)) continue;
    count_options(game, values, heap, moves);
    assert_int_equal(values[heap], first_absent(moves, 0));
    uint16_t next = values[heap];
    while (!__builtin_parity(next & mask)) next = first_absent(moves, next + 1U);
    expect_named(game, heap, next, from, to, "1G");
    hidden++;
  }
}

// The masks are Czajka's.
static void only_a_rare_value_is_missing(void **state) {
  (void)state;
  compute("0.6", values, 0, SMALL);
  hide_rare_heaps("0.6", 0x1ee, FIRST_BLOCK, SMALL);
  take_values("0.376");
  hide_rare_heaps("0.376", 0xfe, PLANES, LARGE);
}

// The verifier chooses its method by the clock, so a test of one must name it.
static int force_method(void **state) { return setenv("OCTAB_VERIFY_METHOD", *state, 1); }
static int free_method(void **state) {
  (void)state;
  return unsetenv("OCTAB_VERIFY_METHOD");
}
#define BY(method, test) \
  { #test " by " method, test, force_method, free_method, method }

// The pattern of 0.143 drifts, so most of the moves that serve one block serve the next, but not
// all.
static void a_drifting_pattern(void **state) {
  (void)state;
  uint64_t seed = 4;
  take_values("0.143");
  if (verify("0.143", 0, LARGE, "1G") != 0) fail_msg("%s", said);
  for (int fault = 0; fault < 6; fault++)
    expect_faults_named("0.143", PLANES + next_random(&seed) % PLANES, PLANES, LARGE, "1G");
  expect_faults_named("0.143", LARGE - 1, PLANES, LARGE, "1G");
  hide_rare_heaps("0.143", 0xfd, PLANES + BLOCK, LARGE);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_of_each_kind),
                                     cmocka_unit_test(random_codes),
                                     cmocka_unit_test(each_edge_of_a_block),
                                     cmocka_unit_test(a_single_move_is_enough),
                                     cmocka_unit_test(equal_parts_are_no_move_in_grundys_game),
                                     cmocka_unit_test(only_a_rare_value_is_missing),
                                     cmocka_unit_test(by_planes),
                                     BY("recall", a_game_of_each_kind),
                                     BY("recall", random_codes),
                                     BY("recall", each_edge_of_a_block),
                                     BY("recall", equal_parts_are_no_move_in_grundys_game),
                                     BY("recall", only_a_rare_value_is_missing),
                                     BY("recall", a_drifting_pattern),
                                     cmocka_unit_test(a_drifting_pattern)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
