/* octab-study lasker: which splits do the values of Lasker's Nim depend on? */
#include <strings.h>

#include "study/common/answer.h"
#include "study/common/meter.h"
#include "study/common/question.h"
#include "study/lasker/sum.h"
#include "study/studies.h"

enum { MAX_HEAPS = 1000000, MAX_SWEEP = 20, MAX_THRESHOLDS = 10000, METER_HEAPS = 64 };

static const struct usage usage = {
    "[--splits RULE] [--min-heap M] [--cap K] QUESTION",
    "Lasker's Nim (take any number of counters from a heap, or split it in two) with its moves\n"
    "restricted.  QUESTION is --heaps N, which compares G(0..N) with Lasker's formula; that with\n"
    "one of --table, --sweep, --thresholds and --needed; --heap N; or --sum HEAP,...",
    "octab-study lasker --splits 1,3 --heaps 100", 0, 0};

struct agreement {
  unsigned agree;
  unsigned first_difference; /* 0 for none: heap 0 always agrees */
};

static struct agreement agreement_of(const unsigned *values, unsigned last) {
  struct agreement found = {0};
  for (unsigned heap = last + 1; heap-- > 0;)
    if (values[heap] == lasker_formula(heap))
      found.agree++;
    else
      found.first_difference = heap;
  return found;
}

static void answer_proof(const struct lasker_rule *rule, unsigned last, struct hit hit) {
  if (!rule->cap) {
    answer("proved", NULL, json_null());
    answer_note("Nothing is proved past heap %u.", last);
    return;
  }
  unsigned needed = hit.period && !hit.saltus ? lasker_proof_heap(rule, hit) : 0;
  answer("proved", "Proved for all heaps (Guy-Smith)", json_boolean(needed && needed <= last));
  if (needed > last) answer_note("A proof needs the period to hold to heap %u.", needed);
}

static void show_values(const struct lasker_rule *rule, unsigned last) {
  unsigned *values = lasker_values(rule, last);
  struct agreement found = agreement_of(values, last);
  bool nim = true;
  for (unsigned heap = 0; heap <= last; heap++) nim &= values[heap] == heap;
  answer_table(NULL, "Values beside Lasker's formula");
  for (unsigned heap = 0; !answer_is_json && heap <= last; heap++) {
    unsigned formula = (unsigned)lasker_formula(heap);
    answer_row(json_pack("{si si si sb}", "heap", heap, "value", values[heap], "formula", formula,
                         "agree", values[heap] == formula));
  }
  answer("values", NULL, counts_json(values, last + 1));
  answer_count(NULL, "Heaps compared", last + 1);
  answer_count("agree", "  agree with the formula", found.agree);
  answer("keeps_formula", "  all agree", json_boolean(!found.first_difference));
  answer("first_difference", "  first difference", null_if_zero(found.first_difference));
  answer("equals_nim", "  all have G(n) = n", json_boolean(nim));
  struct hit hit = window_hit(values, last);
  hit_answer(hit);
  answer_proof(rule, last, hit);
  free(values);
}

/* Changes *rule into the i-th rule to compare.  `size` is storage for its list of sizes. */
typedef void variation(struct lasker_rule *rule, unsigned i, unsigned *size);

static struct agreement *try_rules(const struct lasker_rule *given, unsigned last, unsigned count,
                                   variation *vary) {
  struct agreement *found = allocate(count, sizeof *found);
  meter_start("lasker", "heaps", (uint64_t)count * last);
#pragma omp parallel for schedule(dynamic)
  for (unsigned i = 0; i < count; i++) {
    struct lasker_rule rule = *given;
    unsigned size[MAX_SWEEP];
    vary(&rule, i, size);
    unsigned *values = lasker_values(&rule, last);
    found[i] = agreement_of(values, last);
    free(values);
  }
  return found;
}

