/* The schedule of both engines.  The heaps are cut into tiles, which are finished one at a time and
 * in order.  Meanwhile other threads advance the later tiles: each such step takes in the options
 * whose parts are finished by then.  A tile is advanced again whenever its distance from the front
 * has fallen to a quarter.  So the serial step is left with the last tile or two, however many
 * threads there are.
 *
 * Finished tiles go on in chunks.  Any thread may audit a chunk, and the calling thread adopts the
 * chunks in order.  The schedule knows nothing of heaps, and cannot change a value. */
#ifndef OCTAB_WAVEFRONT_H
#define OCTAB_WAVEFRONT_H

#include "base/failure.h"
#include "kernel/schedule.h"
#include "kernel/workers.h"

enum wavefront_end { WAVEFRONT_DONE, WAVEFRONT_STOPPED, WAVEFRONT_NO_MEMORY };
enum wavefront_end wavefront_run(struct wavefront wavefront, struct workers *workers,
                                 struct stop stop);

/* False, with the failure set, unless it is WAVEFRONT_DONE. */
bool wavefront_went_well(enum wavefront_end end, struct failure *failure);

/* A search through the places from..to-1, in pieces that threads can take at once.  `seek` only
 * reads, and gives the first place of a piece that has what is sought, or else the piece's end. */
struct range_search {
  uint64_t from, to, piece;
  uint64_t (*seek)(const void *context, uint64_t from, uint64_t to);
  const void *context;
};

/* Shares a step's search with the idle threads, and gives a place before which nothing was found.
 * That is the first place that has what is sought, or `to`; after a stop it may be an earlier one.
 * If no thread is idle, or the cores are virtual, it does not search and gives `from`. */
uint64_t wavefront_seek(const struct step *step, struct range_search search);

/* For tests: if set, these are called before each step, and before a thread helps with a search. */
extern void (*wavefront_probe)(const struct step *step);
extern void (*wavefront_help_probe)(void);

#endif
