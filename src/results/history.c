#include "results/history.h"

#include <unistd.h>

#include "base/arithmetic.h"
#include "base/json.h"
#include "base/linux.h"
#include "base/machine.h"
#include "base/version.h"

void history_begin(struct history *history, unsigned threads, const char *kernel, uint64_t heaps,
                   double started_at) {
  char cpu[128];
  process_forget_peak();
  machine_cpu(cpu, sizeof cpu);
  *history = (struct history){.from = heaps,
                              .started = date_text(),
                              .started_at = started_at,
                              .cpu_at_start = machine_cpu_seconds()};
  // clang-format off
  history->setup = json_pack("{so s[] ss s{so? so so} ss ss}",
      "threads", count_json(threads),
      "engines",
      "kernel", kernel,
      "hardware",
          "cpu", text_or_null(cpu),
          "cpus", count_json(machine_threads()),
          "memory", count_json(machine_memory()),
      "version", OCTAB_VERSION,
      "commit", COMMIT);
  // clang-format on
}

void history_free(struct history *history) { json_decref(history->setup); }

void history_add_engine(json_t *run, const char *engine) {
  json_t *engines = json_object_get(run, "engines");
  json_auto_t *name = json_string(engine);
  for (size_t i = 0; i < json_array_size(engines); i++)
    if (json_equal(json_array_get(engines, i), name)) return;
  json_array_append(engines, name);
}

json_t *history_run(const struct history *history, uint64_t heaps) {
  // clang-format off
  json_t *run = json_pack("{ss ss so so so so so}",
      "started", history->started.text,
      "finished", date_text().text,
      "seconds", seconds_json(clock_seconds() - history->started_at),
      "extend_seconds", seconds_json(history->extend_seconds),
      "check_seconds", seconds_json(history->check_seconds),
      "cpu_seconds", seconds_json(machine_cpu_seconds() - history->cpu_at_start),
      "peak_memory", count_json(most(process_peak_resident(getpid()), history->verifier_peak)));
  // clang-format on
  json_object_update(run, history->setup);
  set_count(run, "from", history->from);
  set_count(run, "to", heaps);
  return run;
}

void history_update(struct history *history, json_t *runs, uint64_t heaps) {
  if (history->recorded) json_array_remove(runs, json_array_size(runs) - 1);
  if (history->worked) json_array_append_new(runs, history_run(history, heaps));
  history->recorded = history->worked;
}

json_t *history_total(const json_t *runs, size_t from, size_t to, const json_t *idle) {
  static const char *const TIMES[] = {"seconds", "extend_seconds", "check_seconds", "cpu_seconds"};
  json_t *total = json_deep_copy(from < to ? json_array_get(runs, to - 1) : idle);
  if (from < to)
    json_object_set(total, "started", json_object_get(json_array_get(runs, from), "started"));
  for (size_t key = 0; key < sizeof TIMES / sizeof *TIMES; key++) {
    double sum = 0;
    for (size_t i = from; i < to; i++) sum += get_seconds(json_array_get(runs, i), TIMES[key]);
    json_object_set_new(total, TIMES[key], seconds_json(sum));
  }
  uint64_t peak = 0;
  json_object_set_new(total, "engines", json_array());
  for (size_t i = from; i < to; i++) {
    const json_t *run = json_array_get(runs, i), *engines = json_object_get(run, "engines");
    peak = most(peak, get_count(run, "peak_memory"));
    for (size_t j = 0; j < json_array_size(engines); j++)
      history_add_engine(total, json_string_value(json_array_get(engines, j)));
  }
  set_count(total, "peak_memory", peak);
  return total;
}