static const struct {
  const char *name;
  enum splits splits;
  unsigned size, min_heap;
} TABLE[] = {
    {"all", SPLITS_ALL, 0, 0},  {"1", SPLITS_LISTED, 1, 0},        {"2", SPLITS_LISTED, 2, 0},
    {"odd", SPLITS_ODD, 0, 0},  {"unequal", SPLITS_UNEQUAL, 0, 0}, {"equal", SPLITS_EQUAL, 0, 0},
    {"3", SPLITS_LISTED, 3, 0}, {"even", SPLITS_EVEN, 0, 0},       {"min-heap 5", SPLITS_ALL, 0, 5},
};

static void vary_by_table(struct lasker_rule *rule, unsigned i, unsigned *size) {
  *size = TABLE[i].size;
  *rule = (struct lasker_rule){TABLE[i].splits, size, 1, TABLE[i].min_heap, rule->cap};
}

static void vary_threshold(struct lasker_rule *rule, unsigned i, unsigned *size) {
  (void)size;
  rule->min_heap = i + 1;
}

/* Size k is in the set if bit k - 1 of i + 1 is. */
static void vary_sizes(struct lasker_rule *rule, unsigned i, unsigned *size) {
  *rule = (struct lasker_rule){SPLITS_LISTED, size, 0, rule->min_heap, rule->cap};
  for (unsigned set = i + 1; set; set &= set - 1)
    size[rule->sizes++] = (unsigned)__builtin_ctz(set) + 1;
}

static void note_window(unsigned last) {
  answer_note("Compared over the %u heaps 0 to %u only.", last + 1, last);
}

/* Compares each --min-heap up to `thresholds`, or if that is 0, the rules of TABLE. */
static void show_rules(const struct lasker_rule *rule, unsigned last, unsigned thresholds) {
  unsigned count = thresholds ? thresholds : sizeof TABLE / sizeof *TABLE;
  struct agreement *found =
      try_rules(rule, last, count, thresholds ? vary_threshold : vary_by_table);
  answer_table("rows", "Agreement with Lasker's formula");
  for (unsigned i = 0; i < count; i++)
    answer_row(json_pack("{so si so}", thresholds ? "min_heap" : "rule",
                         thresholds ? count_json(i + 1) : json_string(TABLE[i].name), "agree",
                         found[i].agree, "first_difference",
                         null_if_zero(found[i].first_difference)));
  note_window(last);
  free(found);
}

static json_t *set_of_sizes(unsigned i) {
  struct lasker_rule rule = {0};
  unsigned size[MAX_SWEEP];
  vary_sizes(&rule, i, size);
  return counts_json(size, rule.sizes);
}

static json_t *set_row(const struct agreement *found, unsigned i) {
  return json_pack("{so so}", "sizes", set_of_sizes(i), "first_difference",
                   null_if_zero(found[i].first_difference));
}

static bool breaks_criterion(const struct agreement *found, unsigned i) {
  bool holds_1_or_2 = (i + 1) & 3, keeps = !found[i].first_difference;
  return holds_1_or_2 != keeps;
}

static void show_sweep(const struct lasker_rule *rule, unsigned last, unsigned largest) {
  unsigned sets = (1U << largest) - 1, failures = 0;
  struct agreement *found = try_rules(rule, last, sets, vary_sizes);
  json_t *losing = json_array();
  for (unsigned i = 0; i < sets; i++) {
    if (found[i].first_difference) json_array_append_new(losing, set_of_sizes(i));
    failures += breaks_criterion(found, i);
  }
  answer_count("sets", "Sets of sizes", sets);
  answer_count("keep", "  keep Lasker's formula", sets - json_array_size(losing));
  answer_count("lose", "  lose it", json_array_size(losing));
  answer_count("criterion_failures", "  break \"keeps it iff it holds 1 or 2\"", failures);
  answer("losing_sets", NULL, losing);
  answer_table(NULL, "Sets that lose the formula");
  for (unsigned i = 0; !answer_is_json && i < sets; i++)
    if (found[i].first_difference) answer_row(set_row(found, i));
  answer_table("criterion_failure_list", "Sets that break the criterion");
  for (unsigned i = 0; i < sets; i++)
    if (breaks_criterion(found, i)) answer_row(set_row(found, i));
  note_window(last);
  free(found);
}

