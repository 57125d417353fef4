/* The engines take turns.  Before each, the table is arranged in memory and given its best class.
 */
#include "kernel/kernel.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/quantity.h"
#include "kernel/room.h"
#include "kernel/stream/stream.h"
#include "kernel/tiled/tiled.h"

_Static_assert(KERNEL_LEAST_MEMORY == LEAST_MEMORY, "the header states it");

enum { LEAST_TIMED = 1 << 16, MOST_STREAMED_ROWS = 1 << 14 };

struct kernel {
  struct kernel_settings settings;
  struct ledger ledger;
  struct tiled *tiled;
  struct stream *stream;
  struct choice choice;
  enum engine engine; /* whose turn it is; ENGINE_AUTO between turns */
  uint64_t turn_end;
  bool sweeps;           /* that was faster than a class, when last timed */
  double hopeless_under; /* the share of rare heaps under which a sweep need not be timed */
  bool restored; /* the table must be arranged again: more of it can be read, or less was loaded */
  struct kernel_method method;
  uint16_t *segment; /* for kernel_resident() */
};

struct kernel *kernel_create(const struct game *game, struct kernel_settings settings,
                             struct kernel_past past, struct failure *failure) {
  if (!isa_supported(settings.isa)) {
    failure_set(failure, STATUS_USAGE, "this processor cannot run the %s kernel",
                isa_name(settings.isa));
    return NULL;
  }
  struct kernel *kernel = calloc(1, sizeof *kernel);
  if (!kernel || !(kernel->segment = malloc(SEGMENT_HEAPS * sizeof *kernel->segment)) ||
      !(kernel->tiled = tiled_create(&kernel->ledger)) ||
      !(kernel->stream = stream_create(&kernel->ledger)) ||
      (past.tally && !tally_append(&kernel->ledger.tally, past.tally, failure))) {
    failure_set(failure, STATUS_RESOURCES, "out of memory");
    kernel_free(kernel);
    return NULL;
  }
  kernel->settings = settings;
  kernel->hopeless_under = 1.0 / 32;
  kernel->ledger.game = *game;
  kernel->ledger.table = (struct table){isa_primitives(settings.isa), PLAIN_CODING,
                                        kernel->ledger.tally.to, .stored = past.stored};
  return kernel;
}

static void end_turn(struct kernel *kernel) {
  if (kernel->engine == ENGINE_STREAM) stream_halt(kernel->stream);
  if (kernel->tiled) tiled_drop_plan(kernel->tiled);
  kernel->engine = ENGINE_AUTO;
}

void kernel_release(struct kernel *kernel) {
  end_turn(kernel);
  table_unload(&kernel->ledger.table);
}

void kernel_free(struct kernel *kernel) {
  if (!kernel) return;
  stream_free(kernel->stream);
  tiled_free(kernel->tiled);
  ledger_free(&kernel->ledger);
  free(kernel->segment);
  free(kernel);
}

void kernel_dropped(struct kernel *kernel, uint64_t from, uint64_t to) {
  struct table *table = &kernel->ledger.table;
  if (from >= to) from = to = 0;
  if (table->dropped_to && (from != table->dropped_from || to < table->dropped_to)) {
    end_turn(kernel);
    kernel->restored = true;
  }
  table->dropped_from = from;
  table->dropped_to = to;
}

/* A window has no use for much more than its head and its tail. */
static bool arrange(struct kernel *kernel, uint64_t rares, struct room *room, struct stop stop,
                    struct failure *failure) {
  struct kernel_settings settings = kernel->settings;
  struct table *table = &kernel->ledger.table;
  if (!table->codes) {
    if (!room_share(settings.memory, settings.heaps, 0, room, failure)) return false;
    table->mapped = settings.resident ? most(settings.resident, 4096) : room->capacity;
  }
  if (!room_share(settings.memory, settings.heaps, rares, room, failure)) return false;
  uint64_t capacity = settings.resident ? table->mapped : least(table->mapped, room->capacity);
  if (table->dropped_to)
    capacity = least(capacity, most(8 * table->dropped_from, 32 * SEGMENT_HEAPS));
  if (table->codes && !kernel->restored && capacity == table->capacity &&
      table->heaps < table_end(table))
    return true;
  kernel->restored = !table_arrange(table, capacity, stop, failure);
  return !kernel->restored;
}

