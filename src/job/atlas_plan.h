/* Reads the key `atlas` of a campaign, which says how far each game is to go. */
#ifndef OCTAB_ATLAS_PLAN_H
#define OCTAB_ATLAS_PLAN_H

#include <stdbool.h>
#include <stdint.h>

struct reader;

enum { MOST_TIERS = 8 };

struct atlas_plan {
  unsigned digits; /* 0 if the campaign is no atlas */
  unsigned tiers;  /* the entries of `further` */
  struct tier {
    uint64_t most_rare, heaps;
  } tier[MOST_TIERS];
};

/* Reads the mapping that the reader stands on. */
bool atlas_plan_read(struct reader *reader, struct atlas_plan *plan);

/* The target of a game with `rare_count` rare heaps: the largest of the tiers that admit it, and at
 * least `heaps`. */
uint64_t atlas_plan_target(const struct atlas_plan *plan, uint64_t heaps, uint64_t rare_count);

#endif
