/* The table that a job holds open, with its record.  The steps of a run share this and nothing
 * else.  A step that returns false has filled *failure. */
#ifndef OCTAB_JOB_TABLE_H
#define OCTAB_JOB_TABLE_H

#include <limits.h>

#include "job/settings.h"
#include "results/history.h"
#include "store/writer.h"

struct job_table {
  const char *name; /* of the game */
  char path[PATH_MAX];
  struct stop stop;
  struct failure *failure;
  /* Gives back the engine's memory, when the verifier needs it. */
  void (*release)(void *engine);
  void *engine;

  /* The rest is set on opening. */
  const struct job *job;
  struct writer *writer;
  struct store *store; /* the writer's */
  const struct store_facts *facts;
  struct record record;
  struct history history;
  double saved_at;
  bool bad_ram; /* values have changed in memory, so nothing more may be saved */
};

/* Opens or creates it at `path`, and loads its record.  Close it after a failure too. */
bool job_table_open(struct job_table *table, const struct job *job, struct writer_settings settings,
                    double started_at);
void job_table_close(struct job_table *table);

/* Saves the heaps and the record. */
bool job_table_save(struct job_table *table);

#endif
