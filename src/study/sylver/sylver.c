#include "study/sylver/sylver.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/quantity.h"
#include "study/common/answer.h"
#include "study/common/question.h"
#include "study/sylver/census.h"
#include "study/sylver/position.h"

/* Every opening up to MAX_OPENING has at most MAX_FOLLOWERS followers. */
enum { MAX_OPENING = 17, MAX_NAMED = 1000000000, STRIP_WIDTH = 60 };

static const struct usage usage = {
    "{--genus G [--list] [--detail] | --position A,B,... | --openings N}",
    "Sylver Coinage: players name numbers that are not sums of those named, and who names 1\n"
    "loses.  The genus is how many can still be named.  In a P-position the mover loses.",
    "octab-study sylver --position 4,9,14,15", 0, 0};

static json_t *as_gap_list(const struct gaps *gaps) {
  json_t *list = json_array();
  for (unsigned x = 1, frobenius = gaps_frobenius(gaps); x <= frobenius; x++)
    if (is_gap(gaps, x)) json_array_append_new(list, as_count(x));
  return list;
}

static json_t *as_generators(const struct gaps *gaps) {
  unsigned generators[GAP_LIMIT];
  unsigned count = gaps_generators(gaps, generators);
  return as_counts(generators, count);
}

static struct gaps widened(gap_set set) {
  return (struct gaps){{(uint64_t)set, (uint64_t)(set >> 64)}};
}

static double share_of(const struct genus_row *row) {
  return 100.0 * (double)row->p_positions / (double)row->semigroups;
}

static json_t *census_row(const void *context, size_t i) {
  const struct genus_row *row = &((const struct sylver_census *)context)->row[i + 1];
  return json_pack("{si so so sf}", "genus", (int)i + 1, "semigroups", as_count(row->semigroups),
                   "p_positions", as_count(row->p_positions), "share", share_of(row));
}

static void answer_parity(const struct sylver_census *census, unsigned last) {
  double min_odd = 100, max_even = 0;
  uint64_t total = 0, even_p = 0, first_even = 0;
  for (unsigned genus = 1; genus <= last; genus++) {
    const struct genus_row *row = &census->row[genus];
    double share = share_of(row);
    total += row->semigroups;
    if (genus % 2) {
      if (share < min_odd) min_odd = share;
      continue;
    }
    if (share > max_even) max_even = share;
    if (!even_p && row->p_positions) first_even = genus;
    even_p += row->p_positions;
  }
  answer_count("total", "Semigroups", total);
  answer("min_odd_share", "Least share at an odd genus, per cent", json_real(min_odd));
  answer("max_even_share", "Greatest share at an even genus, per cent",
         last > 1 ? json_real(max_even) : json_null());
  answer("separated", "  below every odd share",
         last > 1 ? json_boolean(min_odd > max_even) : json_null());
  answer_count("even_p_total", "P-positions of even genus", even_p);
  answer("first_even_genus", "  first at genus", as_count_or_null(first_even));
}

static void answer_checks(const struct sylver_census *census, unsigned last) {
  uint64_t checked = 0, failures = 0, wrong_genus = 0;
  struct gaps witness = {{0}};
  for (unsigned genus = last; genus > 0; genus--) {
    const struct genus_row *row = &census->row[genus];
    if (row->semigroups != sylver_published_count(genus)) wrong_genus = genus;
    if (row->frobenius_failures) witness = widened(row->frobenius_witness);
    checked += row->frobenius_checked;
    failures += row->frobenius_failures;
  }
  answer("counts_ok", "Counts agree with OEIS A007323", json_boolean(!wrong_genus));
  answer("counts_witness", wrong_genus ? "  first differ at genus" : NULL,
         as_count_or_null(wrong_genus));
  answer_count("frobenius_checked", "Largest gap named, in positions", checked);
  answer_count("frobenius_failures", "  genus fell by other than 1", failures);
  answer("frobenius_witness", failures ? "  first with the gaps" : NULL,
         failures ? as_gap_list(&witness) : json_null());
}

