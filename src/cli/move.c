#include "game/move.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "job/explore.h"
#include "job/json.h"
#include "job/record.h"
#include "store/store.h"

static const struct usage usage = {
    "GAME|TABLE HEAP... [--json]",
    "Gives the value of a position of one or more heaps, who wins it, and a winning move.\n"
    "From a code it serves heaps below 2^20, and larger ones if they, or the game's period,\n"
    "take only seconds to compute.  With a proved period a heap may be as large as 2^63.",
    "octab move 0.77 9 14 1e18", 2, ANY_NUMBER};

#define LARGEST_HEAP (UINT64_C(1) << 63)

/* A code always serves small heaps.  For larger ones the work, counted as heaps times rare heaps,
 * must stay that of a few seconds. */
enum { SMALL_HEAPS = 1 << 20, MOST_HEAPS = 1 << 23 };
#define MOST_WORK (UINT64_C(1) << 31)

struct heap {
  uint64_t size;
  uint16_t value;
};

struct position {
  struct heap *heap;
  int heaps;
  uint64_t largest;
  unsigned value;
  struct move move;
  int moved;       /* the heap that the move is made in */
  bool unverified; /* the values were imported */
};

static bool read_position(char **words, struct position *position, struct failure *failure) {
  for (int i = 0; i < position->heaps; i++) {
    uint64_t *size = &position->heap[i].size;
    if (!count_parse(words[i], size, failure)) return false;
    if (*size > LARGEST_HEAP)
      return fail(failure, STATUS_USAGE, "a heap may be at most 2^63, not %.80s", words[i]);
    if (*size > position->largest) position->largest = *size;
  }
  return true;
}

static bool solve(const struct known_values *known, struct position *position,
                  struct failure *failure) {
  for (int i = 0; i < position->heaps; i++) {
    struct heap *heap = &position->heap[i];
    if (!known_value(known, heap->size, &heap->value, failure)) return false;
    position->value ^= heap->value;
  }
  if (!position->value) return true;
  for (int i = 0; i < position->heaps; i++) {
    const struct heap *heap = &position->heap[i];
    unsigned wanted = heap->value ^ position->value;
    if (wanted > heap->value) continue;
    if (!move_find(known, heap->size, wanted, &position->move, failure)) return false;
    position->moved = i;
    if (position->move.found) return true;
    if (!known->dropped_to)
      return fail(failure, STATUS_CHECK_FAILED,
                  "the table is wrong: heap %s has the value %u, but no option worth %u",
                  count_text(heap->size).text, heap->value, wanted);
  }
  return fail(failure, STATUS_RESOURCES,
              "the position is worth %u, so the player to move wins, but the move needs heaps "
              "that this table has dropped",
              position->value);
}

/* Written by hand because Jansson's integers end just short of 2^63. */
static void print_json(const struct game *game, const struct position *position) {
  printf("{\"game\": \"%s\", \"heaps\": [", game->name);
  for (int i = 0; i < position->heaps; i++)
    printf("%s%" PRIu64, i ? ", " : "", position->heap[i].size);
  printf("], \"values\": [");
  for (int i = 0; i < position->heaps; i++) printf("%s%u", i ? ", " : "", position->heap[i].value);
  printf("], \"value\": %u, \"winner\": \"%s\", \"move\": ", position->value,
         position->value ? "first" : "second");
  const struct move *move = &position->move;
  if (move->found) {
    printf("{\"heap\": %" PRIu64 ", \"take\": %" PRIu64 ", \"leaves\": [",
           position->heap[position->moved].size, move->take);
    for (unsigned i = 0; i < move->parts; i++) printf("%s%" PRIu64, i ? ", " : "", move->part[i]);
  }
  printf("%s%s}\n", move->found ? "]}" : "null",
         position->unverified ? ", \"unverified\": true" : "");
}

static void print_text(const struct position *position) {
  for (int i = 0; i < position->heaps; i++)
    printf("G(%" PRIu64 ") = %u\n", position->heap[i].size, position->heap[i].value);
  printf("The position is worth %u: the player to move %s.\n", position->value,
         position->value ? "wins" : "loses");
  const struct move *move = &position->move;
  if (!move->found) return;
  printf("Winning move: ");
  if (move->take) printf("take %" PRIu64 " from ", move->take);
  printf("%sthe heap of %" PRIu64 ", leaving ", move->take ? "" : "split ",
         position->heap[position->moved].size);
  if (move->parts == 0) puts("nothing.");
  if (move->parts == 1) printf("a heap of %" PRIu64 ".\n", move->part[0]);
  if (move->parts == 2)
    printf("heaps of %" PRIu64 " and %" PRIu64 ".\n", move->part[0], move->part[1]);
}

