/* octab-study sylver: which positions of Sylver Coinage are lost for the mover? */
#include "base/quantity.h"
#include "study/common/answer.h"
#include "study/common/question.h"
#include "study/studies.h"
#include "study/sylver/census.h"
#include "study/sylver/outcome.h"
#include "study/sylver/tree.h"

/* Every opening up to MAX_OPENING has at most MAX_FOLLOWERS followers. */
enum { MAX_OPENING = 20, MAX_NAMED = 1000000000, STRIP_WIDTH = 60 };

/* For --limit.  Where a theorem gives the outcome, only a move is sought, and less far. */
enum { DEFAULT_LIMIT = 1 << 28, DEFAULT_MOVE_LIMIT = 1 << 24 };
#define MAX_LIMIT (UINT64_C(1) << 48)

static const char OUTCOME_LABEL[] = "Outcome (P: the mover loses, N: wins)";

static const struct usage usage = {
    "{--genus G [--list] [--detail] | --position A,B,... [--outcome] | --openings N}",
    "Sylver Coinage: players name numbers that are not sums of those named, and who names 1\n"
    "loses.  The genus is how many can still be named.  In a P-position the mover loses.",
    "octab-study sylver --position 4,9,14,15", 0, 0};

static json_t *gaps_json(const struct sylver_position *position) {
  json_t *list = json_array();
  for (unsigned x = 1, frobenius = position_frobenius(position); x <= frobenius; x++)
    if (position_has_gap(position, x)) json_array_append_new(list, count_json(x));
  return list;
}

static json_t *generators_json(const struct sylver_position *position) {
  unsigned generators[MAX_MODULUS];
  unsigned count = position_generators(position, generators);
  return counts_json(generators, count);
}

static struct sylver_position position_of(gap_set gaps) {
  struct sylver_position position = {.modulus = 2};
  while (gaps >> position.modulus & 1) position.modulus++;
  for (unsigned x = 1; gaps >> x; x++)
    if (gaps >> x & 1) position.count[x % position.modulus]++;
  return position;
}

static void answer_genera(const struct sylver_census *census, unsigned last) {
  double min_odd = 100, max_even = 0;
  uint64_t total = 0, even_p = 0, first_even = 0;
  answer_table("rows", "P-positions by genus, with their share in per cent");
  for (unsigned genus = 1; genus <= last; genus++) {
    const struct genus_row *row = &census->row[genus];
    double share = 100.0 * (double)row->p_positions / (double)row->semigroups;
    answer_row(json_pack("{si so so sf}", "genus", genus, "semigroups", count_json(row->semigroups),
                         "p_positions", count_json(row->p_positions), "share", share));
    total += row->semigroups;
    if (genus % 2) {
      min_odd = fmin(min_odd, share);
    } else {
      max_even = fmax(max_even, share);
      if (!even_p && row->p_positions) first_even = genus;
      even_p += row->p_positions;
    }
  }
  answer_count("total", "Semigroups", total);
  answer("min_odd_share", "Least share at an odd genus, per cent", json_real(min_odd));
  answer("max_even_share", "Greatest share at an even genus, per cent",
         last > 1 ? json_real(max_even) : json_null());
  answer("separated", "  below every odd share",
         last > 1 ? json_boolean(min_odd > max_even) : json_null());
  answer_count("even_p_total", "P-positions of even genus", even_p);
  answer("first_even_genus", "  first at genus", null_if_zero(first_even));
}

static void answer_checks(const struct sylver_census *census, unsigned last) {
  uint64_t checked = 0, failures = 0, wrong_genus = 0;
  struct sylver_position witness = position_of(0);
  for (unsigned genus = last; genus > 0; genus--) {
    const struct genus_row *row = &census->row[genus];
    if (row->semigroups != PUBLISHED_COUNT[genus]) wrong_genus = genus;
    if (row->frobenius_failures) witness = position_of(row->frobenius_witness);
    checked += row->frobenius_checked;
    failures += row->frobenius_failures;
  }
  answer("counts_ok", "Counts agree with OEIS A007323", json_boolean(!wrong_genus));
  answer("counts_witness", wrong_genus ? "  first differ at genus" : NULL,
         null_if_zero(wrong_genus));
  answer_count("frobenius_checked", "Positions in which the largest gap was named", checked);
  answer_count("frobenius_failures", "  genus fell by other than 1", failures);
  answer("frobenius_witness", failures ? "  first with the gaps" : NULL,
         failures ? gaps_json(&witness) : json_null());
}

/* Without the zeros at its end. */
static json_t *histogram_json(const uint64_t *counts, size_t length) {
  while (length > 0 && !counts[length - 1]) length--;
  return wide_counts_json(counts, length);
}

