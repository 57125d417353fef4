/* The engines take turns.  Before each, the table is arranged in memory and given its
 * best class. */
#include "kernel/kernel.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <time.h>

#include "base/machine.h"
#include "kernel/choice.h"
#include "kernel/stream/stream.h"
#include "kernel/tiled/tiled.h"

enum { MOST_STREAMED_ROWS = 1 << 14 };

struct kernel {
  struct kernel_settings settings;
  struct table_state state;
  struct workers workers;
  struct tiled *tiled;
  struct stream *stream;
  struct choice choice;
  enum engine engine; /* whose turn it is; ENGINE_AUTO between turns */
  uint64_t turn_end;
  bool streamed;  /* the stream had the last turn that was no trial */
  bool rearrange; /* the table's ends have changed, or less was loaded than was meant */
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
      !(kernel->tiled = tiled_create(&kernel->state)) ||
      !(kernel->stream = stream_create(&kernel->state)) ||
      (past.tally && !tally_append(&kernel->state.tally, past.tally, failure))) {
    failure_set(failure, STATUS_RESOURCES, "out of memory");
    kernel_free(kernel);
    return NULL;
  }
  kernel->settings = settings;
  uint64_t processors =
      settings.predicts || settings.crowded ? MAX_THREADS : (unsigned)omp_get_num_procs();
  kernel->workers = (struct workers){(unsigned)least(most(settings.threads, 1), processors),
                                     .virtual = settings.predicts};
  kernel->state.sink = past.sink;
  kernel->state.sunk = kernel->state.tally.to;
  kernel->state.depth = past.depth;
  kernel->streamed = true;
  kernel->state.game = *game;
  kernel->state.table = (struct table){isa_primitives(settings.isa), PLAIN_CODING,
                                       kernel->state.tally.to, .stored = past.stored};
  return kernel;
}

static void end_turn(struct kernel *kernel) {
  if (kernel->engine == ENGINE_STREAM) stream_drop_plan(kernel->stream);
  if (kernel->tiled) tiled_drop_plan(kernel->tiled);
  kernel->engine = ENGINE_AUTO;
}

void kernel_release(struct kernel *kernel) {
  end_turn(kernel);
  table_unload(&kernel->state.table);
}

void kernel_free(struct kernel *kernel) {
  if (!kernel) return;
  stream_free(kernel->stream);
  tiled_free(kernel->tiled);
  state_free(&kernel->state);
  free(kernel->segment);
  free(kernel);
}

/* The stream looks only near the two ends of the table, and so must any engine in a window. */
static void choose_ends(struct kernel *kernel, struct invariants known) {
  struct table *table = &kernel->state.table;
  bool bounded = kernel->settings.window || (kernel->state.sink.take && kernel->streamed &&
                                             known.rare_count <= MOST_STREAMED_ROWS);
  uint64_t ends =
      bounded ? end_segments(most(kernel->state.depth, known.last_rare)) * SEGMENT_HEAPS : 0;
  kernel->rearrange |= ends != table->ends && table->tail_from;
  table->ends = ends;
}

static bool arrange(struct kernel *kernel, uint64_t rares, struct memory_budget *budget,
                    struct stop stop, struct failure *failure) {
  struct kernel_settings settings = kernel->settings;
  struct table *table = &kernel->state.table;
  if (!table->labels) {
    if (!budget_share(settings.memory, settings.heaps, 0, budget, failure)) return false;
    table->mapped = settings.resident ? most(settings.resident, 4096) : budget->capacity;
  }
  if (!budget_share(settings.memory, settings.heaps, rares, budget, failure)) return false;
  uint64_t capacity = settings.resident ? table->mapped : least(table->mapped, budget->capacity);
  if (table->ends) capacity = least(capacity, 8 * table->ends);
  if (table->labels && !kernel->rearrange && capacity == table->capacity &&
      table->heaps < table_end(table))
    return true;
  kernel->rearrange = !table_arrange(table, capacity, stop, failure);
  return !kernel->rearrange;
}

