/* The settings of a job.  One table gives their keys, flags, defaults, ranges and help. */
#ifndef OCTAB_SETTINGS_H
#define OCTAB_SETTINGS_H

#include <jansson.h>

#include "kernel/kernel.h"
#include "store/store.h"

/* Each level checks all that the one before does. */
enum level { LEVEL_NONE, LEVEL_INVARIANTS, LEVEL_RARE, LEVEL_SAMPLE, LEVEL_FULL };
extern const char *const LEVEL_NAMES[], *const KEEP_NAMES[];

struct job {
  json_t *given; /* what the user wrote, by key; the texts below lie in it */
  json_t *rows;  /* the game's published rows (catalogue.h) */
  struct game game;
  uint64_t heaps;
  const char *checkpoints, *results;
  double checkpoint_every;
  double time_limit; /* 0 for none */
  bool own_limit;    /* the limit counts from this job's start, not the command's */
  unsigned threads;
  uint64_t memory;
  enum keep keep;
  enum level verify;
  enum instruction_set kernel;
};

struct setting {
  const char *key, *argument;
  const char *fallback; /* the default; NULL if there is none */
  const char *help;
  /* Fails with the cause alone.  NULL for `published` and `jobs`, which campaign.c reads. */
  bool (*apply)(struct job *job, const char *text, struct failure *failure);
};

enum { SETTING_COUNT = 13 };
extern const struct setting SETTINGS[SETTING_COUNT];

#endif
