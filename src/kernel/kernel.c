/* The rare/common method, one heap at a time. */
#include "kernel/kernel.h"

#include <stdlib.h>
#include <string.h>

struct kernel {
  struct game game;
  struct source stored;
  struct tally tally;
  struct rare_class class;
  uint16_t *values;
  uint64_t *rare;
  uint64_t loaded, room, rares, chosen_at;
  uint8_t seen[VALUE_LIMIT + 1];
};

struct kernel *kernel_create(const struct game *game, struct kernel_settings settings,
                             struct kernel_past past, struct failure *failure) {
  (void)settings;
  struct kernel *kernel = calloc(1, sizeof *kernel);
  if (!kernel || (past.tally && !tally_append(&kernel->tally, past.tally, failure))) {
    failure_set(failure, STATUS_RESOURCES, "out of memory");
    kernel_free(kernel);
    return NULL;
  }
  kernel->game = *game;
  kernel->stored = past.stored;
  return kernel;
}

void kernel_free(struct kernel *kernel) {
  if (!kernel) return;
  kernel_release(kernel);
  tally_free(&kernel->tally);
  free(kernel);
}

void kernel_dropped(struct kernel *kernel, uint64_t from, uint64_t to) {
  (void)kernel, (void)from, (void)to;
}

static unsigned value_of(struct kernel *kernel, uint64_t heap) {
  const struct game *game = &kernel->game;
  const uint16_t *values = kernel->values;
  if (heap <= 2 * MAX_DIGITS) return game_value(game, values, heap);
  uint8_t *seen = kernel->seen;
  memset(seen, 0, kernel->tally.span + 1);
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] & LEAVES_ONE) seen[values[heap - take]] = 1;
  for (unsigned i = 0; i < game->splits; i++) {
    uint64_t rest = heap - game->split[i];
    for (uint64_t j = 0; j < kernel->rares && kernel->rare[j] < rest; j++)
      if (!game->unequal || 2 * kernel->rare[j] != rest)
        seen[values[kernel->rare[j]] ^ values[rest - kernel->rare[j]]] = 1;
  }
  unsigned value = 0;
  for (uint64_t part = 1;; part++) {
    while (seen[value]) value++;
    if (2 * part > heap || !class_is_rare(game, kernel->class, value, heap)) return value;
    for (unsigned i = 0; i < game->splits; i++)
      if (2 * part + game->unequal + game->split[i] <= heap)
        seen[values[part] ^ values[heap - game->split[i] - part]] = 1;
  }
}

bool kernel_extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure) {
  if (heaps <= kernel->tally.to) return true;
  if (heaps > kernel->room) {
    uint16_t *values = realloc(kernel->values, heaps * sizeof *values);
    if (values) kernel->values = values;
    uint64_t *rare = realloc(kernel->rare, heaps * sizeof *rare);
    if (rare) kernel->rare = rare;
    if (!values || !rare) return fail(failure, STATUS_RESOURCES, "out of memory");
    kernel->room = heaps;
  }
  if (kernel->loaded < kernel->tally.to && kernel->stored.read &&
      !kernel->stored.read(kernel->stored.context, 0, kernel->tally.to, kernel->values, failure))
    return false;
  kernel->loaded = kernel->tally.to;
  for (uint64_t heap = kernel->tally.to; heap < heaps; heap++) {
    if (heap % 256 == 255 && stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
    if (heap >= 2 * kernel->chosen_at) {
      if (!class_best(&kernel->game, &kernel->tally, &kernel->class, failure)) return false;
      kernel->rares = 0;
      for (uint64_t part = 1; part < heap; part++)
        if (class_is_rare(&kernel->game, kernel->class, kernel->values[part], part))
          kernel->rare[kernel->rares++] = part;
      kernel->chosen_at = heap;
    }
    unsigned value = value_of(kernel, heap);
    if (value >= VALUE_LIMIT) return fail(failure, STATUS_RESOURCES, "a value passes 65,535");
    kernel->values[heap] = (uint16_t)value;
    if (!tally_add(&kernel->tally, kernel->values + heap, 1, failure)) return false;
    kernel->loaded++;
    if (heap && class_is_rare(&kernel->game, kernel->class, value, heap))
      kernel->rare[kernel->rares++] = heap;
  }
  return true;
}

const struct tally *kernel_tally(const struct kernel *kernel) { return &kernel->tally; }

static bool read_heaps(void *context, uint64_t from, uint64_t to, uint16_t *values,
                       struct failure *failure) {
  struct kernel *kernel = context;
  if (to > kernel->loaded && kernel->stored.read)
    return kernel->stored.read(kernel->stored.context, from, to, values, failure);
  if (from < to) memcpy(values, kernel->values + from, (to - from) * sizeof *values);
  return true;
}

struct source kernel_source(struct kernel *kernel) {
  return (struct source){read_heaps, kernel};
}

const uint16_t *kernel_resident(const struct kernel *kernel, uint64_t segment) {
  if ((segment + 1) * SEGMENT_HEAPS > kernel->loaded) return NULL;
  return kernel->values + segment * SEGMENT_HEAPS;
}

void kernel_release(struct kernel *kernel) {
  free(kernel->values);
  free(kernel->rare);
  kernel->values = NULL;
  kernel->rare = NULL;
  kernel->loaded = kernel->room = kernel->rares = kernel->chosen_at = 0;
}

bool kernel_compute(const struct game *game, struct kernel_settings settings, uint64_t heaps,
                    uint16_t *values, struct failure *failure) {
  settings.heaps = heaps;
  settings.memory = 0;
  struct kernel *kernel = kernel_create(game, settings, (struct kernel_past){0}, failure);
  bool done = kernel && kernel_extend(kernel, heaps, (struct stop){0}, failure) &&
              read_heaps(kernel, 0, heaps, values, failure);
  kernel_free(kernel);
  return done;
}