struct need {
  unsigned offered, needed, working;
};

/* `parts` and `taken_at` are work space.  taken_at[v] is the last heap with a take worth v. */
static struct need need_of(const struct lasker_rule *rule, const unsigned *values, unsigned heap,
                           unsigned *parts, unsigned *taken_at) {
  struct need need = {.offered = lasker_splits(rule, heap, parts)};
  for (unsigned left = lasker_least_left(rule, heap); left < heap; left++)
    taken_at[values[left]] = heap;
  for (unsigned value = 0; value < values[heap]; value++) need.needed += taken_at[value] != heap;
  for (unsigned i = 0; i < need.offered; i++) {
    unsigned value = values[parts[i]] ^ values[heap - parts[i]];
    need.working += value < values[heap] && taken_at[value] != heap;
  }
  return need;
}

static void show_needed(const struct lasker_rule *rule, unsigned last) {
  unsigned *values = lasker_values(rule, last);
  struct need *needs = allocate(last + 1, sizeof *needs);
  meter_start("needed splits", "heaps", last);
#pragma omp parallel
  {
    unsigned *parts = allocate(last / 2, sizeof *parts);
    unsigned *taken_at = allocate(lasker_value_bound(last), sizeof *taken_at);
#pragma omp for schedule(dynamic, METER_HEAPS) nowait
    for (unsigned heap = 1; heap <= last; heap++) {
      needs[heap] = need_of(rule, values, heap, parts, taken_at);
      if (heap % METER_HEAPS == 0) meter_add(METER_HEAPS);
    }
    free(parts);
    free(taken_at);
  }
  uint64_t offered = 0, needed = 0, working = 0;
  answer_table("per_heap", "Splits of each heap");
  for (unsigned heap = 1; heap <= last; heap++) {
    struct need need = needs[heap];
    answer_row(json_pack("{si si si si}", "heap", heap, "offered", need.offered, "needed",
                         need.needed, "working", need.working));
    offered += need.offered;
    needed += need.needed;
    working += need.working;
  }
  answer_count("offered", "Splits offered", offered);
  answer_count("needed", "Values below G(n) that no take reaches", needed);
  answer_count("working", "Splits that reach such a value", working);
  free(needs);
  free(values);
}

static void show_heap(const struct lasker_rule *rule, unsigned heap) {
  unsigned *values = lasker_values(rule, heap), *parts = allocate(heap / 2, sizeof *parts);
  answer_table("takes", "Takes");
  for (unsigned left = heap; left-- > lasker_least_left(rule, heap);)
    answer_row(json_pack("{si si si}", "take", heap - left, "leaves", left, "value", values[left]));
  answer_table("splits", "Splits");
  for (unsigned i = 0, count = lasker_splits(rule, heap, parts); i < count; i++)
    answer_row(json_pack("{s[ii] si}", "parts", parts[i], heap - parts[i], "value",
                         values[parts[i]] ^ values[heap - parts[i]]));
  answer_count("grundy", "Grundy value, the mex of these", values[heap]);
  free(parts);
  free(values);
}

static void show_sum(const struct lasker_rule *rule, const char *text) {
  wide_number_list heaps =
      lasker_is_unrestricted(rule)
          ? question_wide_numbers("sum", text, 0, UINT64_C(1) << 63)
          : question_wide_numbers("sum with restricted moves", text, 0, MAX_HEAPS);
  uint64_t *values = allocate(heaps.count, sizeof *values);
  struct heap_move move;
  uint64_t value = lasker_solve_sum(rule, heaps.item, heaps.count, values, &move);
  answer("heaps", "Heaps", wide_counts_json(heaps.item, heaps.count));
  answer("values", "Their values", wide_counts_json(values, heaps.count));
  answer_count("value", "Value of the sum", value);
  answer_winner(value != 0);
  answer_move(move);
  free(values);
  free(heaps.item);
}

