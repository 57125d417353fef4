/* A job under way: what job.c shares with the files that do its steps. */
#ifndef OCTAB_RUN_H
#define OCTAB_RUN_H

#include "base/progress.h"
#include "job/settings.h"
#include "job/verifier.h"

struct run {
  const struct job *job;
  const char *name; /* of the game */
  char table[PATH_MAX], results[PATH_MAX];
  double deadline;
  struct stop stop;
  struct failure *failure;

  struct store *store;
  const struct store_facts *facts;
  json_t *record;
  struct verifier verifier;

  struct kernel *kernel; /* NULL while there is nothing to extend */
  struct progress progress;
  double saved_at, ram_checked_at;
  uint64_t ram_segment; /* the last one checked */
  bool doubted;         /* memory has gone bad, so nothing more may be saved */

  json_t *entry; /* what the record will say of this run */
  bool worked;   /* it extended the table or ran a check, so it is worth an entry */
  double started_at, cpu_at_start, extend_seconds, check_seconds;
};

/* Each of these that is false has filled *run->failure. */

/* extend.c */

/* Extends the table to `heaps`, saving on the timer.  The store gets every finished heap, also when
 * the run is stopped. */
bool run_extend(struct run *run, uint64_t heaps);

/* Sets *found if the first `heaps` heaps prove a period. */
bool run_seek_period(struct run *run, uint64_t heaps, struct periodicity *found);

bool run_save(struct run *run);

/* The heaps, from memory where they are there. */
struct source run_source(struct run *run);

/* recheck.c */

/* Fills *tally, which the caller frees, with that of all but the table's last few heaps. */
bool tally_before_last(struct run *run, struct tally *tally);

/* Compares the kernel's heaps from `from` on, which it has just recomputed, with the stored ones.
 */
bool recheck_last(struct run *run, uint64_t from);

/* Compares some of the kernel's memory with the stored hashes, going round all of it in time. */
bool recheck_ram(struct run *run);

/* checks.c.  The first three do nothing that the record shows to be done. */

bool check_gates(struct run *run, uint64_t heaps);
bool check_period(struct run *run, uint64_t heaps);
bool check_end(struct run *run, uint64_t heaps, bool period_proved);

/* Repeats the failed check that stands against the table, if there is one. */
bool check_again(struct run *run);

/* Records `check`, and takes it over.  If it failed, removes the results and is false. */
bool check_record(struct run *run, json_t *check);

/* disk.c */

/* Warns if `heaps` may not fit the disk, and is false if they plainly cannot. */
bool disk_has_room(struct run *run, uint64_t heaps);

/* history.c */

void history_begin(struct run *run);

/* Brings this run's entry in the record up to date. */
void history_update(struct run *run);

/* The contents of checks.json. */
json_t *history_report(struct run *run, const json_t *summary);

/* results.c */

bool results_write(struct run *run, uint64_t heaps);
bool results_remove(struct run *run);

#endif
