/* The engine for games with few rare heaps, after J. P. Grossman's search of Officers: generate a
 * run of heaps on the guess that none is rare, and audit it afterwards, on other threads.
 *
 * It is exact by induction.  If the heaps before n are right, the generator gives n the least
 * common value that is no option, and every smaller common value is one.  The audit finds a witness
 * for every smaller rare value.  Then that value is the mex.  A heap is adopted only once it and
 * all before it have passed, and what was generated after a heap that fails is thrown away. */
#ifndef OCTAB_STREAM_H
#define OCTAB_STREAM_H

#include "kernel/ledger.h"

/* The table needs this many heaps first. */
enum { LEAST_STREAMED = 1 << 14 };

struct stream;

/* Whether a stream can go on from the ledger as it stands. */
bool stream_serves(const struct ledger *ledger, struct means means);

/* NULL for want of memory. */
struct stream *stream_create(struct ledger *ledger);
void stream_free(struct stream *stream);

/* Sets the stream going from the end of the table, to `end` at most.  Until it is halted its
 * threads run ahead, and the ledger may be read but not changed. */
bool stream_start(struct stream *stream, struct means means, uint64_t end, struct stop stop,
                  struct failure *failure);
void stream_halt(struct stream *stream);

/* All but the first leave it halted. */
enum progress_made {
  STREAM_GOES_ON,
  STREAM_STOPPED, /* by this call's stop, or an earlier one's */
  STREAM_REFUSED, /* the next heap failed its audit, or has a new large value */
  STREAM_FAILED,
};

/* Adds some heaps to the ledger, to `heaps` at most. */
enum progress_made stream_extend(struct stream *stream, uint64_t heaps, struct stop stop,
                                 struct failure *failure);

struct stream_method {
  unsigned threads, marked_bound, set_bits;
  uint64_t deepest_row;
};
struct stream_method stream_method(const struct stream *stream);

#endif