/* Returns the storage of the rule's sizes, if it lists any. */
static unsigned *read_splits(const char *text, struct lasker_rule *rule) {
  static const char *const NAMES[] = {"all", "none", "equal", "unequal", "odd", "even"};
  for (rule->splits = 0; rule->splits < SPLITS_LISTED; rule->splits++)
    if (strcasecmp(text, NAMES[rule->splits]) == 0) return NULL;
  if (!strpbrk(text, "0123456789"))
    refuse(
        "--splits must be all, none, equal, unequal, odd, even or a list of sizes such as 1,3, "
        "not '%.60s'",
        text);
  number_list sizes = question_numbers("splits", text, 1, MAX_HEAPS);
  qsort(sizes.item, sizes.count, sizeof *sizes.item, compare_unsigned);
  for (size_t i = 0; i < sizes.count; i++)
    if (i == 0 || sizes.item[i] != sizes.item[i - 1]) sizes.item[rule->sizes++] = sizes.item[i];
  rule->size = sizes.item;
  return sizes.item;
}

bool study_lasker(int argc, char **argv, struct failure *failure) {
  const char *heaps = NULL, *splits = NULL, *min_heap = NULL, *cap = NULL, *table = NULL,
             *sweep = NULL, *thresholds = NULL, *needed = NULL, *heap = NULL, *sum = NULL;
  const struct flag flags[] = {
      {"splits", "RULE", "all (default), none, equal, unequal, odd, even, or sizes: 1,3", &splits},
      {"min-heap", "M", "only heaps of M or more may split", &min_heap},
      {"cap", "K", "take at most K counters; tries to prove the period", &cap},
      {"heaps", "N", "heaps 0 to N, at most 1,000,000", &heaps},
      {"table", NULL, "compare nine standard rules", &table},
      {"sweep", "K", "try every set of sizes within 1..K, at most 20", &sweep},
      {"thresholds", "M", "try each --min-heap from 1 to M, at most 10,000", &thresholds},
      {"needed", NULL, "count the splits offered, and those that matter", &needed},
      {"heap", "N", "list the options of one heap", &heap},
      {"sum", "HEAP,...", "who wins a position, and a winning move", &sum},
      {0}};
  if (!question_read(&usage, flags, argc, argv, &(struct operands){0}, failure)) return false;
  struct lasker_rule rule = {0};
  unsigned *sizes = splits ? read_splits(splits, &rule) : NULL;
  if (min_heap) rule.min_heap = question_count("min-heap", min_heap, 1, MAX_HEAPS);
  if (cap) rule.cap = question_count("cap", cap, 1, MAX_HEAPS);
  unsigned last = sum || heap ? 0 : question_count("heaps", heaps, 0, MAX_HEAPS);
  if (sum) {
    question_allows("--sum", "sum splits min-heap cap");
    show_sum(&rule, sum);
  } else if (heap) {
    question_allows("--heap", "heap splits min-heap cap");
    show_heap(&rule, question_count("heap", heap, 0, MAX_HEAPS));
  } else if (table) {
    question_allows("--table", "table heaps cap");
    show_rules(&rule, last, 0);
  } else if (sweep) {
    question_allows("--sweep", "sweep heaps min-heap cap");
    show_sweep(&rule, last, question_count("sweep", sweep, 1, MAX_SWEEP));
  } else if (thresholds) {
    question_allows("--thresholds", "thresholds heaps splits cap");
    show_rules(&rule, last, question_count("thresholds", thresholds, 1, MAX_THRESHOLDS));
  } else if (needed) {
    show_needed(&rule, last);
  } else {
    show_values(&rule, last);
  }
  free(sizes);
  return answer_end(failure);
}
