/* The file `waypoints`.  A waypoint holds the values and the tally from which a replay can start at
 * its heap.  Only an index of them is kept in memory, as a waypoint may be very long. */
#ifndef OCTAB_WAYPOINTS_H
#define OCTAB_WAYPOINTS_H

#include "store/journal.h"
#include "store/manifest.h"

/* The fields up to `width` are the waypoint's header, laid out as in the file. */
struct waypoint {
  char signature[SIGNATURE_SIZE];
  uint64_t size, heap;
  struct hash leg_hash; /* of the value hashes of the segments since the waypoint before */
  uint64_t length;      /* it holds this many values: the last before `heap` */
  uint32_t width;
  struct hash closing_hash;
  uint64_t offset; /* in the file */
};

/* With only `journal.path` set, it is an empty list. */
struct waypoints {
  struct journal journal;
  struct waypoint *at; /* in rising order of heap */
  size_t count;
  bool unread; /* the file is open, and waypoints_load() has not yet filled the index */
};

/* Sizes */

/* A waypoint holds this many values more than a replay needs.  cycle_search.c uses them. */
enum { WAYPOINT_EXTRA = 2048 };

static inline uint64_t waypoint_length(const struct game *game, uint64_t last_rare) {
  return game->largest_take + last_rare + WAYPOINT_EXTRA;
}

/* The most bytes that a waypoint with this many values and this tally takes. */
uint64_t waypoint_size(uint64_t length, const struct tally *tally);

/* How many heaps apart a window puts its waypoints near `heap`, given their length and size. */
uint64_t waypoint_spacing(uint64_t heap, uint64_t length, uint64_t size);

/* Reading */

/* Opens the file of a save, and reads nothing yet. */
enum finding waypoints_open(struct waypoints *waypoints, const char *folder,
                            const struct manifest *manifest, struct failure *failure);

/* Checks every waypoint and fills the index, once.  After a failure the index is empty. */
enum finding waypoints_load(struct waypoints *waypoints, const struct manifest *manifest,
                            struct failure *failure);

/* Opens a damaged file, and fills the index with the intact waypoints up to heap `heaps`. */
bool waypoints_salvage(struct waypoints *waypoints, const char *folder, uint64_t heaps,
                       struct failure *failure);

/* Leaves an empty list, with the same path. */
void waypoints_free(struct waypoints *waypoints);

/* The number of waypoints at or before `heap`; and the heap of the last of those, or 0. */
size_t waypoints_up_to(const struct waypoints *waypoints, uint64_t heap);
uint64_t waypoints_floor(const struct waypoints *waypoints, uint64_t heap);

/* The segment at whose start the last waypoint stands, or 0. */
static inline uint64_t waypoints_last_segment(const struct waypoints *waypoints) {
  return waypoints_floor(waypoints, UINT64_MAX) / SEGMENT_HEAPS;
}

/* The first waypoint past `heap`, or NULL. */
const struct waypoint *waypoints_after(const struct waypoints *waypoints, uint64_t heap);

/* A waypoint that holds all of heaps from..to-1, or NULL.  waypoint_read() reads them from it. */
const struct waypoint *waypoints_holding(const struct waypoints *waypoints, uint64_t from,
                                         uint64_t to);
bool waypoint_read(const struct waypoints *waypoints, const struct waypoint *waypoint,
                   uint64_t from, uint64_t to, uint16_t *values, struct failure *failure);

/* Fills an empty tally, which the caller frees in any case. */
bool waypoint_tally(const struct waypoints *waypoints, const struct waypoint *waypoint,
                    struct tally *tally, struct failure *failure);

/* Writing.  After a failure the list is as it was. */

/* Adds a waypoint at heap tally->to. */
bool waypoints_add(struct waypoints *waypoints, uint64_t length, struct source values,
                   const struct tally *tally, struct hash leg_hash, struct failure *failure);

/* Adds a waypoint of the list `from`.  Its leg hash may have been changed. */
bool waypoints_copy(struct waypoints *waypoints, const struct waypoints *from,
                    struct waypoint waypoint, struct failure *failure);

/* Keeps the first `count`. */
void waypoints_cut(struct waypoints *waypoints, size_t count);

/* What a manifest says about the list. */
struct saved_waypoints waypoints_describe(const struct waypoints *waypoints);

#endif
