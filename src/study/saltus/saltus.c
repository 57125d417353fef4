/* octab-study saltus: do the values of a hexadecimal game climb by a constant each period? */
#include "base/arithmetic.h"
#include "study/common/answer.h"
#include "study/common/question.h"
#include "study/saltus/proof.h"
#include "study/saltus/sweep.h"
#include "study/studies.h"

enum { VALUES_PER_LINE = 10 };

static const struct usage usage = {
    "{GAME | --digits D} --heaps N",
    "Looks in G(0..N) for G(n + p) = G(n) + s, in one hexadecimal game or in every game of D\n"
    "digits.  What it sees there may fail later; --prove decides whether it holds for ever.",
    "octab-study saltus 0.209 --heaps 160 --prove", 0, 1};

static void answer_block(const unsigned *values, struct hit hit) {
  if (!hit.period) {
    answer("block", NULL, json_null());
    return;
  }
  const unsigned *block = values + hit.start;
  uint64_t lowest = block[0];
  for (unsigned i = 1; i < hit.period; i++) lowest = least(lowest, block[i]);
  json_t *lowered = json_array();
  for (unsigned i = 0; i < hit.period; i++)
    json_array_append_new(lowered, count_json(block[i] - lowest));
  answer("block", "  block", lowered);
  answer(
      "closed_form", "  closed form",
      json_sprintf("G(n) = G(%u + (n - %u) mod %u) + %u * floor((n - %u) / %u) for n >= %u",
                   hit.start, hit.start, hit.period, hit.saltus, hit.start, hit.period, hit.start));
}

static void answer_decision(struct hit hit, struct decision decision) {
  static const char *const NAMES[VERDICTS] = {"undecided", "proved", "refuted"};
  answer("proof", "For all heaps, the pattern is",
         hit.period ? json_string(NAMES[decision.verdict]) : json_null());
  answer("refuted_at", decision.verdict == REFUTED ? "  first heap off it" : NULL,
         null_if_zero(decision.first_break));
  if (hit.period && decision.verdict == UNDECIDED)
    answer_note("The proof needs more states than its limit allows.");
}

/* `other` is the game to compare with, or NULL.  `checked` is 0 without --check. */
static void show_game(const struct hex_game *game, const struct hex_game *other, unsigned last,
                      unsigned checked, bool prove) {
  unsigned known = checked ? checked : last;
  unsigned *values = hex_values(game, known), *others = other ? hex_values(other, last) : NULL;
  struct hit hit = window_hit(values, last);
  struct decision decision = {0};
  if (prove && hit.period) decision = hex_prove(game, values, known, hit);
  answer("game", "Game", json_string(game->name));
  answer_series("values", "Values", counts_json(values, last + 1), VALUES_PER_LINE);
  hit_answer(hit);
  answer_block(values, hit);
  if (checked) {
    answer_count(NULL, "Checked up to heap", checked);
    answer("first_break", "  first heap off the closed form",
           null_if_zero(hit_first_break(hit, values, checked)));
  }
  if (prove) answer_decision(hit, decision);
  if (other) {
    json_t *differences = json_array();
    answer_table(NULL, "Differences in this window");
    for (unsigned heap = 0; heap <= last; heap++) {
      if (values[heap] == others[heap]) continue;
      json_array_append_new(differences, count_json(heap));
      answer_row(json_pack("{si si si}", "heap", heap, game->name, values[heap], other->name,
                           others[heap]));
    }
    answer("differences", NULL, differences);
  }
  if (!prove && hit.period)
    answer_note("The pattern was only seen, not proved.  --prove decides it.");
  free(values);
  free(others);
}

bool study_saltus(int argc, char **argv, struct failure *failure) {
  const char *heaps = NULL, *check = NULL, *prove = NULL, *compare = NULL, *digits = NULL,
             *pattern = NULL;
  const struct flag flags[] = {
      {"heaps", "N", "the window: heaps 0 to N, at most 30,000", &heaps},
      {"prove", NULL, "decide exactly whether each pattern holds for ever", &prove},
      {"check", "M", "find the first heap up to M that is off the pattern", &check},
      {"compare", "GAME", "list the heaps at which another game differs", &compare},
      {"digits", "D", "sweep all codes of D digits, at most 6", &digits},
      {"pattern", "DIGITS,...", "count only codes with these digits: 0-7,0-7,89", &pattern},
      {0}};
  struct operands operands;
  if (!question_read(&usage, flags, argc, argv, &operands, failure)) return false;
  if (!operands.count && !digits && !pattern) refuse("name a game, such as 0.3f0, or --digits");
  unsigned last = question_count("heaps", heaps, 1, MAX_HEX_HEAPS);
  if (operands.count) {
    question_allows("a single game", "heaps prove check compare");
    struct hex_game game, other;
    if (!hex_parse(operands.word[0], &game, failure) ||
        (compare && !hex_parse(compare, &other, failure)))
      return false;
    unsigned checked = check ? question_count("check", check, last, MAX_HEX_HEAPS) : 0;
    show_game(&game, compare ? &other : NULL, last, checked, prove);
  } else {
    question_allows("a sweep", "heaps prove digits pattern");
    saltus_sweep(digits, pattern, last, prove);
  }
  return answer_end(failure);
}
