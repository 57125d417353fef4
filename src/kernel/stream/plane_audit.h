/* The audit that keeps a bit plane for each index.  One slice of a plane witnesses
 * one rare value across a strip of heaps. */
#ifndef OCTAB_PLANE_AUDIT_H
#define OCTAB_PLANE_AUDIT_H

#include "kernel/stream/audit.h"

enum { CHUNK_HEAPS = 1 << 16, RARE_INDICES = 512 };

/* What all audits of a stretch of the table share.  audit_add_row() alone adds rows. */
struct audit {
  const struct game *game;
  const struct table *table;
  const struct stream_loops *loops;
  unsigned indices; /* above that of every heap audited; each has a plane */
  uint64_t reach;   /* the planes begin so far before the heaps; a multiple of STRIP_HEAPS */
  size_t stride;    /* bytes from plane to plane */
  struct plane_rows rows[RARE_INDICES];
  int32_t *bits[RARE_INDICES]; /* own the rows */
  uint64_t deepest_row;
};

/* For runs of up to `heaps` heaps. */
struct audit audit_begin(const struct game *game, const struct table *table, unsigned indices,
                         uint64_t reach, size_t heaps);
void audit_end(struct audit *audit);

/* Where the slice starts that shows which heaps get a rare index from splitting off `part` after
 * `take`.  False if no slice shows that. */
bool audit_slice(const struct audit *audit, unsigned rare, uint64_t part, unsigned take,
                 int32_t *bit);

/* Has that slice looked at from now on.  False if there is none, or no memory. */
bool audit_add_row(struct audit *audit, unsigned rare, uint64_t part, unsigned take);

/* The planes of one audit take so many bytes, which must start as zeros. */
size_t audit_planes_size(const struct audit *audit);

/* Fills the planes for heaps from..to-1, and gives the place of the strip that `from` is in. */
const uint8_t *audit_fill(const struct audit *audit, uint8_t *planes, uint64_t from, uint64_t to);

/* The heaps of a strip that need a witness of one rare index after another, from the
 * largest down. */
struct needs {
  uint64_t heaps[STRIP_WORDS];
  unsigned added[2]; /* by parity of the heap: planes, from the last */
};

/* Starts from {0}.  False while no heap could need the index. */
bool audit_needs(const struct audit *audit, const uint8_t *strip, unsigned rare,
                 struct needs *needs);

/* Audits heaps from..to-1, which lie in one chunk. */
void audit_run(const struct audit *audit, uint8_t *planes, uint64_t from, uint64_t to,
               struct search_state *search, struct audit_result *result);

#endif
