#include "study/genus/sweep.h"

#include "study/common/answer.h"
#include "study/common/dictionary.h"

struct sum {
  const struct heap_game *game;
  unsigned parts, heap[3]; /* rising */
  const struct symbol *part[3], *symbol;
  struct sum *next_in_file;
  uint8_t wild_parts;
  bool base_ok, rule_ok;
};

struct sweep {
  unsigned parts, last;
  LIST(struct sum) sums;
  uint64_t wild_heaps;
  struct dictionary wild_symbols; /* the texts of those heaps' symbols */
};

static void sweep_game(struct sweep *sweep, const struct heap_game *game) {
  unsigned parts = sweep->parts, last = sweep->last;
  size_t first = sweep->sums.count;
  for (unsigned a = 1; a <= last; a++)
    for (unsigned b = a; b <= last; b++)
      for (unsigned c = b; c <= (parts == 3 ? last : b); c++)
        PUSH(sweep->sums, (struct sum){game, parts, .heap = {a, b, c}});
  struct sum *sums = sweep->sums.item;
  struct genus_search *search =
      genus_search(game, (struct heaps){(unsigned[]){last, last, last}, parts});
#pragma omp parallel for schedule(dynamic)
  for (size_t i = first; i < sweep->sums.count; i++)
    sums[i].symbol = genus_symbol(search, (struct heaps){sums[i].heap, parts});

  /* Bases are checked against the engine's values, which share nothing with the search. */
  const struct symbol *symbols[MAX_GENUS_HEAP + 1] = {0};
  uint16_t values[MAX_GENUS_HEAP + 1] = {0};
  for (unsigned heap = 1; heap <= last; heap++) {
    const struct symbol *symbol = symbols[heap] = genus_symbol(search, (struct heaps){&heap, 1});
    values[heap] = (uint16_t)(game->nim ? heap : game_value(&game->octal, values, heap));
    sweep->wild_heaps += !symbol->tame;
    if (!symbol->tame) dictionary_add(&sweep->wild_symbols, symbol->text, strlen(symbol->text));
  }
  genus_search_free(search);
  for (struct sum *sum = sums + first; sum < sums + sweep->sums.count; sum++) {
    unsigned base = 0;
    for (unsigned j = 0; j < parts; j++) {
      sum->part[j] = symbols[sum->heap[j]];
      sum->wild_parts += !sum->part[j]->tame;
      base ^= values[sum->heap[j]];
    }
    sum->base_ok = sum->symbol->base == base;
    sum->rule_ok = sum->symbol == symbol_by_tame_rule(sum->part, parts);
  }
}

static json_t *sum_row(const struct sum *sum) {
  json_t *symbols = json_array();
  for (unsigned i = 0; i < sum->parts; i++)
    json_array_append_new(symbols, json_string(sum->part[i]->text));
  return json_pack("{ss so so ss sb}", "game", sum->game->octal.name, "heaps",
                   counts_json(sum->heap, sum->parts), "symbols", symbols, "sum", sum->symbol->text,
                   "rule_ok", sum->rule_ok);
}

static void answer_tame_rule(const struct sweep *sweep) {
  uint64_t count[2] = {0}, rule_ok[2] = {0}, base_failures = 0; /* tame, wild */
  for (size_t i = 0; i < sweep->sums.count; i++) {
    const struct sum *sum = &sweep->sums.item[i];
    count[sum->wild_parts > 0]++;
    rule_ok[sum->wild_parts > 0] += sum->rule_ok;
    base_failures += !sum->base_ok;
  }
  bool pairs = sweep->parts == 2;
  answer_count(pairs ? "pairs" : "triples", pairs ? "Pairs" : "Triples", sweep->sums.count);
  answer_count("base_failures", "  base is not the nim-sum of the bases", base_failures);
  answer_count(pairs ? "tame_pairs" : "tame_triples", "  all heaps tame", count[0]);
  answer_count("tame_rule_ok", "    the tame rule is right", rule_ok[0]);
  answer_count(pairs ? "wild_pairs" : "wild_triples", "  some heap wild", count[1]);
  answer_count("wild_rule_ok", "    the tame rule is right", rule_ok[1]);
}

static bool tails_add(const struct sum *pair) {
  /* That many terms reach two past the end of all three tails. */
  unsigned terms = pair->part[0]->length + pair->part[1]->length + pair->symbol->length;
  bool add = true;
  for (unsigned k = 0; k < terms; k++)
    add &= symbol_term(pair->symbol, k) ==
           (symbol_term(pair->part[0], k) ^ symbol_term(pair->part[1], k));
  return add;
}