static bool answer(const struct known_values *known, struct position *position, bool json,
                   struct failure *failure) {
  if (!solve(known, position, failure)) return false;
  if (json)
    print_json(known->game, position);
  else
    print_text(position);
  return true;
}

static bool table_serves(struct store *store, struct position *position, struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  const json_t *record = record_of(store), *failed = record_failure(record);
  if (failed)
    return fail(failure, STATUS_CHECK_FAILED, "%s failed a check, so its values may be wrong: %s",
                facts->folder, get_text(failed, "message"));
  if (!facts->period.period && position->largest >= facts->heaps)
    return fail(failure, STATUS_USAGE,
                "heap %s is past the table, which holds %s heaps and proves no period",
                count_text(position->largest).text, count_text(facts->heaps).text);
  position->unverified = record_unverified(record, facts->heaps);
  if (position->unverified)
    fprintf(stderr, "octab: warning: %s was imported, and is unverified\n", facts->folder);
  return true;
}

static bool answer_from_table(const char *folder, struct position *position, bool json,
                              struct failure *failure) {
  struct store *store = store_open(folder, failure);
  if (!store) return false;
  const struct store_facts *facts = store_facts(store);
  struct known_values known = {&facts->game, store_source(store), facts->dropped_from,
                               facts->dropped_to, facts->period};
  bool done = table_serves(store, position, failure) && answer(&known, position, json, failure);
  store_close(store);
  return done;
}

struct watch {
  struct progress progress;
  const struct kernel *kernel;
};

static bool show_progress(void *context) {
  struct watch *watch = context;
  progress_show(&watch->progress, kernel_tally(watch->kernel)->to, NULL);
  return false;
}

static bool compute(struct kernel *kernel, uint64_t heaps, uint64_t largest,
                    struct known_values *known, struct failure *failure) {
  const struct game *game = known->game;
  struct watch watch = {progress_start(game->name, "heaps", 0, heaps), kernel};
  /* Only for small heaps is it known beforehand how far the work will go. */
  struct stop poll = {largest < SMALL_HEAPS ? show_progress : NULL, &watch};
  bool hopeless = game->unequal && largest >= heaps;
  while (!hopeless) {
    struct rare_class class;
    if (!explore_step(game, kernel, heaps, poll, &known->period, failure)) return false;
    const struct tally *tally = kernel_tally(kernel);
    if (known->period.period || largest < tally->to) return true;
    if (!class_best(game, tally, &class, failure)) return false;
    uint64_t work = tally->to * class_invariants(game, tally, class).rare_count;
    hopeless = tally->to == heaps || (largest >= SMALL_HEAPS && work > MOST_WORK);
  }
  return fail(failure, STATUS_USAGE,
              "heap %s of %s is too large to compute on the spot; make a table with 'octab run', "
              "and name its folder in place of the code",
              count_text(largest).text, game->name);
}

static bool answer_from_code(const char *code, struct position *position, bool json,
                             struct failure *failure) {
  struct game game;
  if (!game_parse(code, &game, failure)) return false;
  struct kernel_settings settings = {
      .threads = machine_threads(),
      .heaps = position->largest < MOST_HEAPS ? position->largest + 1 : MOST_HEAPS};
  struct kernel *kernel = kernel_create(&game, settings, (struct kernel_past){0}, failure);
  if (!kernel) return false;
  struct known_values known = {.game = &game, .source = kernel_source(kernel)};
  bool computed = compute(kernel, settings.heaps, position->largest, &known, failure);
  progress_clear();
  bool done = computed && answer(&known, position, json, failure);
  kernel_free(kernel);
  return done;
}

bool command_move(int argc, char **argv, struct failure *failure) {
  const char *json = NULL;
  const struct flag flags[] = {{"json", NULL, "print one JSON object", &json}, {0}};
  struct operands operands;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure)) return false;
  struct position position = {.heaps = operands.count - 1};
  position.heap = calloc((size_t)position.heaps, sizeof *position.heap);
  if (!position.heap) return fail(failure, STATUS_RESOURCES, "out of memory");
  const char *name = operands.word[0];
  bool stored = strchr(name, '/') || store_exists(name);
  bool done = read_position(operands.word + 1, &position, failure) &&
              (stored ? answer_from_table : answer_from_code)(name, &position, json, failure);
  free(position.heap);
  return done;
}
