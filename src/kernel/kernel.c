/* Extends a table stretch by stretch.  Each stretch has its class and its plan, chosen from the
 * table so far, and is computed in batches short enough to hear a stop. */
#include "kernel/kernel.h"

#include <stdlib.h>

#include "kernel/tiled/batch.h"

struct kernel {
  struct work work;
  bool listed; /* work.rare is that of the table's coding */
  struct plan plan;
  struct pipeline *pipeline; /* NULL while there is no plan */
  struct {
    uint64_t heaps, rares;
    bool forgotten;
  } planned_at;
  uint64_t far_depth;
  uint16_t *segment; /* for kernel_resident() */
};

/* Shares the memory between the table and everything else. */
static void divide_memory(struct work *work) {
  uint64_t memory = work->settings.memory, heaps = most(work->settings.heaps, LEAST_PLANNED) + 1;
  work->spare = UINT64_C(1) << 40;
  work->table.capacity = heaps;
  if (memory) {
    memory = most(memory, KERNEL_LEAST_MEMORY);
    uint64_t for_table = memory - most(KERNEL_LEAST_MEMORY / 3, memory / 16);
    work->table.capacity = least(heaps, for_table / sizeof(uint16_t));
    work->spare = memory - work->table.capacity * sizeof(uint16_t);
  }
  if (work->settings.resident) work->table.capacity = most(work->settings.resident, 4096);
}

struct kernel *kernel_create(const struct game *game, struct kernel_settings settings,
                             struct kernel_past past, struct failure *failure) {
  if (!isa_supported(settings.isa)) {
    failure_set(failure, STATUS_USAGE, "this processor cannot run the %s kernel",
                isa_name(settings.isa));
    return NULL;
  }
  struct kernel *kernel = calloc(1, sizeof *kernel);
  if (kernel) kernel->segment = malloc(SEGMENT_HEAPS * sizeof *kernel->segment);
  if (!kernel || !kernel->segment ||
      (past.tally && !tally_append(&kernel->work.tally, past.tally, failure))) {
    failure_set(failure, STATUS_RESOURCES, "out of memory");
    kernel_free(kernel);
    return NULL;
  }
  struct work *work = &kernel->work;
  work->game = *game;
  work->primitives = primitives_for(settings.isa);
  work->settings = settings;
  work->settings.threads = (unsigned)most(settings.threads, 1);
  work->table =
      (struct table){.coding = PLAIN_CODING, .heaps = work->tally.to, .stored = past.stored};
  divide_memory(work);
  kernel->far_depth = 1 << 20;
  return kernel;
}

static void drop_plan(struct kernel *kernel) {
  pipeline_free(kernel->pipeline);
  kernel->pipeline = NULL;
  plan_free(&kernel->plan);
}

void kernel_release(struct kernel *kernel) {
  drop_plan(kernel);
  table_unload(&kernel->work.table);
}

void kernel_free(struct kernel *kernel) {
  if (!kernel) return;
  kernel_release(kernel);
  rare_free(&kernel->work.rare);
  tally_free(&kernel->work.tally);
  free(kernel->segment);
  free(kernel);
}

void kernel_dropped(struct kernel *kernel, uint64_t from, uint64_t to) {
  kernel->work.table.dropped_from = from < to ? from : 0;
  kernel->work.table.dropped_to = from < to ? to : 0;
}

/* Takes the best class, unless its rare rows would cost more than all the splits do, or not fit. */
static bool choose_class(struct kernel *kernel, struct stop stop, struct failure *failure) {
  struct work *work = &kernel->work;
  struct rare_class class;
  if (!class_best(&work->game, &work->tally, &class, failure)) return false;
  struct invariants known = class_invariants(&work->game, &work->tally, class);
  work->dense = known.rare_count > work->table.heaps / 4 || known.rare_count > work->spare / 96;
  struct coding coding = work->dense ? PLAIN_CODING : coding_of(&work->game, class);
  if (!coding_equal(coding, work->table.coding) || work->dense) kernel->listed = false;
  if (!coding_equal(coding, work->table.coding)) table_recode(&work->table, coding);
  if (!work->table.codes && !table_load(&work->table, stop, failure)) return false;
  if (work->dense)
    rare_free(&work->rare);
  else if (!kernel->listed)
    kernel->listed = rare_collect(&work->rare, &work->table, known, stop, failure);
  return work->dense || kernel->listed;
}

/* The heap at which the plan is due to be made again. */
static uint64_t plan_end(const struct kernel *kernel) { return 2 * kernel->planned_at.heaps; }

