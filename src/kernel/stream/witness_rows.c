/* Greedy covering, in rounds.  Some of the sampled heaps that still lack a witness vote for the
 * rows that would give one.  The rows with most votes are then tried on the whole sample. */
#include "kernel/stream/witness_rows.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { VOTERS = 192, CANDIDATES = 160, TAKES = 3, RUN = 32 };

/* A shifted slice costs about twice what one at a whole byte does. */
static unsigned weight(uint64_t back) { return back % 8 ? 1 : 2; }

/* What the threads share. */
struct learning {
  struct audit *audit;
  struct stop stop;
  struct learner *learner; /* by worker */
  atomic_bool stopped;
  _Atomic uint64_t compared;
};

struct learner {
  struct learning *learning;
  struct audit sample; /* with planes long enough for it */
  const uint8_t *planes;
  uint64_t first;
  size_t strips, parts; /* rows are the heaps from `parts` down to 1 */
  unsigned takes;
  uint16_t *reversed, *votes;
  struct needs *needs;
  uint64_t (*left)[STRIP_WORDS], (*trial)[STRIP_WORDS], lacking;
};

/* Writes to `trial` what the rows leave of `left`, and counts it. */
static uint64_t try_rows(struct learner *learner, struct plane_rows rows) {
  for (size_t strip = 0; strip < learner->strips; strip++)
    learner->sample.loops->uncovered(rows, learner->planes + strip * STRIP_BYTES,
                                     learner->left[strip], learner->trial[strip]);
  uint64_t counts[2] = {0};
  learner->sample.loops->count_plane((const uint8_t *)learner->trial, learner->strips, counts);
  return counts[0] + counts[1];
}

static void vote(struct learner *learner, unsigned rare) {
  const struct audit *sample = &learner->sample;
  const uint64_t *left = learner->left[0];
  size_t parts = learner->parts;
  const uint16_t *voters[VOTERS];
  size_t count = 0;
  for (uint64_t word = 0, due = 0; word < learner->strips * STRIP_WORDS; word++) {
    due += (unsigned)__builtin_popcountll(left[word]) * (uint64_t)VOTERS;
    if (due < learner->lacking || !left[word]) continue;
    due -= learner->lacking;
    /* From a place that moves, so that the voters are not all of one residue. */
    uint64_t later = left[word] & UINT64_MAX << word * 37 % 64;
    uint64_t heap =
        learner->first + 64 * word + (unsigned)__builtin_ctzll(later ? later : left[word]);
    voters[count++] = table_tail(sample->table, heap - parts);
  }
  for (unsigned i = 0, taken = 0; i < learner->takes; taken = sample->game->split[i++]) {
    for (size_t voter = 0; voter < count; voter++) voters[voter] -= sample->game->split[i] - taken;
    sample->loops->count_hits(learner->reversed, voters, count, parts, (uint16_t)rare,
                              learner->votes + i * parts);
  }
  learner->learning->compared += count * parts * learner->takes;
}

struct candidate_row {
  uint32_t part, take, score;
};

static int by_score(const void *one, const void *other) {
  return (int)((const struct candidate_row *)other)->score -
         (int)((const struct candidate_row *)one)->score;
}

/* Takes the best row of each run of RUN, and then the best of those. */
static size_t choose_candidates(const struct learner *learner,
                                struct candidate_row candidates[CANDIDATES]) {
  size_t runs = learner->parts / RUN, count = 0, with[2 * VOTERS + 1] = {0};
  uint16_t *best = learner->votes + learner->takes * learner->parts;
  for (size_t run = 0; run < learner->takes * runs; run++) {
    uint16_t *votes = learner->votes + run * RUN;
    int16_t top = 0;
    for (unsigned at = learner->sample.game->split[run / runs] % 8; at < RUN; at += 8)
      votes[at] *= 2;
#pragma omp simd reduction(max : top)
    for (unsigned at = 0; at < RUN; at++)
      top = (int16_t)((int16_t)votes[at] > top ? (int16_t)votes[at] : top);
    with[best[run] = (uint16_t)top]++;
  }
  unsigned bar = 2 * VOTERS;
  for (size_t above = with[bar]; bar > 1 && above < CANDIDATES; above += with[bar]) bar--;
  for (unsigned tied = 0; tied < 2; tied++)
    for (size_t run = 0; run < learner->takes * runs && count < CANDIDATES; run++) {
      if (tied ? best[run] != bar : best[run] <= bar) continue;
      size_t at = run * RUN;
      while (learner->votes[at] != best[run]) at++;
      candidates[count++] =
          (struct candidate_row){(uint32_t)(learner->parts - at % learner->parts),
                                 learner->sample.game->split[run / runs], best[run]};
    }
  qsort(candidates, count, sizeof *candidates, by_score);
  return count;
}

