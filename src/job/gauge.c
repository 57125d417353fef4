#include "job/gauge.h"

#include <stdio.h>
#include <string.h>

#include "base/quantity.h"
#include "job/live.h"

static const double NOTE_SECONDS = 0.2;

void gauge_begin(struct gauge *gauge, const struct game *game, const char *table, uint64_t heaps,
                 uint64_t target) {
  *gauge = (struct gauge){game, table, live_begin(table), .progress.total = target};
  gauge_restart(gauge, heaps);
}

void gauge_end(struct gauge *gauge) {
  if (gauge->table) live_end(gauge->live, gauge->table);
  progress_clear();
}

void gauge_restart(struct gauge *gauge, uint64_t heaps) {
  if (!gauge->table) return;
  gauge->progress = progress_start(gauge->game->name, "heaps", heaps, gauge->progress.total);
  live_write(gauge->live, (struct live){.heaps = heaps, .target = gauge->progress.total});
}

void gauge_note(struct gauge *gauge, const struct kernel *kernel) {
  double now = clock_seconds();
  if (!gauge->table || now - gauge->noted_at < NOTE_SECONDS) return;
  gauge->noted_at = now;
  const char *engine = kernel_method(kernel).engine;
  const struct tally *tally = kernel_tally(kernel);
  if (engine && gauge->engine && strcmp(engine, gauge->engine) != 0)
    log_line("%s: the %s engine has taken over by heap %s", gauge->game->name, engine,
             count_text(tally->to).text);
  if (engine) gauge->engine = engine;
  struct rare_class class = {0};
  struct failure ignored;
  if (!class_best(gauge->game, tally, &class, &ignored)) return;
  uint64_t rare = class_invariants(gauge->game, tally, class).rare_count;
  struct progress *progress = &gauge->progress;
  forecast_note(&gauge->forecast, tally->to, rare);
  progress->slowing = forecast_slowing(&gauge->forecast, progress->older.done, progress->total);
  live_write(gauge->live,
             (struct live){tally->to, progress->total, progress_outlook(progress, now, tally->to)});
  char note[48];
  (void)snprintf(note, sizeof note, "%s rare", count_text(rare).text);
  progress_show(progress, tally->to, note);
}
