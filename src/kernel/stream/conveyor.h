/* Shares chunks of heaps among threads.  One at a time generates them in order, and any may audit
 * one.  Their verdicts are handed to the caller in order. */
#ifndef OCTAB_CONVEYOR_H
#define OCTAB_CONVEYOR_H

#include "kernel/stream/audit.h"
#include "kernel/stream/generator.h"

struct conveyor;

/* The generator stands at heap `from`, and writes to the audit's table.  NULL for want of memory.
 * Takes fewer threads where `memory` or the system allows no more. */
struct conveyor *conveyor_start(struct generator *generator, const struct audit *audit,
                                uint64_t from, uint64_t end, unsigned threads, uint64_t memory);

/* Waits for the other threads to end.  NULL is allowed. */
void conveyor_free(struct conveyor *conveyor);

unsigned conveyor_threads(const struct conveyor *conveyor);

/* Lends a hand until the chunk with this heap has its verdict, which stands until a later chunk is
 * asked for.  NULL if told to stop first.  The caller will want the heaps up to `wanted`. */
const struct verdict *conveyor_verdict(struct conveyor *conveyor, uint64_t heap, uint64_t wanted,
                                       struct stop stop);

#endif
