/* Greedy covering.  A need is a value that a sample heap had to witness, and that few blocks gave
 * it.  Each need shares a point among those blocks, which fades as they are chosen. */
#include "kernel/tiled/order.h"

#include <stdlib.h>
#include <string.h>

enum {
  LEAST_HEAPS = 8,
  MOST_HEAPS = 64,
  HEAP_NEEDS = 128,
  MOST_FADES = 4,
  ORDER_WORDS = MAX_ORDERED / 64,
};

struct need {
  uint64_t blocks[ORDER_WORDS];
  float share;
  unsigned fades;
};

struct survey {
  const struct sample *sample;
  unsigned count, words;
  size_t size;      /* the indices, and one more that stands for the other class */
  uint64_t *givers; /* by word of blocks, then index */
  uint16_t *counts; /* of those, by index */
  struct need *need;
  size_t needs;
  float score[MAX_ORDERED];
};

static void find_givers(struct survey *survey, uint64_t heap) {
  const struct ledger *ledger = survey->sample->ledger;
  size_t other = survey->size - 1;
  memset(survey->givers, 0, survey->words * survey->size * sizeof *survey->givers);
  for (unsigned block = 0; block < survey->count; block++) {
    uint64_t *givers = survey->givers + block / 64 * survey->size, bit = UINT64_C(1) << block % 64;
    uint64_t first = survey->sample->plan->cut + 1 + (uint64_t)block * SCAN_BLOCK;
    const uint16_t *small = ledger->table.codes + first;
    for (unsigned i = 0; i < ledger->game.splits; i++) {
      const uint16_t *large = table_tail(&ledger->table, heap - ledger->game.split[i] - first);
      for (size_t at = 0; at < SCAN_BLOCK; at++)
        givers[least(small[at] ^ *(large - at), other)] |= bit;
    }
  }
}

static void add_points(struct survey *survey, const struct need *need, float points) {
  for (unsigned word = 0; word < survey->words; word++)
    for (uint64_t bits = need->blocks[word]; bits; bits &= bits - 1)
      survey->score[64 * word + (unsigned)__builtin_ctzll(bits)] += points;
}

/* Keeps the heap's hardest needs. */
static void add_needs(struct survey *survey, uint64_t heap) {
  unsigned needed = sample_needs(survey->sample, heap, false), with[MAX_ORDERED + 1] = {0};
  for (unsigned index = 0; index < needed; index++) {
    unsigned count = 0;
    for (unsigned word = 0; word < survey->words; word++)
      count += (unsigned)__builtin_popcountll(survey->givers[word * survey->size + index]);
    with[survey->counts[index] = (uint16_t)count]++;
  }
  unsigned easiest = 0;
  for (unsigned kept = 0; easiest < survey->count / 2 && kept + with[easiest + 1] <= HEAP_NEEDS;)
    kept += with[++easiest];
  for (unsigned index = 0; index < needed; index++) {
    if (!survey->counts[index] || survey->counts[index] > easiest) continue;
    struct need *need = &survey->need[survey->needs++];
    *need = (struct need){.share = 1.0F / (float)survey->counts[index]};
    for (unsigned word = 0; word < survey->words; word++)
      need->blocks[word] = survey->givers[word * survey->size + index];
    add_points(survey, need, need->share);
  }
}

static void choose_blocks(struct survey *survey, uint16_t *order) {
  for (unsigned place = 0; place < survey->count; place++) {
    unsigned best = place;
    for (unsigned later = place + 1; later < survey->count; later++)
      if (survey->score[order[later]] > survey->score[order[best]]) best = later;
    uint16_t block = order[best];
    memmove(order + place + 1, order + place, (best - place) * sizeof *order);
    order[place] = block;
    for (struct need *need = survey->need; need < survey->need + survey->needs; need++)
      if (set_has(need->blocks, block) && need->fades++ < MOST_FADES) {
        add_points(survey, need, -0.6F * need->share);
        need->share *= 0.4F;
      }
  }
}

/* Steps of the golden ratio, each to the next block that is free. */
static void scatter(unsigned count, uint16_t *order) {
  uint64_t taken[ORDER_WORDS] = {0};
  for (uint32_t place = 0; place < count; place++) {
    unsigned block = (unsigned)((uint64_t)(uint32_t)(place * 0x9e3779b9) * count >> 32);
    while (set_has(taken, block)) block = (block + 1) % count;
    set_add(taken, block);
    order[place] = (uint16_t)block;
  }
}

/* A split of a sample heap takes about as long as three rows of a computed one. */
static uint64_t heaps_to_draw(const struct survey *survey) {
  const struct sample *sample = survey->sample;
  const struct ledger *ledger = sample->ledger;
  uint64_t rows = ledger_rows(ledger);
  uint64_t affordable = least(sample->means.ahead, UINT32_MAX) * least(rows, 1 << 24) / 128 /
                        sample->plan->threads / SCAN_BLOCK / survey->count;
  uint64_t room = sample->means.spare / 8, givers = (survey->words + 1) * survey->size * 8;
  return least(least(affordable, MOST_HEAPS),
               (room - least(room, givers)) / HEAP_NEEDS / sizeof(struct need));
}

void order_blocks(const struct sample *sample, unsigned count, uint16_t order[MAX_ORDERED]) {
  struct survey survey = {sample, count, (count + 63) / 64, .size = sample->plan->indices + 1};
  scatter(count, order);
  uint64_t heaps = count > 2 ? heaps_to_draw(&survey) : 0;
  if (heaps < LEAST_HEAPS) return;
  survey.givers = malloc(survey.words * survey.size * sizeof *survey.givers);
  survey.counts = malloc(survey.size * sizeof *survey.counts);
  survey.need = malloc(heaps * HEAP_NEEDS * sizeof *survey.need);
  if (survey.givers && survey.counts && survey.need) {
    for (uint64_t number = 0; number < heaps && !stop_asked(sample->stop); number++) {
      find_givers(&survey, sample_heap(sample, number));
      add_needs(&survey, sample_heap(sample, number));
    }
    choose_blocks(&survey, order);
  }
  free(survey.givers);
  free(survey.counts);
  free(survey.need);
}
