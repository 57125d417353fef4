/* Counts, times and sizes, as people write and read them. */
#ifndef OCTAB_QUANTITY_H
#define OCTAB_QUANTITY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"

/* These fail with STATUS_USAGE and a message that quotes the text.  The caller adds the name of the
 * flag or key. */

/* 1073741824, 2^30, 2**30, 1e9, 1_000_000 or 1,000,000, exactly, up to 2^64 - 1. */
bool count_parse(const char *text, uint64_t *count, struct failure *failure);

/* The same, from `least` to `most`. */
bool count_within(const char *text, uint64_t least, uint64_t most, uint64_t *count,
                  struct failure *failure);

/* 90s, 10m, 5 min, 1.5h, 2d, 1h30m, or Slurm's 1-12:00:00.  A bare number is ambiguous: refused. */
bool duration_parse(const char *text, double *seconds, struct failure *failure);

/* 512M, 1.5 GiB or a number of bytes.  K, M, G and T are powers of 1,024, however spelled. */
bool size_parse(const char *text, uint64_t *bytes, struct failure *failure);

/* Returned by value, so use the text within the statement: printf("%s", count_text(heaps).text). */
struct spelled {
  char text[32];
};

struct spelled count_text(uint64_t count);    /* 1,073,741,824 */
struct spelled duration_text(double seconds); /* 0.4 s, 12 min 5 s, 3 h 20 min, 2 d 4 h */
struct spelled size_text(uint64_t bytes);     /* 512 B, 64.0 MiB */
struct spelled date_text(void);               /* now: 2026-10-31T23:59:59Z */

/* 61,816 heaps/s; or, under ten a second, 2,160 games/h */
struct spelled rate_text(double per_second, const char *unit);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

#endif