/* The first heaps come from the definition.  Their coding is still the plain one. */
static bool begin_table(struct kernel *kernel, uint64_t heaps, struct stop stop,
                        struct failure *failure) {
  struct ledger *ledger = &kernel->ledger;
  struct room room;
  if (!arrange(kernel, 0, &room, stop, failure)) return false;
  for (uint64_t heap = ledger->table.heaps; heap < heaps; heap++)
    ledger->table.codes[heap] = (uint16_t)game_value(&ledger->game, ledger->table.codes, heap);
  ledger->depth = heaps / 2;
  return ledger_count(ledger, heaps, failure);
}

static bool plan(struct kernel *kernel, const struct rare_class *class, struct means means,
                 double *seconds, struct stop stop, struct failure *failure) {
  tiled_drop_plan(kernel->tiled);
  return ledger_classify(&kernel->ledger, class, stop, failure) &&
         tiled_plan(kernel->tiled, means, seconds, stop, failure);
}

/* Where a sweep may be the faster, both are planned and timed; the one that last lost goes first,
 * and only briefly.  A sweep falls behind as the table grows, so once it is far behind it is left
 * out. */
static bool plan_either(struct kernel *kernel, const struct rare_class *class, struct means means,
                        struct stop stop, struct failure *failure) {
  struct means briefly = means;
  double loser, winner;
  briefly.ahead = least(most(means.ahead / 8, LEAST_TIMED), 4 * LEAST_TIMED);
  if (!plan(kernel, kernel->sweeps ? class : NULL, briefly, &loser, stop, failure) ||
      !plan(kernel, kernel->sweeps ? NULL : class, means, &winner, stop, failure))
    return false;
  if (!kernel->sweeps && loser > 2 * winner)
    kernel->hopeless_under =
        (double)kernel->ledger.rare.count / (double)kernel->ledger.table.heaps * 1.5;
  if (loser >= winner || loser == 0) return true;
  kernel->sweeps = !kernel->sweeps;
  return plan(kernel, kernel->sweeps ? NULL : class, briefly, &winner, stop, failure);
}

/* `share` is that of the rare heaps.  A stretch too short to time is swept if they are many. */
static bool plan_tiles(struct kernel *kernel, const struct rare_class *class, double share,
                       struct means means, struct stop stop, struct failure *failure) {
  double seconds;
  if (!class || share < kernel->hopeless_under)
    kernel->sweeps = !class;
  else if (means.ahead < LEAST_TIMED || means.knobs)
    kernel->sweeps = share > 0.25;
  else
    return plan_either(kernel, class, means, stop, failure);
  return plan(kernel, kernel->sweeps ? NULL : class, means, &seconds, stop, failure);
}

static bool begin_turn(struct kernel *kernel, struct stop stop, struct failure *failure) {
  struct ledger *ledger = &kernel->ledger;
  struct kernel_settings settings = kernel->settings;
  struct rare_class class;
  struct room room;
  if (!class_best(&ledger->game, &ledger->tally, &class, failure)) return false;
  struct invariants known = class_invariants(&ledger->game, &ledger->tally, class);
  uint64_t heaps = ledger->table.heaps, rares = known.rare_count;
  /* Past one rare heap in eight a class gains little, so their list may not crowd the table out. */
  bool crowded = rares > heaps / 8;
  if (!arrange(kernel, crowded ? 0 : rares, &room, stop, failure)) return false;
  bool classed =
      class.mask && rares < heaps / 2 && (!crowded || rares * 2 * BYTES_FOR_RARE_HEAP < room.spare);
  struct means means = {(unsigned)most(settings.threads, 1), settings.tile, settings.knobs,
                        room.spare, settings.heaps - heaps};
  bool few = classed && !crowded && rares <= MOST_STREAMED_ROWS;
  if (few && !ledger_classify(ledger, &class, stop, failure)) return false;
  enum engine engine =
      choice_next(&kernel->choice, settings.engine, few && stream_serves(ledger, means), heaps,
                  known.last_rare, &kernel->turn_end);
  kernel->turn_end = least(least(kernel->turn_end, table_end(&ledger->table)), settings.heaps);
  bool begun;
  if (engine == ENGINE_STREAM) {
    means.ahead = least(means.ahead, 16 * heaps);
    begun = stream_start(kernel->stream, means, kernel->turn_end, stop, failure);
  } else {
    means.ahead =
        least(kernel->turn_end - heaps, kernel->choice.trial ? 2 * LEAST_TIMED : UINT64_MAX);
    begun = plan_tiles(kernel, classed ? &class : NULL, (double)rares / (double)heaps, means, stop,
                       failure);
  }
  if (begun) kernel->engine = engine;
  return begun;
}