static void answer_detail(const struct genus_row *row) {
  answer_table("by_multiplicity", "The last genus, by multiplicity");
  for (int multiplicity = 0; multiplicity < MAX_GENUS + 2; multiplicity++) {
    const uint64_t *counts = row->by_multiplicity[multiplicity];
    if (counts[0])
      answer_row(json_pack("{si so so}", "multiplicity", multiplicity, "semigroups",
                           count_json(counts[0]), "p_positions", count_json(counts[1])));
  }
  answer("grundy_counts", "By Grundy value, from 0", histogram_json(row->by_grundy, MAX_GENUS));
  answer("drops", "Moves by genus lost, from 1", histogram_json(row->by_drop + 1, MAX_GENUS - 1));
  answer_count("symmetric", "Symmetric", row->symmetric[0]);
  answer_count("symmetric_p", "  P-positions", row->symmetric[1]);
  answer_count("pseudo_symmetric", "Pseudo-symmetric", row->pseudo_symmetric[0]);
  answer_count("pseudo_symmetric_p", "  P-positions", row->pseudo_symmetric[1]);
}

static void show_census(unsigned last, bool detailed, bool listed) {
  struct sylver_census census;
  sylver_take_census(last, detailed, listed, &census);
  answer_genera(&census, last);
  answer_checks(&census, last);
  if (detailed) answer_detail(&census.row[last]);
  if (listed) answer_table("positions", "P-positions of the last genus");
  for (size_t i = 0; listed && i < census.row[last].p_positions && !ferror(stdout); i++) {
    struct sylver_position position = position_of(census.p_positions[i]);
    answer_row(json_pack("{so so}", "gaps", gaps_json(&position), "generators",
                         generators_json(&position)));
  }
  answer_note("Every count is exact.  They prove nothing about a genus above %u.", last);
  free(census.p_positions);
}

static json_t *winning_moves(const follower_tree *tree, const struct sylver_position *position) {
  json_t *moves = json_array();
  for (unsigned move = 2, frobenius = position_frobenius(position); move <= frobenius; move++) {
    if (!position_has_gap(position, move)) continue;
    struct sylver_position after = position_after(position, move);
    if (tree_value(tree, &after) == 0) json_array_append_new(moves, count_json(move));
  }
  return moves;
}

static void answer_strip(const struct sylver_position *position) {
  char strip[2 * MAX_GRUNDY_GAP], *end = strip;
  for (unsigned x = 0, frobenius = position_frobenius(position); x <= frobenius + 1; x++) {
    if (x % STRIP_WIDTH == 0) end += snprintf(end, 16, "\n%7u |", x);
    if (x % 10 == 0) *end++ = ' ';
    *end++ = position_has_gap(position, x) ? 'o' : '.';
  }
  answer_note("Numbers that can still be named (o):%.*s", (int)(end - strip), strip);
}

/* Fills *position and solves it, or refuses it.  `label` names it while progress is shown. */
static follower_tree solve_named(const unsigned *named, size_t count, const char *label,
                                 struct sylver_position *position) {
  follower_tree tree;
  struct failure failure;
  if (!position_from_named(named, count, position, &failure) ||
      !tree_solve(position, label, &tree, &failure))
    refuse("%s", failure.message);
  return tree;
}

static void show_position(const char *text) {
  number_list named = question_numbers("position", text, 2, MAX_NAMED);
  if (gcd_of(named.item, named.count) == 2)
    refuse(
        "the numbers have gcd 2, so there are infinitely many moves to list; add --outcome to find "
        "who wins");
  struct sylver_position position;
  follower_tree tree = solve_named(named.item, named.count, "sylver", &position);
  unsigned grundy = tree_value(&tree, &position), frobenius = position_frobenius(&position);
  answer_strip(&position);
  answer("gaps", "Gaps", gaps_json(&position));
  answer("generators", "Minimal generators", generators_json(&position));
  answer_count("genus", "Genus", position_genus(&position));
  answer_count("frobenius", "Largest gap (Frobenius number)", frobenius);
  answer_count("grundy", "Grundy value", grundy);
  answer("outcome", OUTCOME_LABEL, json_string(grundy ? "N" : "P"));
  answer("winning_moves", "Winning moves", winning_moves(&tree, &position));
  answer_table("moves", "Moves, and what they leave");
  for (unsigned move = 2; move <= frobenius; move++) {
    if (!position_has_gap(&position, move)) continue;
    struct sylver_position after = position_after(&position, move);
    answer_row(json_pack("{si si si so}", "move", move, "genus", position_genus(&after), "grundy",
                         tree_value(&tree, &after), "winning_replies",
                         winning_moves(&tree, &after)));
  }
  free(tree.item);
  free(named.item);
}

