/* Writes summary.json, rare.csv and checks.json, and says what they come to. */
#include <inttypes.h>

#include "base/quantity.h"
#include "job/catalogue.h"
#include "job/json.h"
#include "job/record.h"
#include "job/run.h"
#include "job/summary.h"
#include "store/durable.h"

enum { CHUNK_HEAPS = 1 << 15 };

static bool remove_result(struct run *run, const char *name) {
  char path[PATH_MAX];
  return path_join(path, run->results, name, run->failure) && durable_remove(path, run->failure);
}

bool results_remove(struct run *run) {
  return remove_result(run, "summary.json") && remove_result(run, "rare.csv") &&
         remove_result(run, "checks.json");
}

static bool begin_result(struct run *run, const char *name, struct durable *file) {
  char path[PATH_MAX];
  return path_join(path, run->results, name, run->failure) &&
         durable_begin(file, path, run->failure);
}

static bool write_json(struct run *run, const char *name, const json_t *json) {
  struct durable file;
  if (!begin_result(run, name, &file)) return false;
  (void)json_dumpf(json, file.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
  (void)fputc('\n', file.stream);
  return durable_commit(&file, run->failure);
}

/* The summary says how many there are, so nothing past the last one is read. */
static bool list_rare(struct run *run, const json_t *summary, FILE *stream) {
  const json_t *extension = json_object_get(summary, "extension");
  uint64_t left = get_count(json_is_object(extension) ? extension : summary, "rare_count");
  uint64_t end = get_count(summary, "last_rare") + 1;
  struct rare_class class = summary_class(summary);
  struct source source = run_source(run);
  const struct store_facts *facts = run->facts;
  uint16_t values[CHUNK_HEAPS];
  (void)fputs("heap,value\n", stream);
  for (uint64_t from = get_count(extension, "from"), to; left && from < end; from = to) {
    if (from >= facts->dropped_from && from < facts->dropped_to) {
      to = facts->dropped_to;
      continue;
    }
    if (stop_asked(run->stop)) return fail(run->failure, STATUS_STOPPED, "stopped");
    to = from - from % CHUNK_HEAPS + CHUNK_HEAPS;
    if (to > end) to = end;
    if (!source.read(source.context, from, to, values, run->failure)) return false;
    for (uint64_t heap = from; heap < to; heap++)
      if (class_is_rare(&facts->game, class, values[heap - from], heap)) {
        (void)fprintf(stream, "%" PRIu64 ",%u\n", heap, values[heap - from]);
        left--;
      }
  }
  return !left || fail(run->failure, STATUS_RESOURCES,
                       "%s: the heaps that are kept do not hold all the rare ones of mask %s; "
                       "start a table with 'keep: all'",
                       run->name, get_text(summary, "mask"));
}

/* The old summary goes first and the new one comes last, so neither stands beside the other's
 * files. */
static bool write_rare(struct run *run, const json_t *summary) {
  struct durable file;
  if (!begin_result(run, "rare.csv", &file)) return false;
  if (list_rare(run, summary, file.stream) && remove_result(run, "summary.json"))
    return durable_commit(&file, run->failure);
  durable_abandon(&file);
  return false;
}

static struct spelled figure(const json_t *object, const char *key) {
  return count_text(get_count(object, key));
}

static void tell_of_rare_heaps(const json_t *summary) {
  const char *class = get_text(summary, "class");
  const char *mask = get_text(summary, "mask");
  if (get_count(summary, "rare_count"))
    log_line("  rare heaps  %s, the last at %s (%s class, mask %s)",
             figure(summary, "rare_count").text, figure(summary, "last_rare").text, class, mask);
  else
    log_line("  rare heaps  none (%s class, mask %s)", class, mask);
  const json_t *added = json_object_get(summary, "extension");
  if (get_count(added, "rare_count"))
    log_line("  new         %s rare from the published limit %s on, with values %s to %s",
             figure(added, "rare_count").text, figure(added, "from").text,
             figure(added, "min_rare_value").text, figure(added, "max_rare_value").text);
  else if (json_is_object(added))
    log_line("  new         no rare heap from the published limit %s on",
             figure(added, "from").text);
}

static void tell(const struct run *run, const json_t *summary, const json_t *report) {
  log_line("%s: done, with %s heaps", run->name, figure(summary, "heaps").text);
  if (get_count(summary, "period"))
    log_line("  period      %s, with preperiod %s", figure(summary, "period").text,
             figure(summary, "preperiod").text);
  else
    log_line("  period      no period proved within %s heaps", figure(summary, "heaps").text);
  tell_of_rare_heaps(summary);
  log_line("  maximum     %s, first at %s", figure(summary, "max_value").text,
           figure(summary, "max_index").text);
  log_line("  zeros       %s, the last at %s", figure(summary, "zero_count").text,
           figure(summary, "last_zero").text);
  log_line("  digest      %s", get_text(summary, "digest"));
  json_auto_t *rows =
      rows_within(run->job->rows, get_count(summary, "heaps"), get_count(summary, "period"));
  log_line(
      "  checks      %zu published row%s matched; %s%s", json_array_size(rows),
      json_array_size(rows) == 1 ? "" : "s",
      run->job->verify == LEVEL_NONE ? "no heap recomputed, as verify is " : "verified at level ",
      LEVEL_NAMES[run->job->verify]);
  if (json_object_get(report, "unverified"))
    log_line("  unverified  the first %s heaps were imported; check them with --verify full",
             figure(report, "imported").text);
  log_line("  took        %s in all, and %s of memory",
           duration_text(json_number_value(json_object_get(report, "seconds"))).text,
           size_text(get_count(report, "peak_memory")).text);
  log_line("  results     %s", run->results);
}

bool results_write(struct run *run, uint64_t heaps) {
  json_auto_t *summary = summary_make(run->store, heaps, run->job->rows, run->stop, run->failure);
  if (!summary) return false;
  json_auto_t *report = history_report(run, summary);
  if (!durable_make_folder(run->results, run->failure) || !write_rare(run, summary) ||
      !write_json(run, "checks.json", report) || !write_json(run, "summary.json", summary))
    return false;
  tell(run, summary, report);
  return true;
}