static void note_method(struct kernel *kernel) {
  const struct ledger *ledger = &kernel->ledger;
  struct tiled_method tiled = tiled_method(kernel->tiled);
  struct stream_method stream = stream_method(kernel->stream);
  bool streams = kernel->engine == ENGINE_STREAM;
  kernel->method = (struct kernel_method){streams ? "stream" : "tiled",
                                          ledger->listed ? ledger->table.coding.mask : 0,
                                          ledger->table.tail_from && !ledger->table.dropped_to,
                                          streams ? stream.threads : tiled.threads,
                                          streams ? stream.marked_bound : tiled.marked_bound,
                                          ledger->rare.count,
                                          streams ? stream.deepest_row : tiled.deepest_witness,
                                          stream.set_bits,
                                          tiled.tile,
                                          tiled.filtered_rows,
                                          tiled.deferred_rows,
                                          tiled.distant_rows,
                                          tiled.learned_rows};
}

/* Sets *over if the turn cannot go on. */
static bool take_step(struct kernel *kernel, uint64_t heaps, bool *over, struct stop stop,
                      struct failure *failure) {
  if (kernel->engine == ENGINE_TILED) {
    bool done = tiled_extend(kernel->tiled, heaps, stop, failure);
    note_method(kernel);
    *over = !tiled_holds(kernel->tiled);
    return done;
  }
  note_method(kernel);
  enum progress_made made = stream_extend(kernel->stream, heaps, stop, failure);
  if (made == STREAM_REFUSED) choice_refused(&kernel->choice, kernel->ledger.table.heaps);
  *over = made != STREAM_GOES_ON;
  return made != STREAM_FAILED;
}

static bool extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  uint64_t from = kernel->ledger.table.heaps;
  if (from < LEAST_TILED) return begin_table(kernel, least(heaps, LEAST_TILED), stop, failure);
  if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
  if (!kernel->engine && !begin_turn(kernel, stop, failure)) return false;
  bool over;
  double start = clock_seconds();
  clock_t used = clock();
  bool done = take_step(kernel, least(heaps, kernel->turn_end), &over, stop, failure);
  uint64_t to = kernel->ledger.table.heaps;
  /* Time in which the process did not run at all says nothing of the engine. */
  double seconds = fmin(clock_seconds() - start, (double)(clock() - used) / CLOCKS_PER_SEC);
  if (!choice_note(&kernel->choice, kernel->engine, to - from, seconds) || over ||
      to == kernel->turn_end)
    end_turn(kernel);
  return done;
}

bool kernel_extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  kernel->ledger.table.lacked = false;
  kernel->settings.heaps = most(kernel->settings.heaps, heaps);
  while (kernel->ledger.tally.to < heaps)
    if (!extend(kernel, heaps, stop, failure)) return false;
  return true;
}

bool kernel_lacked(const struct kernel *kernel) { return kernel->ledger.table.lacked; }

uint64_t kernel_depth(struct kernel *kernel) {
  struct ledger *ledger = &kernel->ledger;
  uint64_t depth = ledger->depth;
  ledger->depth = 0;
  return least(depth, ledger->table.heaps / 2);
}

const struct tally *kernel_tally(const struct kernel *kernel) { return &kernel->ledger.tally; }

struct kernel_method kernel_method(const struct kernel *kernel) {
  return kernel->method;
}

static bool read_values(void *context, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  return table_values(context, from, to, values, failure);
}

struct source kernel_source(struct kernel *kernel) {
  return (struct source){read_values, &kernel->ledger.table};
}

const uint16_t *kernel_resident(struct kernel *kernel, uint64_t segment) {
  struct table *table = &kernel->ledger.table;
  uint64_t from = segment * SEGMENT_HEAPS, to = from + SEGMENT_HEAPS;
  struct failure unused;
  bool held = to <= table->heaps && table_view(table, from, to);
  return held && table_values(table, from, to, kernel->segment, &unused) ? kernel->segment : NULL;
}

bool kernel_compute(const struct game *game, struct kernel_settings settings, uint64_t heaps,
                    uint16_t *values, struct failure *failure) {
  settings.heaps = heaps;
  settings.memory = settings.resident = 0;
  struct kernel *kernel = kernel_create(game, settings, (struct kernel_past){0}, failure);
  bool done = kernel && kernel_extend(kernel, heaps, (struct stop){0}, failure) &&
              table_values(&kernel->ledger.table, 0, heaps, values, failure);
  kernel_free(kernel);
  return done;
}
