#include "explore/position.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/machine.h"
#include "base/progress.h"
#include "catalogue/computed.h"
#include "explore/stored.h"
#include "kernel/sequence.h"

/* Heaps below SMALL_HEAPS are always computed on the spot.  Those up to MOST_HEAPS are only if the
 * work, counted as heaps times rare heaps, stays within MOST_WORK: a few seconds. */
enum { SMALL_HEAPS = 1 << 20, MOST_HEAPS = 1 << 23 };
#define MOST_WORK (UINT64_C(1) << 31)

/* Some heap has the highest bit of the position's value, and so an option that is worth less. */
static bool find_move(const struct known_values *known, struct position *position,
                      struct failure *failure) {
  size_t i = 0;
  while ((position->values[i] ^ position->value) > position->values[i]) i++;
  unsigned value = position->values[i], wanted = value ^ position->value;
  return move_find(known, position->heap[i], wanted, &position->move, failure) &&
         (position->move.found ||
          fail(failure, STATUS_CHECK_FAILED,
               "the table is wrong: heap %s has the value %u, but no option worth %u",
               count_text(position->heap[i]).text, value, wanted));
}

static int order(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int by_heap_and_take(const void *left, const void *right) {
  const struct move *a = left, *b = right;
  if (moved_heap(a) != moved_heap(b)) return order(moved_heap(b), moved_heap(a));
  if (a->take != b->take) return order(a->take, b->take);
  return a->parts != b->parts ? order(a->parts, b->parts) : order(a->part[0], b->part[0]);
}

/* A heap of the position, and the stored heap that has its value. */
struct lookup {
  uint64_t stored, heap;
  size_t place;
};

static int by_stored_heap(const void *left, const void *right) {
  const struct lookup *a = left, *b = right;
  return a->stored != b->stored ? order(a->stored, b->stored) : order(a->heap, b->heap);
}

/* A winning move may also raise a heap's value, so every heap is tried, and each size once. */
static bool list_moves(const struct known_values *known, const struct lookup *sorted,
                       struct position *position, struct failure *failure) {
  position->moves = pool_take(&position->pool, (MOST_MOVES + 1) * sizeof *position->moves, failure);
  if (!position->moves) return false;
  for (size_t i = 0; i < position->heaps; i++) {
    size_t count = 0;
    if (i && sorted[i].heap == sorted[i - 1].heap) continue;
    if (!move_list(known, sorted[i].heap, position->values[sorted[i].place] ^ position->value,
                   position->moves + position->move_count, MOST_MOVES + 1 - position->move_count,
                   &count, failure))
      return false;
    position->move_count += count;
    if (position->move_count > MOST_MOVES)
      return fail(failure, STATUS_USAGE,
                  "there are over %s winning moves; leave out --all to get one",
                  count_text(MOST_MOVES).text);
  }
  qsort(position->moves, position->move_count, sizeof *position->moves, by_heap_and_take);
  return true;
}

/* Reads the heaps in rising order, so that each segment is decoded or replayed only once. */
static bool solve(const struct known_values *known, struct position *position,
                  struct failure *failure) {
  struct lookup *sorted = pool_take(&position->pool, position->heaps * sizeof *sorted, failure);
  position->values = pool_take(&position->pool, position->heaps * sizeof(uint16_t), failure);
  if (!sorted || !position->values) return false;
  for (size_t i = 0; i < position->heaps; i++) {
    uint64_t heap = position->heap[i];
    sorted[i] =
        (struct lookup){known->period.period ? period_reduce(known->period, heap) : heap, heap, i};
  }
  qsort(sorted, position->heaps, sizeof *sorted, by_stored_heap);
  for (size_t i = 0; i < position->heaps; i++) {
    uint16_t *value = &position->values[sorted[i].place];
    if (!known_value(known, sorted[i].heap, value, failure)) return false;
    position->value ^= *value;
  }
  return !position->value || (find_move(known, position, failure) &&
                              (!position->all || list_moves(known, sorted, position, failure)));
}

/* A cousin's table serves the game, whose G(n) is its G(n - shift), and 0 before that. */
struct shifted {
  struct stored_table table;
  int shift;
};

static bool read_shifted(void *context, uint64_t from, uint64_t to, uint16_t *values,
                         struct failure *failure) {
  const struct shifted *source = context;
  for (; from < to && (int64_t)from < source->shift; from++) *values++ = 0;
  uint64_t shift = (uint64_t)source->shift;
  return from == to || period_read(source->table.facts->period, store_source(source->table.store),
                                   from - shift, to - shift, values, failure);
}

/* If `folder` is the certificate of one of octab's own results, that is `result`; else NULL. */
static bool solve_from_table(struct position *position, const char *folder,
                             const struct computed *result, struct failure *failure) {
  struct shifted source = {0};
  bool done = stored_open_sound(&source.table, folder, failure);
  if (done) {
    const struct store_facts *facts = source.table.facts;
    if (!result) position->game = facts->game;
    source.shift = cousin_key_of(&position->game).steps - cousin_key_of(&facts->game).steps;
    position->unverified = record_unverified(&source.table.record, facts->heaps);
    store_set_stop(source.table.store, position->stop);
    if (position->show_progress) store_show_progress(source.table.store);
    struct periodicity period = result ? computed_period(result, &position->game) : facts->period;
    struct known_values known = {&position->game, {read_shifted, &source}, period, position->stop};
    done = result || period.period || position->largest < facts->heaps
               ? solve(&known, position, failure)
               : fail(failure, STATUS_USAGE,
                      "heap %s is past the table, which holds %s heaps and proves no period",
                      count_text(position->largest).text, count_text(facts->heaps).text);
  }
  stored_close(&source.table);
  return done;
}

/* Says how to get a table that serves the heap.  `result` is one of octab's that did; or NULL. */
static bool refuse_large(const struct position *position, const struct computed *result,
                         struct failure *failure) {
  const char *game = position->game.name;
  char advice[2 * PATH_MAX] = "Make a table with 'octab run', and give its folder";
  if (result && *result->certificate && !strcmp(result->game.name, game)) {
    (void)snprintf(advice, sizeof advice, "Give the folder %s of octab's source",
                   result->certificate);
  } else if (result) {
    uint64_t heaps = result->figure[FIGURE_PERIOD].known ? 2 * result->heaps : position->largest;
    (void)snprintf(advice, sizeof advice,
                   "Make its table with 'octab run --game %s --heaps 2^%d --keep window', and give "
                   "the folder checkpoints/%s",
                   game, 64 - __builtin_clzll(heaps), game);
  }
  return fail(failure, STATUS_USAGE,
              "heap %s of %s is too large to compute on the spot.  %s%s%s in place of the code",
              count_text(position->largest).text, game,
              result ? computed_sentence(result, &position->game).text : "", result ? ".  " : "",
              advice);
}

struct computing {
  const struct position *position;
  struct sequence sequence;
  struct progress progress;
};

/* Only for small heaps is it known beforehand how far the work will go. */
static bool poll_computing(void *context) {
  struct computing *computing = context;
  if (computing->position->show_progress && computing->position->largest < SMALL_HEAPS)
    progress_show(&computing->progress, kernel_tally(computing->sequence.kernel)->to, NULL);
  return stop_asked(computing->position->stop);
}

/* Extends the sequence until it has the largest heap or proves a period. */
static bool compute(const struct position *position, struct sequence *sequence,
                    const struct computed *result, struct failure *failure) {
  const struct game *game = &position->game;
  uint64_t largest = position->largest, heaps = sequence->most_heaps;
  struct periodicity period = computed_period(result, game);
  bool too_far = largest >= heaps && (game->unequal || (result && !period.period) ||
                                      period.preperiod + period.period > heaps);
  while (!too_far) {
    if (!sequence_extend(sequence, least(period_next_trial(sequence->heaps), heaps), failure))
      return false;
    if (sequence->period.period || largest < sequence->heaps) return true;
    const struct tally *tally = kernel_tally(sequence->kernel);
    struct rare_class class = {0};
    if (!class_best(game, tally, &class, failure)) return false;
    uint64_t work = tally->to * class_invariants(game, tally, class).rare_count;
    too_far = tally->to == heaps || (largest >= SMALL_HEAPS && work > MOST_WORK);
  }
  return refuse_large(position, result, failure);
}

/* octab's own result, if it has a period or reaches past the heap.  Small heaps need none. */
static const struct computed *result_for(struct position *position) {
  struct computed_index index = {0};
  struct failure ignored;
  if (position->largest >= SMALL_HEAPS) computed_load(&position->pool, &index, &ignored);
  const struct computed *result = computed_best(index, &position->game);
  if (!result || computed_is_proved(result)) return result;
  int shift = cousin_key_of(&position->game).steps - result->cousin_key.steps;
  bool reaches = position->largest < result->heaps + (uint64_t)shift;
  return reaches && !result->figure[FIGURE_PERIOD].known ? result : NULL;
}

static bool solve_from_rules(struct position *position, struct failure *failure) {
  char certificate[PATH_MAX];
  const struct computed *result = result_for(position);
  if (computed_certificate(result, certificate))
    return solve_from_table(position, certificate, result, failure);
  uint64_t heaps = least(position->largest + 1, MOST_HEAPS);
  struct computing computing = {
      position,
      {&position->game, machine_threads(), heaps, .stop = {poll_computing, &computing}},
      progress_start(position->game.name, "heaps", 0, heaps)};
  struct sequence *sequence = &computing.sequence;
  bool done = compute(position, sequence, result, failure);
  if (position->show_progress) progress_clear();
  done = done && solve(&(struct known_values){&position->game, kernel_source(sequence->kernel),
                                              sequence->period, position->stop},
                       position, failure);
  kernel_free(sequence->kernel);
  return done;
}

bool position_solve(struct position *position, const char *name, struct failure *failure) {
  for (size_t i = 0; i < position->heaps; i++)
    position->largest = most(position->largest, position->heap[i]);
  if (position->largest > LARGEST_HEAP)
    return fail(failure, STATUS_USAGE, "a heap may be at most 2^63, not %s",
                count_text(position->largest).text);
  if (strchr(name, '/') || store_exists(name))
    return solve_from_table(position, name, NULL, failure);
  return game_parse(name, &position->game, failure) && solve_from_rules(position, failure);
}

void position_free(struct position *position) { pool_free(&position->pool); }

/* A reader of JSON may round a number past 2^53, so such numbers also stand as strings. */
static bool is_inexact(uint64_t number) { return number > UINT64_C(1) << 53; }

static void write_list(const char *key, const uint64_t *heaps, size_t count, const char *quote,
                       FILE *out) {
  (void)fprintf(out, ", \"%s\": [", key);
  for (size_t i = 0; i < count; i++)
    (void)fprintf(out, "%s%s%" PRIu64 "%s", i ? ", " : "", quote, heaps[i], quote);
  (void)fputc(']', out);
}

static void write_move(const struct move *move, FILE *out) {
  (void)fprintf(out, "{\"heap\": %" PRIu64 ", \"take\": %" PRIu64, moved_heap(move), move->take);
  write_list("leaves", move->part, move->parts, "", out);
  if (is_inexact(moved_heap(move))) {
    (void)fprintf(out, ", \"heap_text\": \"%" PRIu64 "\", \"take_text\": \"%" PRIu64 "\"",
                  moved_heap(move), move->take);
    write_list("leaves_text", move->part, move->parts, "\"", out);
  }
  (void)fputc('}', out);
}

/* Written by hand because Jansson's integers end just short of 2^63. */
void position_write_json(const struct position *position, FILE *out) {
  (void)fprintf(out, "{\"game\": \"%s\"", position->game.name);
  write_list("heaps", position->heap, position->heaps, "", out);
  (void)fputs(", \"values\": [", out);
  for (size_t i = 0; i < position->heaps; i++)
    (void)fprintf(out, "%s%u", i ? ", " : "", position->values[i]);
  (void)fprintf(out, "], \"value\": %u, \"winner\": \"%s\", \"move\": %s", position->value,
                position->value ? "first" : "second", position->move.found ? "" : "null");
  if (position->move.found) write_move(&position->move, out);
  if (position->all) (void)fputs(", \"moves\": [", out);
  for (size_t i = 0; i < position->move_count; i++) {
    if (i) (void)fputs(", ", out);
    write_move(&position->moves[i], out);
  }
  if (position->all) (void)fputc(']', out);
  if (is_inexact(position->largest))
    write_list("heaps_text", position->heap, position->heaps, "\"", out);
  (void)fprintf(out, "%s}\n", position->unverified ? ", \"unverified\": true" : "");
}
