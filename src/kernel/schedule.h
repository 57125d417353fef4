/* Which step of a wavefront (wavefront.h) is due next, and on which worker.  The same rules serve
 * real threads, which call these functions under one lock, and virtual cores. */
#ifndef OCTAB_SCHEDULE_H
#define OCTAB_SCHEDULE_H

#include <stdint.h>

#include "base/stop.h"

enum step_kind { ADVANCE, FINISH, AUDIT, ADOPT };

struct step {
  enum step_kind kind;
  uint64_t number;   /* of the tile or the chunk */
  uint64_t finished; /* the step may read the tiles before this one, and no others */
  bool first;        /* it is the tile's first step */
  unsigned worker;
  struct stop stop;    /* once this is true the step is of no use, and may be cut short */
  struct front *front; /* for wavefront_seek() */
};

struct wavefront {
  uint64_t from, to;    /* the numbers of the tiles */
  unsigned places;      /* tile n is begun only once tile n - places is finished */
  uint64_t chunk_tiles; /* tile n lies in chunk n / chunk_tiles */
  unsigned lead;        /* chunk n is begun only once chunk n - lead is adopted */
  bool audited;
  unsigned threads;
  unsigned writers; /* further threads, for the OpenMP tasks that adopting creates */
  double seconds;   /* after about so long, it ends with the steps under way */

  /* False from FINISH makes its tile the last.  False from ADOPT ends all. */
  bool (*run)(void *context, const struct step *step);
  void *context;
};

struct schedule {
  struct wavefront shape; /* `to` falls if the wavefront ends early */
  uint64_t begun, finished;
  uint64_t auditing, adopted; /* the next chunk for each */
  bool adopting, over;
  struct place_state {
    bool busy;
    uint64_t finished; /* as its tile last saw it */
  } * place;
  bool *audited;  /* by chunk, modulo the lead */
  unsigned *idle; /* the workers that have no step; the last has waited least */
  unsigned idlers;
};

/* False for want of memory.  schedule_free() must follow in any case. */
bool schedule_begin(struct schedule *schedule, struct wavefront shape);
void schedule_free(struct schedule *schedule);

/* Gives the worker a step, or else notes that it is idle. */
bool schedule_take(struct schedule *schedule, unsigned worker, struct step *step);

/* Gives a step to one of the idle workers, if there is one for it. */
bool schedule_hand_out(struct schedule *schedule, struct step *step);

/* `result` is what the step returned. */
void schedule_complete(struct schedule *schedule, const struct step *step, bool result);

/* Begins no more tiles; or with audits, no more of those, but for one if there has been none. */
void schedule_close(struct schedule *schedule);

#endif