/* A limit of 0 means that there was no search. */
static void answer_outcome(json_t *generators, struct sylver_result result, uint64_t limit) {
  static const char *const NAMES[] = {"undecided", "P", "N"};
  answer("generators", "Minimal generators", generators);
  answer("outcome", OUTCOME_LABEL, json_string(NAMES[result.outcome]));
  answer("winning_move", "A winning move", null_if_zero(result.move));
  answer_count("searched", "Positions searched", result.work);
  if (result.outcome == OUTCOME_P || result.move) return;
  if (result.outcome == OUTCOME_N)
    answer_note("The mover wins by Hutchings's theorem, which does not say how.");
  if (limit && result.work >= limit)
    answer_note("The search stopped at its limit of %s positions.  --limit raises it.",
                count_text(limit).text);
  else
    answer_note("The position is too large to search, whatever --limit is.");
}

/* `limit` is 0 without --limit. */
static void show_outcome(const char *text, uint64_t limit) {
  number_list named = question_numbers("position", text, 2, MAX_NAMED);
  struct sylver_position position;
  struct failure failure;
  if (position_from_named(named.item, named.count, &position, &failure)) {
    if (!limit) limit = is_won_by_theorem(&position) ? DEFAULT_MOVE_LIMIT : DEFAULT_LIMIT;
    answer_outcome(generators_json(&position), sylver_outcome(&position, limit), limit);
  } else {
    /* Two coprime numbers are always symmetric (Sylvester), however large. */
    if (named.count != 2 || gcd_of(named.item, 2) != 1) refuse("%s", failure.message);
    qsort(named.item, 2, sizeof *named.item, compare_unsigned);
    answer_outcome(counts_json(named.item, 2), (struct sylver_result){.outcome = OUTCOME_N}, 0);
  }
  free(named.item);
}

static void show_openings(unsigned largest) {
  json_t *openings = json_array(), *lost = json_array();
  for (unsigned a = 2; a < largest; a++)
    for (unsigned b = a + 1; b <= largest; b++) {
      const unsigned named[2] = {a, b};
      if (gcd_of(named, 2) != 1) continue;
      char label[32];
      (void)snprintf(label, sizeof label, "{%u,%u}", a, b);
      struct sylver_position position;
      follower_tree tree = solve_named(named, 2, label, &position);
      bool won = tree_value(&tree, &position) > 0;
      json_array_append_new(
          openings,
          json_pack("{so si si ss so}", "generators", counts_json(named, 2), "genus",
                    position_genus(&position), "frobenius", position_frobenius(&position),
                    "outcome", won ? "N" : "P", "winning_moves", winning_moves(&tree, &position)));
      if (!won) json_array_append_new(lost, counts_json(named, 2));
      free(tree.item);
    }
  answer("openings", "Coprime openings", openings);
  answer("p_openings", "Lost for the mover", lost);
}

bool study_sylver(int argc, char **argv, struct failure *failure) {
  const char *genus = NULL, *list = NULL, *detail = NULL, *position = NULL, *outcome = NULL,
             *limit = NULL, *openings = NULL;
  const struct flag flags[] = {
      {"genus", "G", "count the P-positions of each genus up to G, at most 36", &genus},
      {"list", NULL, "list those of genus G", &list},
      {"detail", NULL, "genus G, at most 32, by value, multiplicity and symmetry", &detail},
      {"position", "A,B,...", "solve the position in which these were named, move by move",
       &position},
      {"outcome", NULL, "only who wins it, and one move; takes larger positions, and gcd 2",
       &outcome},
      {"limit", "N", "with --outcome: give up after N positions (default 2^28)", &limit},
      {"openings", "N", "solve each coprime pair up to N, at most 20", &openings},
      {0}};
  if (!question_read(&usage, flags, argc, argv, &(struct operands){0}, failure)) return false;
  if (position && outcome) {
    question_allows("--outcome", "position outcome limit");
    uint64_t count = 0;
    if (limit && !flag_count("limit", limit, 1, MAX_LIMIT, &count, failure)) return false;
    show_outcome(position, count);
  } else if (position) {
    question_allows("--position alone", "position");
    show_position(position);
  } else if (openings) {
    question_allows("--openings", "openings");
    show_openings(question_count("openings", openings, 3, MAX_OPENING));
  } else if (genus) {
    question_allows("--genus", "genus list detail");
    unsigned last = detail ? question_count("genus with --detail", genus, 1, MAX_DETAILED_GENUS)
                           : question_count("genus", genus, 1, MAX_GENUS);
    show_census(last, detail, list);
  } else {
    refuse("give one of --genus, --position and --openings");
  }
  return answer_end(failure);
}
