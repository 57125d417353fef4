/* How the kernel is going about the table at present, for the log, the benchmark and the tests. */
#ifndef OCTAB_METHOD_H
#define OCTAB_METHOD_H

#include <stdbool.h>
#include <stdint.h>

struct kernel_method {
  const char *engine; /* "tiled" or "stream" */
  unsigned mask;      /* 0 if it uses no class */
  bool outgrown;      /* it would hold more heaps in memory if it had room */
  unsigned threads, marked_bound;
  uint64_t rare_rows, deepest_witness; /* the largest heap among the planned witness rows */
  unsigned set_bits;                   /* of the stream; see struct recurrence */
  bool wide;                           /* the stream's indices do not fit a byte */
  bool by_rows;                        /* the stream's audit marks rows, and has no planes */
  unsigned tile;                       /* its lanes; 0 if one thread generates the whole stream */
  uint64_t filtered_rows, distant_rows, learned_rows;
};

#endif
