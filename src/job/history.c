/* When, for how long and on what each run worked on a table. */
#include <sys/resource.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/quantity.h"
#include "job/json.h"
#include "job/record.h"
#include "job/run.h"

/* Of this process and of the verifiers that it has waited for. */
static double cpu_seconds(void) {
  static const int WHO[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
  double seconds = 0;
  for (int i = 0; i < 2; i++) {
    struct rusage used = {0};
    (void)getrusage(WHO[i], &used);
    seconds += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
  }
  return seconds;
}

static json_t *hardware(void) {
  char cpu[128];
  machine_cpu(cpu, sizeof cpu);
  return json_pack("{ss so so}", "cpu", cpu, "cpus", count_json(machine_threads()), "memory",
                   count_json(machine_memory()));
}

void history_begin(struct run *run) {
  const struct job *job = run->job;
  machine_forget_peak();
  run->cpu_at_start = cpu_seconds();
  run->entry = json_pack("{ss ss so so ss so* ss}", "started", date_text().text, "finished", "",
                         "from", count_json(run->facts->heaps), "threads", count_json(job->threads),
                         "kernel", isa_name(job->kernel == ISA_AUTO ? isa_best() : job->kernel),
                         "hardware", hardware(), "version", OCTAB_VERSION);
}

void history_update(struct run *run) {
  json_t *runs = json_object_get(run->record, "runs");
  json_t *entry = run->entry;
  if (run->worked && json_array_get(runs, json_array_size(runs) - 1) != entry)
    json_array_append(runs, entry);
  uint64_t peak = machine_peak_resident(getpid());
  json_object_set_new(entry, "finished", json_string(date_text().text));
  set_count(entry, "to", run->facts->heaps);
  json_object_set_new(entry, "seconds", seconds_json(clock_seconds() - run->started_at));
  json_object_set_new(entry, "extend_seconds", seconds_json(run->extend_seconds));
  json_object_set_new(entry, "check_seconds", seconds_json(run->check_seconds));
  json_object_set_new(entry, "cpu_seconds", seconds_json(cpu_seconds() - run->cpu_at_start));
  set_count(entry, "peak_memory", peak > run->verifier.peak ? peak : run->verifier.peak);
}

static void add_totals(json_t *report, const json_t *runs) {
  static const char *const TIMES[] = {"seconds", "extend_seconds", "check_seconds", "cpu_seconds"};
  for (size_t key = 0; key < sizeof TIMES / sizeof *TIMES; key++) {
    double total = 0;
    for (size_t i = 0; i < json_array_size(runs); i++)
      total += json_number_value(json_object_get(json_array_get(runs, i), TIMES[key]));
    json_object_set_new(report, TIMES[key], seconds_json(total));
  }
  uint64_t peak = 0;
  for (size_t i = 0; i < json_array_size(runs); i++)
    if (get_count(json_array_get(runs, i), "peak_memory") > peak)
      peak = get_count(json_array_get(runs, i), "peak_memory");
  set_count(report, "peak_memory", peak);
}

static void copy_key(json_t *to, const json_t *from, const char *key) {
  json_object_set(to, key, json_object_get(from, key));
}

json_t *history_report(struct run *run, const json_t *summary) {
  json_t *runs = json_object_get(run->record, "runs");
  size_t count = json_array_size(runs);
  const json_t *last = count ? json_array_get(runs, count - 1) : run->entry;
  json_t *report = json_pack("{si}", "schema", 1);
  copy_key(report, summary, "game");
  copy_key(report, summary, "heaps");
  copy_key(report, summary, "digest");
  /* The key is absent otherwise, so that the word is found only where it is true. */
  if (record_unverified(run->record, get_count(summary, "heaps")))
    json_object_set_new(report, "unverified", json_true());
  copy_key(report, run->record, "imported");
  copy_key(report, count ? json_array_get(runs, 0) : last, "started");
  copy_key(report, last, "finished");
  add_totals(report, runs);
  copy_key(report, last, "threads");
  copy_key(report, last, "kernel");
  copy_key(report, last, "hardware");
  copy_key(report, last, "version");
  copy_key(report, run->record, "checks");
  json_object_set(report, "runs", runs);
  return report;
}
