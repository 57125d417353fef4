/* octab-study genus: do the misere genus symbols of heaps fix the symbol of their sum? */
#include "base/quantity.h"
#include "study/common/answer.h"
#include "study/common/question.h"
#include "study/genus/sweep.h"
#include "study/studies.h"

enum { MAX_SUM_HEAPS = 64, MAX_SWEEP_SUMS = 1 << 22 };

static const struct usage usage = {
    "GAME... {--heaps N [--pairs | --triples] | --sum HEAP,...}",
    "Genus symbols in misere play, and how far the tame rule predicts the symbol of a sum.\n"
    "GAME is an octal code, grundy or nim.  --pairs and --triples take several games.",
    "octab-study genus 0.77 --pairs --heaps 9", 1, ANY_NUMBER};

static void show_heaps(const struct heap_game *game, unsigned last) {
  const struct symbol *symbols[MAX_GENUS_HEAP + 1];
  struct genus_search *search = genus_search(game, (struct heaps){&last, 1});
#pragma omp parallel for schedule(dynamic)
  for (unsigned heap = 0; heap <= last; heap++)
    symbols[heap] = genus_symbol(search, (struct heaps){&heap, 1});
  genus_search_free(search);
  json_t *texts = json_array(), *wild = json_array();
  answer_table(NULL, "Genus symbols");
  for (unsigned heap = 0; heap <= last; heap++) {
    const struct symbol *symbol = symbols[heap];
    answer_row(json_pack("{si ss ss}", "heap", heap, "symbol", symbol->text, "kind",
                         symbol->tame ? "tame" : "wild"));
    json_array_append_new(texts, json_string(symbol->text));
    if (!symbol->tame) json_array_append_new(wild, count_json(heap));
  }
  answer("symbols", NULL, texts);
  answer("wild_heaps", "Wild heaps", wild);
}

static void check_sum(const struct heap_game *game, struct heaps sum) {
  if (sum.count > MAX_SUM_HEAPS)
    refuse("--sum has %zu heaps; the limit is %d", sum.count, MAX_SUM_HEAPS);
  unsigned counters = 0;
  for (size_t i = 0; i < sum.count; i++) counters += sum.size[i];
  if (counters > MAX_GENUS_COUNTERS)
    refuse("--sum has %u counters; the limit is %d", counters, MAX_GENUS_COUNTERS);
  if (!genus_fits(game, sum))
    refuse("--sum is too large: it may pass the limit of %s positions",
           count_text(MAX_GENUS_POSITIONS).text);
}

static void show_sum(const struct heap_game *game, const char *text) {
  number_list sizes = question_numbers("sum", text, 0, MAX_GENUS_HEAP);
  struct heaps sum = {sizes.item, sizes.count};
  check_sum(game, sum);
  struct genus_search *search = genus_search(game, sum);
  const struct symbol *symbol = genus_symbol(search, sum), *parts[MAX_SUM_HEAPS];
  for (size_t i = 0; i < sum.count; i++)
    parts[i] = genus_symbol(search, (struct heaps){&sum.size[i], 1});
  genus_search_free(search);
  const struct symbol *predicted = symbol_by_tame_rule(parts, sum.count);
  answer_table("parts", "Heaps");
  for (size_t i = 0; i < sum.count; i++)
    answer_row(json_pack("{si ss sb}", "heap", sum.size[i], "symbol", parts[i]->text, "tame",
                         parts[i]->tame));
  answer("symbol", "Symbol of the sum", json_string(symbol->text));
  answer("tame", "  tame", json_boolean(symbol->tame));
  answer("predicted", "The tame rule predicts", json_string(predicted->text));
  answer("rule_ok", "  which is right", json_boolean(symbol == predicted));
  answer_winner(symbol->tail[0] != 0);
  free(sizes.item);
}

static bool sweep_fits(const struct heap_game *games, size_t count, unsigned parts, unsigned last) {
  uint64_t sums = count;
  for (unsigned i = 0; i < parts; i++) sums = sums * (last + i) / (i + 1);
  bool fits = sums <= MAX_SWEEP_SUMS;
  for (size_t i = 0; fits && i < count; i++)
    fits = genus_fits(&games[i], (struct heaps){(unsigned[]){last, last, last}, parts});
  return fits;
}

/* A refusal names the largest heap that would fit. */
static void check_sweep(const struct heap_game *games, size_t count, unsigned parts,
                        unsigned last) {
  if (sweep_fits(games, count, parts, last)) return;
  unsigned fitting = 0, too_large = last;
  while (fitting + 1 < too_large) {
    last = (fitting + too_large) / 2;
    *(sweep_fits(games, count, parts, last) ? &fitting : &too_large) = last;
  }
  refuse("--heaps can be at most %u here: the limits are %s positions in a game, and %s sums",
         fitting, count_text(MAX_GENUS_POSITIONS).text, count_text(MAX_SWEEP_SUMS).text);
}

static struct heap_game *read_games(struct operands operands) {
  struct heap_game *games = allocate((size_t)operands.count, sizeof *games);
  for (int i = 0; i < operands.count; i++) {
    struct failure failure;
    if (!heap_game_parse(operands.word[i], &games[i], &failure)) refuse("%s", failure.message);
    for (int j = 0; j < i; j++)
      if (strcmp(games[i].octal.name, games[j].octal.name) == 0)
        refuse("%s is named twice, and would count twice", games[i].octal.name);
  }
  return games;
}

bool study_genus(int argc, char **argv, struct failure *failure) {
  const char *heaps = NULL, *sum = NULL, *pairs = NULL, *triples = NULL;
  const struct flag flags[] = {
      {"heaps", "N", "the symbols of heaps 0 to N", &heaps},
      {"pairs", NULL, "try the tame rule on each sum of two heaps up to N", &pairs},
      {"triples", NULL, "try it on each sum of three", &triples},
      {"sum", "HEAP,...", "who wins one position, its symbol, and what the rule predicts", &sum},
      {0}};
  struct operands operands;
  if (!question_read(&usage, flags, argc, argv, &operands, failure)) return false;
  struct heap_game *games = read_games(operands);
  size_t count = (size_t)operands.count;
  unsigned parts = pairs ? 2 : triples ? 3 : 1;
  if (count > 1 && parts == 1) refuse("only --pairs and --triples take more than one game");
  if (sum) {
    question_allows("--sum", "sum");
    show_sum(games, sum);
  } else {
    if (pairs) question_allows("--pairs", "pairs heaps");
    unsigned last = question_count("heaps", heaps, parts > 1, MAX_GENUS_HEAP);
    check_sweep(games, count, parts, last);
    if (parts == 1)
      show_heaps(games, last);
    else
      genus_sweep(games, count, parts, last);
  }
  free(games);
  return answer_end(failure);
}
