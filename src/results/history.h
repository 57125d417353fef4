/* The runs that have worked on a table: when, for how long and on what hardware.  They are kept as
 * the JSON objects that checks.json has under `runs`; docs/jobs.md has their keys. */
#ifndef OCTAB_RESULTS_HISTORY_H
#define OCTAB_RESULTS_HISTORY_H

#include <jansson.h>

#include "base/quantity.h"

/* Measures the present run.  Its steps keep the first five fields up to date. */
struct history {
  uint64_t from; /* the table's size when the run began its work */
  double extend_seconds, check_seconds;
  uint64_t verifier_peak; /* of its resident set and ours together */
  bool worked;            /* it extended the table or ran a check, so it is to be recorded */

  bool recorded;
  struct spelled started;
  double started_at, cpu_at_start;
  json_t *setup; /* the threads, engines, kernel, hardware and version */
};

void history_begin(struct history *history, unsigned threads, const char *kernel, uint64_t heaps,
                   double started_at);
void history_free(struct history *history);

/* Adds the engine to those of a run or a setup, unless it is there. */
void history_add_engine(json_t *run, const char *engine);

/* The present run so far, when the table has `heaps` heaps. */
json_t *history_run(const struct history *history, uint64_t heaps);

/* Brings the present run up to date in the array `runs`, if it has done any work. */
void history_update(struct history *history, json_t *runs, uint64_t heaps);

/* Runs from..to-1 as one: the last of them, with the start of the first, the sums of their times,
 * their peak and all their engines.  If there are none, `idle` stands for the last. */
json_t *history_total(const json_t *runs, size_t from, size_t to, const json_t *idle);

static inline double get_seconds(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

#endif
