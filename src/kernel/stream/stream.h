/* The engine for games with few rare heaps, after J. P. Grossman's search of Officers: generate a
 * run of heaps on the guess that none is rare, and audit it afterwards, on other threads.
 *
 * It is exact by induction.  If the heaps before n are right, the generator gives n the least
 * common value that is no option, and every smaller common value is one.  The audit finds a witness
 * for every smaller rare value.  Then that value is the mex.  A heap is adopted only once it and
 * all before it have passed, and what was generated after a heap that fails is thrown away. */
#ifndef OCTAB_STREAM_H
#define OCTAB_STREAM_H

#include "kernel/state.h"

/* The table needs this many heaps first. */
enum { LEAST_STREAMED = 1 << 14 };

struct stream;

/* Whether a stream can go on from the table as it is now. */
bool stream_serves(const struct table_state *state, struct resources resources);

/* NULL for want of memory. */
struct stream *stream_create(struct table_state *state);
void stream_free(struct stream *stream);

/* Plans for the table as it is now.  Until the plan is dropped, only the stream may change it. */
bool stream_plan(struct stream *stream, struct resources resources, struct stop stop,
                 struct failure *failure);
void stream_drop_plan(struct stream *stream);

enum stream_end {
  STREAM_GOES_ON,
  STREAM_REFUSED, /* the next heap failed its audit, or has a new large value */
  STREAM_FAILED,  /* or was stopped */
};

/* Adds some heaps to the table, to `heaps` at most, and for about `seconds` at most. */
enum stream_end stream_extend(struct stream *stream, uint64_t heaps, double seconds,
                              struct stop stop, struct failure *failure);

/* From this heap on, the stream has a chance to pay. */
uint64_t stream_worth_from(const struct table_state *state, uint64_t last_rare);

/* Fills in what this engine decides.  There must be a plan. */
struct kernel_method stream_method(const struct stream *stream);
/* How many heaps the plan audits at a time. */
uint64_t stream_chunk(const struct stream *stream);

#endif
