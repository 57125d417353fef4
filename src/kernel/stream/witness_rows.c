/* Greedy covering, in rounds.  Some of the sampled heaps that still lack a witness vote for the
 * rows that would give one.  The rows with most votes are then tried on the whole sample. */
#include "kernel/stream/witness_rows.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/crew.h"

enum { VOTERS = 192, NOMINEES = 160, TAKES = 3, RUN = 32 };

/* A shifted slice costs about twice what one at a whole byte does. */
static unsigned weight(uint64_t back) { return back % 8 ? 1 : 2; }

/* What the threads share. */
struct course {
  struct audit *audit;
  struct stop stop;
  pthread_mutex_t adding; /* of a row to the audit */
  atomic_int left;        /* the rare indices under this are not taken yet */
  atomic_bool stopped;
  _Atomic uint64_t compared;
};

struct lesson {
  struct course *course;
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
static uint64_t try_rows(struct lesson *lesson, struct plane_rows rows) {
  for (size_t strip = 0; strip < lesson->strips; strip++)
    lesson->sample.loops->uncovered(rows, lesson->planes + strip * STRIP_BYTES, lesson->left[strip],
                                    lesson->trial[strip]);
  uint64_t counts[2] = {0};
  lesson->sample.loops->count_plane((const uint8_t *)lesson->trial, lesson->strips, counts);
  return counts[0] + counts[1];
}

static void vote(struct lesson *lesson, unsigned rare) {
  const struct audit *sample = &lesson->sample;
  const uint64_t *left = lesson->left[0];
  size_t parts = lesson->parts;
  const uint16_t *voters[VOTERS];
  size_t count = 0;
  for (uint64_t word = 0, due = 0; word < lesson->strips * STRIP_WORDS; word++) {
    due += (unsigned)__builtin_popcountll(left[word]) * (uint64_t)VOTERS;
    if (due < lesson->lacking || !left[word]) continue;
    due -= lesson->lacking;
    /* From a place that moves, lest all voters be of one residue. */
    uint64_t later = left[word] & UINT64_MAX << word * 37 % 64;
    uint64_t heap =
        lesson->first + 64 * word + (unsigned)__builtin_ctzll(later ? later : left[word]);
    voters[count++] = table_tail(sample->table, heap - parts);
  }
  for (unsigned i = 0, taken = 0; i < lesson->takes; taken = sample->game->split[i++]) {
    for (size_t voter = 0; voter < count; voter++) voters[voter] -= sample->game->split[i] - taken;
    sample->loops->count_hits(lesson->reversed, voters, count, parts, (uint16_t)rare,
                              lesson->votes + i * parts);
  }
  lesson->course->compared += count * parts * lesson->takes;
}

struct nominee {
  uint32_t part, take, score;
};

static int by_score(const void *one, const void *other) {
  return (int)((const struct nominee *)other)->score - (int)((const struct nominee *)one)->score;
}

/* Takes the best row of each run of RUN, and then the best of those. */
static size_t nominate(const struct lesson *lesson, struct nominee nominees[NOMINEES]) {
  size_t runs = lesson->parts / RUN, count = 0, with[2 * VOTERS + 1] = {0};
  uint16_t *best = lesson->votes + lesson->takes * lesson->parts;
  for (size_t run = 0; run < lesson->takes * runs; run++) {
    uint16_t *votes = lesson->votes + run * RUN;
    int16_t top = 0;
    for (unsigned at = lesson->sample.game->split[run / runs] % 8; at < RUN; at += 8)
      votes[at] *= 2;
#pragma omp simd reduction(max : top)
    for (unsigned at = 0; at < RUN; at++)
      top = (int16_t)((int16_t)votes[at] > top ? (int16_t)votes[at] : top);
    with[best[run] = (uint16_t)top]++;
  }
  unsigned bar = 2 * VOTERS;
  for (size_t above = with[bar]; bar > 1 && above < NOMINEES; above += with[bar]) bar--;
  for (unsigned tied = 0; tied < 2; tied++)
    for (size_t run = 0; run < lesson->takes * runs && count < NOMINEES; run++) {
      if (tied ? best[run] != bar : best[run] <= bar) continue;
      size_t at = run * RUN;
      while (lesson->votes[at] != best[run]) at++;
      nominees[count++] = (struct nominee){(uint32_t)(lesson->parts - at % lesson->parts),
                                           lesson->sample.game->split[run / runs], best[run]};
    }
  qsort(nominees, count, sizeof *nominees, by_score);
  return count;
}

static bool add_row(struct course *course, unsigned rare, struct nominee row) {
  pthread_mutex_lock(&course->adding);
  bool added = audit_add_row(course->audit, rare, row.part, row.take);
  pthread_mutex_unlock(&course->adding);
  return added;
}

/* One round.  False if it found no row that spares more searching than it costs: a search takes
 * about as long as ten slices of a strip do with the widest vectors. */
static bool add_rows(struct lesson *lesson, unsigned rare) {
  struct nominee nominees[NOMINEES];
  uint64_t worth = most(lesson->strips * MAX_BLOCK / lesson->sample.loops->block * 2 / 10, 4);
  if (2 * lesson->lacking < worth) return false;
  vote(lesson, rare);
  double best = 0;
  unsigned misses = 0;
  for (size_t i = 0, count = nominate(lesson, nominees); i < count && misses < 16; i++) {
    struct nominee row = nominees[i];
    int32_t bit;
    misses++;
    if (!audit_slice(&lesson->sample, rare, row.part, row.take, &bit)) continue;
    uint64_t lacking = try_rows(lesson, (struct plane_rows){&bit, bit % 8 == 0, 1});
    uint64_t gain = (lesson->lacking - lacking) * weight(row.part + row.take);
    double share = (double)gain / (double)lesson->lacking;
    if (gain < worth || share < best / 3 || !add_row(lesson->course, rare, row)) continue;
    if (share > best) best = share;
    uint64_t(*left)[STRIP_WORDS] = lesson->left;
    lesson->left = lesson->trial;
    lesson->trial = left;
    lesson->lacking = lacking;
    misses = 0;
  }
  return best > 0;
}

/* Each thread takes the largest rare index that is left, since what heaps need only grows. */
static void learn(struct lesson *lesson, unsigned member) {
  struct course *course = lesson->course;
  for (size_t at = 0; at < lesson->parts; at++)
    lesson->reversed[at] = lesson->sample.table->codes[lesson->parts - at];
  for (int rare; !course->stopped && (rare = --course->left) >= 0;) {
    bool needed = false;
    for (size_t strip = 0; strip < lesson->strips; strip++) {
      needed = audit_needs(&lesson->sample, lesson->planes + strip * STRIP_BYTES, (unsigned)rare,
                           &lesson->needs[strip]);
      memcpy(lesson->left[strip], lesson->needs[strip].heaps, STRIP_BYTES);
    }
    if (!needed || (lesson->sample.game->endless_ones && !rare)) continue;
    lesson->lacking = try_rows(lesson, (struct plane_rows){0});
    while (add_rows(lesson, (unsigned)rare)) continue;
    if (!member && stop_asked(course->stop)) course->stopped = true;
  }
}

static void attend(void *context, unsigned member) {
  struct lesson lesson = *(struct lesson *)context;
  lesson.reversed = malloc((2 + TAKES) * lesson.parts * sizeof *lesson.reversed);
  lesson.needs = calloc(lesson.strips, sizeof *lesson.needs);
  lesson.left = malloc(lesson.strips * STRIP_BYTES);
  lesson.trial = malloc(lesson.strips * STRIP_BYTES);
  if (lesson.reversed && lesson.needs && lesson.left && lesson.trial) {
    lesson.votes = lesson.reversed + lesson.parts;
    learn(&lesson, member);
  }
  free(lesson.reversed);
  free(lesson.needs);
  free(lesson.left);
  free(lesson.trial);
}

uint64_t learn_witness_rows(struct audit *audit, size_t heaps, unsigned threads, struct stop stop) {
  uint64_t end = audit->table->heaps / STRIP_HEAPS * STRIP_HEAPS;
  struct course course = {audit, stop, PTHREAD_MUTEX_INITIALIZER, RARE_INDICES, false, 0};
  struct lesson lesson = {
      &course,
      audit_begin(audit->game, audit->table, audit->indices, audit->reach, heaps),
      .first = end - heaps,
      .strips = heaps / STRIP_HEAPS,
      .parts = audit->reach - 2 * MAX_DIGITS,
      .takes = (unsigned)least(audit->game->splits, TAKES)};
  uint8_t *planes = audit_planes(&lesson.sample);
  if (!planes) return 0;
  lesson.planes = audit_fill(&lesson.sample, planes, lesson.first, end);
  crew_run(threads, attend, &lesson);
  free(planes);
  return course.compared;
}
