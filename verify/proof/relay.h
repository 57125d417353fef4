#ifndef VERIFY_RELAY_H
#define VERIFY_RELAY_H

#include "proof/leg.h"

// A leg, to be checked from its start up to heap `to`.
typedef struct {
  const Leg *leg;
  uint64_t to;
} Job;

// In a certificate only a whole leg has a hash, so there the job is never less.
Job job_up_to(const Table *table, const Leg *leg, uint64_t to);

// Takes rising jobs, and shares out room_left().  The gauge must have a plan.
void begin_legs(const Gauge *gauge, const Job *jobs, size_t count);

typedef struct {
  size_t done;            // all the jobs before this one have passed
  uint64_t heaps, depth;  // of the heaps checked so far
  Fault fault;            // of job `done`
} Standing;

// Goes on for about half a second, or until a signal.
Standing run_legs(void);

void end_legs(void);

#endif