static bool add_row(struct learning *learning, unsigned rare, struct candidate_row row) {
  bool added;
#pragma omp critical
  added = audit_add_row(learning->audit, rare, row.part, row.take);
  return added;
}

/* One round.  False if it found no row that spares more searching than it costs: a search takes
 * about as long as ten slices of a strip do with the widest vectors. */
static bool add_rows(struct learner *learner, unsigned rare) {
  struct candidate_row candidates[CANDIDATES];
  uint64_t worth = most(learner->strips * MAX_BLOCK / learner->sample.loops->block * 2 / 10, 4);
  if (2 * learner->lacking < worth) return false;
  vote(learner, rare);
  double best = 0;
  unsigned misses = 0;
  for (size_t i = 0, count = choose_candidates(learner, candidates); i < count && misses < 16;
       i++) {
    struct candidate_row row = candidates[i];
    int32_t bit;
    misses++;
    if (!audit_slice(&learner->sample, rare, row.part, row.take, &bit)) continue;
    uint64_t lacking = try_rows(learner, (struct plane_rows){&bit, bit % 8 == 0, 1});
    uint64_t gain = (learner->lacking - lacking) * weight(row.part + row.take);
    double share = (double)gain / (double)learner->lacking;
    if (gain < worth || share < best / 3 || !add_row(learner->learning, rare, row)) continue;
    if (share > best) best = share;
    uint64_t(*left)[STRIP_WORDS] = learner->left;
    learner->left = learner->trial;
    learner->trial = left;
    learner->lacking = lacking;
    misses = 0;
  }
  return best > 0;
}

static bool allocate(struct learner *learner) {
  learner->reversed = malloc((2 + TAKES) * learner->parts * sizeof *learner->reversed);
  learner->needs = calloc(learner->strips, sizeof *learner->needs);
  learner->left = malloc(learner->strips * STRIP_BYTES);
  learner->trial = malloc(learner->strips * STRIP_BYTES);
  if (!learner->reversed || !learner->needs || !learner->left || !learner->trial) return false;
  learner->votes = learner->reversed + learner->parts;
  for (size_t at = 0; at < learner->parts; at++)
    learner->reversed[at] = learner->sample.table->labels[learner->parts - at];
  return true;
}

/* The rare indices go from the largest down, since what heaps need only grows. */
static void learn(void *context, size_t item, unsigned worker) {
  struct learning *learning = context;
  struct learner *learner = &learning->learner[worker];
  unsigned rare = RARE_INDICES - 1 - (unsigned)item;
  if (learning->stopped) return;
  if (!learner->votes && !allocate(learner)) {
    learning->stopped = true;
    return;
  }
  bool needed = false;
  for (size_t strip = 0; strip < learner->strips; strip++) {
    needed = audit_needs(&learner->sample, learner->planes + strip * STRIP_BYTES, rare,
                         &learner->needs[strip]);
    memcpy(learner->left[strip], learner->needs[strip].heaps, STRIP_BYTES);
  }
  if (!needed || (learner->sample.game->endless_ones && !rare)) return;
  learner->lacking = try_rows(learner, (struct plane_rows){0});
  while (add_rows(learner, rare)) continue;
  if (!worker && stop_asked(learning->stop)) learning->stopped = true;
}

uint64_t learn_witness_rows(struct audit *audit, size_t heaps, struct workers *workers,
                            unsigned threads, struct stop stop) {
  uint64_t end = audit->table->heaps / STRIP_HEAPS * STRIP_HEAPS;
  struct learning learning = {audit, stop, .learner = calloc(threads, sizeof *learning.learner)};
  struct learner learner = {
      &learning,
      audit_begin(audit->game, audit->table, audit->indices, audit->reach, heaps),
      .first = end - heaps,
      .strips = heaps / STRIP_HEAPS,
      .parts = audit->reach - 2 * MAX_DIGITS,
      .takes = (unsigned)least(audit->game->splits, TAKES)};
  size_t size = audit_planes_size(&learner.sample);
  uint8_t *planes = aligned_alloc(64, size);
  if (planes && learning.learner) {
    learner.planes = audit_fill(&learner.sample, memset(planes, 0, size), learner.first, end);
    for (unsigned i = 0; i < threads; i++) learning.learner[i] = learner;
    workers_share(workers, threads, RARE_INDICES, learn, &learning);
  }
  for (unsigned i = 0; learning.learner && i < threads; i++) {
    free(learning.learner[i].reversed);
    free(learning.learner[i].needs);
    free(learning.learner[i].left);
    free(learning.learner[i].trial);
  }
  free(learning.learner);
  free(planes);
  return learning.compared;
}