/* The first heaps come from the definition.  Their coding is still the plain one. */
static bool begin_table(struct kernel *kernel, uint64_t heaps, struct stop stop,
                        struct failure *failure) {
  struct table_state *state = &kernel->state;
  struct memory_budget budget;
  if (!arrange(kernel, 0, &budget, stop, failure)) return false;
  for (uint64_t heap = state->table.heaps; heap < heaps; heap++)
    state->table.labels[heap] = (uint16_t)game_value(&state->game, state->table.labels, heap);
  state->depth = heaps / 2;
  return state_count(state, heaps, failure);
}

/* Sets which strategies are open, and gives the one that is likely to be the fastest.  A class
 * gains little once one heap in eight is rare, so their list may not then crowd the table out. */
static enum strategy open_strategies(struct kernel *kernel, struct rare_class class,
                                     struct invariants known, struct resources resources,
                                     bool open[STRATEGIES]) {
  const struct table_state *state = &kernel->state;
  struct kernel_settings settings = kernel->settings;
  uint64_t heaps = state->table.heaps, rares = known.rare_count;
  uint64_t opens_at = most(kernel->choice.reopens_at,
                           settings.engine ? 0 : stream_worth_from(state, known.last_rare));
  bool streams = settings.engine != ENGINE_TILED &&
                 rares <= least(heaps / 32, MOST_STREAMED_ROWS) && stream_serves(state, resources);
  open[STREAM] = streams && heaps >= opens_at;
  open[CLASSED] = class.mask && rares < heaps / 3 &&
                  (rares <= heaps / 8 || rares * 2 * BYTES_FOR_RARE_HEAP < resources.spare);
  open[SWEEP] = !open[CLASSED] || rares > heaps / 12;
  kernel->turn_end =
      least(least(streams && heaps < opens_at ? least(opens_at, 2 * heaps) : 2 * heaps,
                  table_end(&state->table)),
            settings.heaps);
  enum strategy likely = open[STREAM]                                                 ? STREAM
                         : open[CLASSED] && rares <= heaps / (settings.knobs ? 4 : 8) ? CLASSED
                                                                                      : SWEEP;
  for (enum strategy strategy = 0; strategy < STRATEGIES; strategy++)
    if (settings.knobs || (settings.engine && likely == STREAM))
      open[strategy] = strategy == likely;
  return likely;
}

static bool begin_turn(struct kernel *kernel, struct stop stop, struct failure *failure) {
  struct table_state *state = &kernel->state;
  struct kernel_settings settings = kernel->settings;
  struct choice *choice = &kernel->choice;
  struct rare_class class;
  struct memory_budget budget;
  struct table before = state->table;
  bool was_listed = state->listed;
  if (!class_best(&state->game, &state->tally, &class, failure)) return false;
  struct invariants known = class_invariants(&state->game, &state->tally, class);
  uint64_t heaps = state->table.heaps;
  choose_ends(kernel, known);
  if (!arrange(kernel, known.rare_count > heaps / 8 ? 0 : known.rare_count, &budget, stop,
               failure) ||
      (class.mask && known.rare_count <= heaps / 32 &&
       !state_classify(state, &class, stop, failure)))
    return false;
  struct resources resources = {&kernel->workers, settings.tile, settings.knobs, budget.spare,
                                least(settings.heaps - heaps, 16 * heaps)};
  bool open[STRATEGIES];
  enum strategy likely = open_strategies(kernel, class, known, resources, open);
  choice_next(choice, open, likely, heaps);
  /* The tiled engine may take a heap for the stream, which is closed for a while afterwards. */
  if (!choice->trial && (open[STREAM] || !stream_serves(state, resources)))
    kernel->streamed = choice->strategy == STREAM;
  if (choice->strategy != STREAM)
    resources.ahead = least(kernel->turn_end - heaps, choice->trial ? heaps / 16 : heaps);
  if (!state_classify(state, choice->strategy == SWEEP ? NULL : &class, stop, failure))
    return false;
  enum engine engine = choice->strategy == STREAM ? ENGINE_STREAM : ENGINE_TILED;
  const struct table *table = &state->table;
  /* Planning takes a while, so a strategy that wins the next turn too goes on as it was. */
  if (engine == kernel->engine && state->listed == was_listed &&
      coding_equal(table->coding, before.coding) && table->capacity == before.capacity &&
      table->shift == before.shift && table->tail_from == before.tail_from &&
      table->head == before.head)
    return true;
  end_turn(kernel);
  if (!(engine == ENGINE_STREAM ? stream_plan(kernel->stream, resources, stop, failure)
                                : tiled_plan(kernel->tiled, resources, stop, failure)))
    return false;
  kernel->engine = engine;
  return true;
}