static bool plan_holds(const struct kernel *kernel) {
  const struct work *work = &kernel->work;
  const struct scarce *scarce = kernel->plan.deferred.scarce;
  return kernel->pipeline && (!scarce || scarce->count < scarce->room) &&
         work->table.heaps < plan_end(kernel) &&
         work->rare.count < kernel->planned_at.rares * 3 / 2 + 64 &&
         work->unmarked < 1024 + (work->table.heaps - kernel->planned_at.heaps) / 16 &&
         tally_max_value(&work->tally) < kernel->plan.limit &&
         (work->table.forgotten > 0) == kernel->planned_at.forgotten;
}

static uint64_t deepest_row(const struct ladder *ladder) {
  uint64_t deepest = 0;
  for (unsigned level = 0; level < ladder->levels; level++)
    for (size_t row = 0; row < ladder->level[level].rows.count; row++)
      deepest = most(deepest, ladder->level[level].rows.back[row]);
  return deepest;
}

static bool replan(struct kernel *kernel, struct stop stop, struct failure *failure) {
  struct work *work = &kernel->work;
  drop_plan(kernel);
  if (!choose_class(kernel, stop, failure) || !plan_make(&kernel->plan, work, stop, failure))
    return false;
  work->unmarked = 0;
  work->deepest = most(work->deepest, deepest_row(&kernel->plan.witnesses));
  kernel->planned_at.heaps = work->table.heaps;
  kernel->planned_at.rares = work->rare.count;
  kernel->planned_at.forgotten = work->table.forgotten > 0;
  kernel->pipeline = pipeline_create(&kernel->plan);
  return kernel->pipeline || fail(failure, STATUS_RESOURCES, "out of memory for tiles");
}

/* The first heaps come from the definition.  Their coding is still the plain one. */
static bool begin_table(struct work *work, uint64_t heaps, struct stop stop,
                        struct failure *failure) {
  struct table *table = &work->table;
  if (!table->codes && !table_load(table, stop, failure)) return false;
  for (uint64_t heap = table->heaps; heap < heaps; heap++)
    table->codes[heap] = (uint16_t)game_value(&work->game, table->codes, heap);
  if (!tally_add(&work->tally, table->codes + table->heaps, heaps - table->heaps, failure))
    return false;
  table->heaps = heaps;
  return true;
}

static bool extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  struct work *work = &kernel->work;
  if (work->table.heaps < LEAST_PLANNED)
    return begin_table(work, least(heaps, LEAST_PLANNED), stop, failure);
  if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
  uint64_t room = work->table.codes ? table_make_room(&work->table) : 0;
  if (!plan_holds(kernel)) return replan(kernel, stop, failure);
  return batch_run(work, &kernel->plan, kernel->pipeline,
                   least(least(heaps, plan_end(kernel)), work->table.heaps + room),
                   &kernel->far_depth, stop, failure);
}

bool kernel_extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  kernel->work.table.lacked = false;
  kernel->work.settings.heaps = most(kernel->work.settings.heaps, heaps);
  while (kernel->work.tally.to < heaps)
    if (!extend(kernel, heaps, stop, failure)) return false;
  return true;
}

const struct tally *kernel_tally(const struct kernel *kernel) { return &kernel->work.tally; }

bool kernel_lacked(const struct kernel *kernel) { return kernel->work.table.lacked; }

uint64_t kernel_depth(struct kernel *kernel) {
  struct work *work = &kernel->work;
  uint64_t half = work->table.heaps / 2, rares = work->rare.count;
  if (work->dense || kernel->plan.deferred.scarce) return half;
  uint64_t depth = most(work->deepest, most(kernel->plan.cut, LEAST_PLANNED));
  return least(half, most(depth, rares ? work->rare.heap[rares - 1] : 0));
}

struct kernel_method kernel_method(const struct kernel *kernel) {
  const struct work *work = &kernel->work;
  const struct plan *plan = &kernel->plan;
  if (!kernel->pipeline) return (struct kernel_method){0};
  size_t rares = work->rare.count;
  return (struct kernel_method){.engine = "tiled",
                                .mask = work->dense ? 0 : work->table.coding.mask,
                                .threads = plan->threads,
                                .tile = plan->lanes,
                                .marked_bound = plan->bound,
                                .scattered = plan->scattered,
                                .rare_rows = rares,
                                .near_rows = plan->near.count,
                                .deferred_rows = plan->deferred.rows.count,
                                .distant_rows = rares - least(rares, plan->distant),
                                .learned_rows = pipeline_learned(kernel->pipeline),
                                .deepest_witness = deepest_row(&plan->witnesses)};
}

static bool read_values(void *context, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  return table_values(context, from, to, values, failure);
}

struct source kernel_source(struct kernel *kernel) {
  return (struct source){read_values, &kernel->work.table};
}

const uint16_t *kernel_resident(const struct kernel *kernel, uint64_t segment) {
  const struct table *table = &kernel->work.table;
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
              table_values(&kernel->work.table, 0, heaps, values, failure);
  kernel_free(kernel);
  return done;
}
