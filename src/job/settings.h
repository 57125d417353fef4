/* The settings of a job.  One table gives their keys, flags, defaults and help. */
#ifndef OCTAB_SETTINGS_H
#define OCTAB_SETTINGS_H

#include "catalogue/catalogue.h"
#include "kernel/kernel.h"
#include "results/record.h"
#include "store/store.h"

extern const char *const KEEP_NAMES[];

/* Its pointers lead into the pool of its campaign. */
struct job {
  const struct catalogue *catalogue; /* empty if the job has a row of its own, or none */
  struct published_rows rows;        /* the published rows that its table must match */
  struct game game;
  uint64_t heaps;
  const char *from; /* a table to go on from; or NULL */
  const char *checkpoints;
  const char *results; /* NULL to write none */
  double checkpoint_every;
  double time_limit; /* 0 for none */
  bool own_limit;    /* the limit counts from this job's start, not the command's */
  unsigned threads;
  uint64_t memory;
  enum keep keep;
  bool keep_given; /* otherwise a stored table keeps its own setting */
  enum level verify;
  bool verify_given;   /* otherwise a period is checked at level full */
  struct maybe rewind; /* the heaps from here on are first set aside */
  bool recheck;        /* recorded checks and receipts are first discarded */
  enum instruction_set kernel;
};

/* The name of the instruction set that the job will use. */
static inline const char *job_kernel(const struct job *job) {
  return isa_name(job->kernel == ISA_AUTO ? isa_best() : job->kernel);
}

struct setting {
  const char *key, *argument;
  const char *fallback; /* the default; NULL if there is none */
  const char *help;
};

enum setting_index {
  SETTING_GAME,
  SETTING_HEAPS,
  SETTING_FROM,
  SETTING_CHECKPOINTS,
  SETTING_RESULTS,
  SETTING_CHECKPOINT_EVERY,
  SETTING_TIME_LIMIT,
  SETTING_THREADS,
  SETTING_MEMORY,
  SETTING_KEEP,
  SETTING_PUBLISHED,
  SETTING_VERIFY,
  SETTING_KERNEL,
  SETTING_JOBS,
  SETTING_ATLAS,
  SETTING_COUNT
};

extern const struct setting SETTINGS[SETTING_COUNT];

/* Parses `text` into a job that began as {0}, or fails with the cause alone.  Does nothing for
 * `published`, `jobs` and `atlas`, which campaign.c reads. */
bool setting_apply(enum setting_index setting, const char *text, struct job *job,
                   struct failure *failure);

#endif