static void note_method(struct kernel *kernel, struct kernel_method method) {
  const struct table *table = &kernel->state.table;
  method.mask = kernel->state.listed ? table->coding.mask : 0;
  method.outgrown = table->tail_from && !kernel->settings.window &&
                    table->capacity < (table->ends ? 8 * table->ends : UINT64_MAX);
  method.rare_rows = kernel->state.rare.count;
  kernel->method = method;
}

/* Sets *over if the turn cannot go on. */
static bool take_step(struct kernel *kernel, uint64_t heaps, bool *over, struct stop stop,
                      struct failure *failure) {
  double seconds = choice_seconds_left(&kernel->choice) / kernel->workers.count;
  if (kernel->engine == ENGINE_TILED) {
    bool done = tiled_extend(kernel->tiled, heaps, seconds, stop, failure);
    note_method(kernel, tiled_method(kernel->tiled));
    *over = !tiled_holds(kernel->tiled);
    return done;
  }
  note_method(kernel, stream_method(kernel->stream));
  enum stream_end end = stream_extend(kernel->stream, heaps, seconds, stop, failure);
  if (end == STREAM_REFUSED)
    choice_refused(&kernel->choice, kernel->state.table.heaps, stream_chunk(kernel->stream));
  *over = end == STREAM_REFUSED;
  return end != STREAM_FAILED;
}

static bool extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  struct table_state *state = &kernel->state;
  uint64_t from = state->table.heaps;
  if (from < LEAST_TILED) return begin_table(kernel, least(heaps, LEAST_TILED), stop, failure);
  if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
  if ((!kernel->engine || choice_seconds_left(&kernel->choice) <= 0) &&
      !begin_turn(kernel, stop, failure)) {
    end_turn(kernel);
    return false;
  }
  bool over;
  double start = kernel_clock(kernel);
  clock_t used = clock();
  bool done = take_step(kernel, least(heaps, kernel->turn_end), &over, stop, failure);
  uint64_t to = state->table.heaps, ends = state->table.ends;
  /* Time in which the process did not run at all says nothing of the engine. */
  double seconds = fmin(kernel_clock(kernel) - start, (double)(clock() - used) / CLOCKS_PER_SEC);
  choice_note(&kernel->choice, to - from, seconds * kernel->workers.count);
  if (over || to == kernel->turn_end ||
      (ends && end_segments(least(state->depth, to / 2)) * SEGMENT_HEAPS > ends))
    end_turn(kernel);
  return done;
}

bool kernel_extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  struct table_state *state = &kernel->state;
  kernel->settings.heaps = most(kernel->settings.heaps, heaps);
  bool going = true;
  while (going && state->tally.to < heaps) going = extend(kernel, heaps, stop, failure);
  /* A whole segment that the sink lacks is one that it has just refused. */
  if (!going && state->tally.to % SEGMENT_HEAPS == 0) return false;
  return state_flush(state, failure) && going;
}

double kernel_clock(const struct kernel *kernel) { return workers_clock(&kernel->workers); }

bool kernel_holds_all(const struct kernel *kernel) {
  return kernel->state.table.labels && !kernel->state.table.tail_from;
}

const struct tally *kernel_tally(const struct kernel *kernel) { return &kernel->state.tally; }

struct kernel_method kernel_method(const struct kernel *kernel) {
  return kernel->method;
}

struct source kernel_source(struct kernel *kernel) {
  return table_source(&kernel->state.table);
}

const uint16_t *kernel_resident(struct kernel *kernel, uint64_t segment) {
  struct table *table = &kernel->state.table;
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
              table_values(&kernel->state.table, 0, heaps, values, failure);
  kernel_free(kernel);
  return done;
}
