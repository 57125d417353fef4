#include "job/meter.h"

#include <stdio.h>
#include <string.h>

#include "base/quantity.h"
#include "results/live.h"

static const double NOTE_SECONDS = 0.2;

/* The least time between two lines on the method, as the kernel often tries other ones. */
static const double LOG_SECONDS = 60;

void meter_begin(struct meter *meter, const struct game *game, const char *table, uint64_t heaps,
                 uint64_t target) {
  *meter = (struct meter){game, table, live_begin(table), .progress.total = target,
                          .noted_at = clock_seconds()};
  meter_restart(meter, heaps);
}

void meter_end(struct meter *meter) {
  if (meter->table) live_end(meter->live, meter->table);
  progress_clear();
}

void meter_restart(struct meter *meter, uint64_t heaps) {
  if (!meter->table) return;
  meter->progress = progress_start(meter->game->name, "heaps", heaps, meter->progress.total);
  live_write(meter->live, (struct live){.heaps = heaps, .target = meter->progress.total});
}

/* Logs a change of method, so that the user sees why a run has become slower. */
static void log_method(struct meter *meter, struct kernel_method method, uint64_t heaps,
                       double now) {
  const char *name = meter->game->name;
  if (method.outgrown && !meter->logged.outgrown)
    log_line("%s: the table has outgrown its memory, so some heaps are read back from disk", name);
  meter->logged.outgrown |= method.outgrown;
  const char *logged = meter->logged.engine;
  if (!method.engine ||
      (logged && strcmp(logged, method.engine) == 0 && !meter->logged.mask == !method.mask) ||
      now < meter->next_log_at)
    return;
  log_line("%s: at heap %s the %s engine is in use%s", name, count_text(heaps).text, method.engine,
           method.mask ? "" : "; it looks at every split, with no class");
  meter->logged.engine = method.engine;
  meter->logged.mask = method.mask;
  if (logged) meter->next_log_at = now + LOG_SECONDS;
}

void meter_note(struct meter *meter, const struct kernel *kernel) {
  double now = clock_seconds();
  if (!meter->table || now - meter->noted_at < NOTE_SECONDS) return;
  meter->noted_at = now;
  const struct tally *tally = kernel_tally(kernel);
  log_method(meter, kernel_method(kernel), tally->to, now);
  struct rare_class class = {0};
  struct failure ignored;
  if (!class_best(meter->game, tally, &class, &ignored)) return;
  uint64_t rare = class_invariants(meter->game, tally, class).rare_count;
  struct progress *progress = &meter->progress;
  forecast_note(&meter->forecast, tally->to, rare);
  progress->slowing = forecast_slowing(&meter->forecast, progress->older.done, progress->total);
  live_write(meter->live,
             (struct live){tally->to, progress->total, progress_outlook(progress, now, tally->to)});
  char note[48];
  (void)snprintf(note, sizeof note, "%s rare", count_text(rare).text);
  progress_show(progress, tally->to, note);
}