static void answer_wild_pairs(const struct sweep *sweep) {
  uint64_t tails = 0, inherit = 0, tame_sums = 0, both = 0, both_tame = 0, both_closed = 0;
  for (size_t i = 0; i < sweep->sums.count; i++) {
    const struct sum *pair = &sweep->sums.item[i];
    if (!pair->wild_parts) continue;
    const struct symbol *sum = pair->symbol;
    tails += tails_add(pair);
    inherit += !sum->tame && (sum == pair->part[0] || sum == pair->part[1]);
    tame_sums += sum->tame;
    if (pair->wild_parts < 2) continue;
    both++;
    both_tame += sum->tame;
    both_closed += dictionary_find(&sweep->wild_symbols, sum->text, strlen(sum->text)) != NO_KEY;
  }
  answer_count("xor_tails_ok", "    the tails nim-add, term by term", tails);
  answer_count("inherit_ok", "    the sum copies a wild heap's symbol", inherit);
  answer_count("tame_sums", "    the sum is tame", tame_sums);
  answer_count("both_wild", "  both heaps wild", both);
  answer_count("both_wild_tame", "    the sum is tame", both_tame);
  answer_count("both_wild_closed", "    the sum has some wild heap's symbol", both_closed);
  answer_count("wild_heap_count", "Wild heaps", sweep->wild_heaps);
}

static void answer_conflicts(struct sum *const *files, size_t count) {
  json_t *conflicts = json_array(), *rows = json_array();
  size_t wild = 0;
  for (size_t i = 0; i < count; i++) {
    wild += files[i]->wild_parts > 0;
    if (!files[i]->next_in_file) continue;
    json_t *witnesses = json_array();
    for (const struct sum *pair = files[i]; pair; pair = pair->next_in_file) {
      json_t *row = json_pack("{si}", "conflict", (int)json_array_size(conflicts) + 1);
      json_t *witness = sum_row(pair);
      json_object_update(row, witness);
      json_array_append_new(rows, row);
      json_array_append_new(witnesses, witness);
    }
    json_array_append_new(conflicts, json_pack("{s[ss] so}", "symbols", files[i]->part[0]->text,
                                               files[i]->part[1]->text, "sums", witnesses));
  }
  answer_count("files", "Files (pairs with the same two symbols)", count);
  answer_count("wild_files", "  with a wild symbol", wild);
  answer_count("conflicts", "  conflicts: more than one sum", json_array_size(conflicts));
  answer(NULL, json_array_size(rows) ? "Conflicts, with a pair for each sum" : NULL, rows);
  answer("conflict_list", NULL, conflicts);
}

/* A file stands for all pairs with the same two symbols.  It links the first pair for each sum. */
static void answer_files(const struct sweep *sweep) {
  struct dictionary names = {0};
  struct sum **files = allocate(sweep->sums.count, sizeof(struct sum *));
  for (size_t i = 0; i < sweep->sums.count; i++) {
    struct sum *pair = &sweep->sums.item[i];
    bool swap = strcmp(pair->part[0]->text, pair->part[1]->text) > 0;
    const struct symbol *name[2] = {pair->part[swap], pair->part[!swap]};
    struct sum **link = &files[dictionary_add(&names, name, sizeof name)];
    while (*link && (*link)->symbol != pair->symbol) link = &(*link)->next_in_file;
    if (!*link) *link = pair;
  }
  answer_conflicts(files, dictionary_count(&names));
  free(files);
  dictionary_free(&names);
}

void genus_sweep(const struct heap_game *games, size_t count, unsigned parts, unsigned last) {
  struct sweep sweep = {.parts = parts, .last = last};
  for (size_t i = 0; i < count; i++) sweep_game(&sweep, &games[i]);
  const struct sum *sums = sweep.sums.item, *end = sums + sweep.sums.count;
  answer_tame_rule(&sweep);
  if (parts == 2) {
    answer_wild_pairs(&sweep);
    answer_files(&sweep);
    answer_table("wild_list", "Wild pairs");
    for (const struct sum *sum = sums; sum < end; sum++)
      if (sum->wild_parts) answer_row(sum_row(sum));
  }
  answer_table("tame_failure_list", "Tame heaps on which the rule fails");
  for (const struct sum *sum = sums; sum < end; sum++)
    if (!sum->wild_parts && !sum->rule_ok) answer_row(sum_row(sum));
  answer_table("base_failure_list", "Sums with a wrong base");
  for (const struct sum *sum = sums; sum < end; sum++)
    if (!sum->base_ok) answer_row(sum_row(sum));
  answer_note("Every symbol is exact.  The counts cover only heaps 1 to %u.", last);
  free(sweep.sums.item);
  dictionary_free(&sweep.wild_symbols);
}
