/* The engine for any game.  It extends the table stretch by stretch, each with its plan, and each
 * in batches short enough to hear a stop. */
#ifndef OCTAB_TILED_H
#define OCTAB_TILED_H

#include "kernel/tiled/plan.h"

/* What a plan takes of `spare` for each rare heap, with its place in the list. */
enum { BYTES_FOR_RARE_HEAP = 64 };

struct tiled;

/* NULL for want of memory. */
struct tiled *tiled_create(struct table_state *state);
void tiled_free(struct tiled *tiled);

/* Plans for the table as it is now, and checks the plan.  Until the plan is dropped, only this
 * engine may change the table. */
bool tiled_plan(struct tiled *tiled, struct resources resources, struct stop stop,
                struct failure *failure);
void tiled_drop_plan(struct tiled *tiled);

/* False if there is no plan, or the table has outgrown it. */
bool tiled_holds(const struct tiled *tiled);

/* Adds some heaps to the table, to `heaps` at most, and for about `seconds` at most.  The
 * plan must hold. */
bool tiled_extend(struct tiled *tiled, uint64_t heaps, double seconds, struct stop stop,
                  struct failure *failure);

/* Fills in what this engine decides.  There must be a plan. */
struct kernel_method tiled_method(const struct tiled *tiled);

#endif
