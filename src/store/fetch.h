/* Gets any values or value hashes of a table: from memory, from a file, or by replay.  Every
 * segment that is read or replayed is checked against its stored hash. */
#ifndef OCTAB_FETCH_H
#define OCTAB_FETCH_H

#include "store/state.h"

/* A segment's values, which stay valid until the store is next used.  NULL on failure. */
const uint16_t *fetch_segment(struct store *store, uint64_t segment, struct failure *failure);

/* Fails with STATUS_USAGE if the table has fewer heaps. */
bool fetch_check_size(const struct store *store, uint64_t heaps, struct failure *failure);

/* A source's `read`, whose context is the store. */
bool fetch_values(void *store, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure);

/* A source that spares replays, by taking values from a waypoint where one holds them.  Call
 * fetch_waypoints() first. */
struct source fetch_waypoint_source(struct store *store);

/* Fills the index of store->waypoints, unless that is done. */
bool fetch_waypoints(struct store *store, struct failure *failure);

/* The value hash of a sealed segment.  For an unlisted one that takes a replay of its whole leg. */
bool fetch_hash(struct store *store, uint64_t segment, struct hash *hash, struct failure *failure);

/* The same, but worked out from the values and not checked.  This is for rebuilding `hashes`. */
bool fetch_rehash(struct store *store, uint64_t segment, struct hash *hash,
                  struct failure *failure);

/* Adds the value hashes of segments from..to-1 to *digest. */
bool fetch_hashes(struct store *store, uint64_t from, uint64_t to, struct digest *digest,
                  struct failure *failure);

/* Sets *digest to that of the first `segments` sealed segments. */
bool fetch_digest(struct store *store, uint64_t segments, struct digest *digest,
                  struct failure *failure);

/* Reads a segment, or the tail, of any save from its file in `folder`. */
enum finding fetch_file(struct store *store, const char *folder, const struct manifest *save,
                        uint64_t segment, uint16_t *values, struct failure *failure);

/* Replaces the recent segments by the tail of store->table, from its file. */
enum finding fetch_tail(struct store *store, struct failure *failure);

/* True for FILE_SOUND.  For a damaged or missing file, it adds advice to the failure's message. */
bool sound_or_advise(const struct store *store, enum finding finding, struct failure *failure);

#endif