/* Without the zeros at its end. */
static json_t *as_histogram(const uint64_t *counts, size_t length) {
  while (length > 0 && !counts[length - 1]) length--;
  json_t *list = json_array();
  for (size_t i = 0; i < length; i++) json_array_append_new(list, as_count(counts[i]));
  return list;
}

static json_t *multiplicity_row(const void *context, size_t multiplicity) {
  const uint64_t *counts = ((const struct genus_row *)context)->by_multiplicity[multiplicity];
  if (!counts[0]) return NULL;
  return json_pack("{si so so}", "multiplicity", (int)multiplicity, "semigroups",
                   as_count(counts[0]), "p_positions", as_count(counts[1]));
}

static void answer_detail(const struct genus_row *row) {
  answer_table("by_multiplicity", "The last genus, by multiplicity", MAX_GENUS + 2,
               multiplicity_row, row);
  answer("grundy_counts", "By Grundy value, from 0", as_histogram(row->by_grundy, MAX_GENUS));
  answer("drops", "Moves by genus lost, from 1", as_histogram(row->by_drop + 1, MAX_GENUS - 1));
  answer_count("symmetric", "Symmetric", row->symmetric[0]);
  answer_count("symmetric_p", "  P-positions", row->symmetric[1]);
  answer_count("pseudo_symmetric", "Pseudo-symmetric", row->pseudo_symmetric[0]);
  answer_count("pseudo_symmetric_p", "  P-positions", row->pseudo_symmetric[1]);
}

static json_t *p_position_row(const void *positions, size_t i) {
  struct gaps gaps = widened(((const gap_set *)positions)[i]);
  return json_pack("{so so}", "gaps", as_gap_list(&gaps), "generators", as_generators(&gaps));
}

static void show_census(unsigned last, bool detailed, bool listed, bool json) {
  struct sylver_census census;
  sylver_take_census(last, detailed, listed, &census);
  answer_begin(json);
  answer_table("rows", "P-positions by genus, with their share in per cent", last, census_row,
               &census);
  answer_parity(&census, last);
  answer_checks(&census, last);
  if (detailed) answer_detail(&census.row[last]);
  if (listed)
    answer_table("positions", "P-positions of the last genus", census.row[last].p_positions,
                 p_position_row, census.p_positions);
  answer_note("Every count is exact.  Nothing is proved of a genus past %u.", last);
  free(census.p_positions);
}

static json_t *winning_moves(const struct sylver_solution *solution, const struct gaps *gaps) {
  json_t *moves = json_array();
  for (unsigned move = 2; move < GAP_LIMIT; move++) {
    if (!is_gap(gaps, move)) continue;
    struct gaps after = gaps_after(gaps, move);
    if (sylver_grundy(solution, &after) == 0) json_array_append_new(moves, as_count(move));
  }
  return moves;
}

static void answer_strip(const struct gaps *gaps) {
  char strip[2 * GAP_LIMIT], *end = strip;
  for (unsigned x = 0, frobenius = gaps_frobenius(gaps); x <= frobenius + 1; x++) {
    if (x % STRIP_WIDTH == 0) end += snprintf(end, 16, "\n%7u |", x);
    if (x % 10 == 0) *end++ = ' ';
    *end++ = is_gap(gaps, x) ? 'o' : '.';
  }
  answer_note("Numbers that can still be named (o):%.*s", (int)(end - strip), strip);
}

static void show_position(const struct gaps *gaps, bool json) {
  struct sylver_solution solution = sylver_solve(gaps, "sylver");
  json_t *moves = json_array();
  for (unsigned move = 2; move < GAP_LIMIT; move++) {
    if (!is_gap(gaps, move)) continue;
    struct gaps after = gaps_after(gaps, move);
    json_array_append_new(
        moves, json_pack("{si si si so}", "move", move, "genus", gaps_genus(&after), "grundy",
                         sylver_grundy(&solution, &after), "winning_replies",
                         winning_moves(&solution, &after)));
  }
  unsigned grundy = sylver_grundy(&solution, gaps);
  answer_begin(json);
  answer_strip(gaps);
  answer("gaps", "Gaps", as_gap_list(gaps));
  answer("generators", "Minimal generators", as_generators(gaps));
  answer_count("genus", "Genus", gaps_genus(gaps));
  answer_count("frobenius", "Largest gap (Frobenius number)", gaps_frobenius(gaps));
  answer_count("grundy", "Grundy value", grundy);
  answer("outcome", "Outcome (P: the mover loses, N: wins)", json_string(grundy ? "N" : "P"));
  answer("winning_moves", "Winning moves", winning_moves(&solution, gaps));
  answer("moves", "Moves, and what they leave", moves);
  sylver_solution_free(&solution);
}

static bool ask_position(const char *text, bool json, struct failure *failure) {
  number_list named = {0};
  struct gaps gaps;
  bool valid = question_numbers("position", text, 2, MAX_NAMED, &named, failure) &&
               gaps_left_by(named.item, named.count, &gaps, failure);
  free(named.item);
  if (!valid) return false;
  if (!sylver_fits(&gaps))
    return fail(failure, STATUS_USAGE,
                "the position is too large: the limit is %s positions that can follow from it",
                count_text(MAX_FOLLOWERS).text);
  show_position(&gaps, json);
  return true;
}

static void show_openings(unsigned largest, bool json) {
  json_t *openings = json_array(), *lost = json_array();
  for (unsigned a = 2; a < largest; a++)
    for (unsigned b = a + 1; b <= largest; b++) {
      const unsigned named[2] = {a, b};
      struct gaps gaps;
      struct failure not_coprime;
      if (!gaps_left_by(named, 2, &gaps, &not_coprime)) continue;
      char label[32];
      (void)snprintf(label, sizeof label, "{%u,%u}", a, b);
      struct sylver_solution solution = sylver_solve(&gaps, label);
      bool won = sylver_grundy(&solution, &gaps) > 0;
      json_array_append_new(
          openings, json_pack("{so si si ss so}", "generators", as_counts(named, 2), "genus",
                              gaps_genus(&gaps), "frobenius", gaps_frobenius(&gaps), "outcome",
                              won ? "N" : "P", "winning_moves", winning_moves(&solution, &gaps)));
      if (!won) json_array_append_new(lost, as_counts(named, 2));
      sylver_solution_free(&solution);
    }
  answer_begin(json);
  answer("openings", "Coprime openings", openings);
  answer("p_openings", "Lost for the mover", lost);
}

bool study_sylver(int argc, char **argv, struct failure *failure) {
  const char *genus = NULL, *list = NULL, *detail = NULL, *position = NULL, *openings = NULL,
             *json = NULL;
  const struct flag flags[] = {
      {"genus", "G", "count the P-positions of each genus up to G, at most 36", &genus},
      {"list", NULL, "list those of genus G", &list},
      {"detail", NULL, "genus G, at most 32, by value, multiplicity and symmetry", &detail},
      {"position", "A,B,...", "solve the position where these were named; gcd 1", &position},
      {"openings", "N", "solve each coprime pair up to N, at most 17", &openings},
      {"json", NULL, "print one JSON object", &json},
      {0}};
  struct operands operands;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure)) return false;
  unsigned count = 0;
  if (position) {
    if (!question_allows(flags, "--position", "position", failure) ||
        !ask_position(position, json, failure))
      return false;
  } else if (openings) {
    if (!question_allows(flags, "--openings", "openings", failure) ||
        !question_count("openings", openings, 3, MAX_OPENING, &count, failure))
      return false;
    show_openings(count, json);
  } else if (genus) {
    if (!question_count(detail ? "genus with --detail" : "genus", genus, 1,
                        detail ? MAX_DETAILED_GENUS : MAX_GENUS, &count, failure))
      return false;
    show_census(count, detail, list, json);
  } else {
    return fail(failure, STATUS_USAGE, "give one of --genus, --position and --openings");
  }
  answer_end();
  return true;
}
