/* Reads a table on disk, in the format of docs/format.md; writer.h changes one.  A store is used
 * from one thread at a time, and holds at most about 20 MiB besides its tallies and replays. */
#ifndef OCTAB_STORE_H
#define OCTAB_STORE_H

#include <jansson.h>

#include "base/hash.h"
#include "game/source.h"
#include "game/tally.h"
#include "store/facts.h"

struct store;

/* True if the folder has a manifest, sound or not. */
bool store_exists(const char *folder);

/* Opens a table's latest save, or the certificate in a folder of results.  The store goes on
 * reading that save, whatever a run does meanwhile.  It takes no lock and writes nothing, and it
 * checks each segment as it reads it.  NULL on failure: STATUS_USAGE if there is no table, else
 * STATUS_RESOURCES. */
struct store *store_open(const char *folder, struct failure *failure);

/* NULL is allowed. */
void store_close(struct store *store);

/* Replaying and counting can take long.  After these calls they poll `stop`, or show progress. */
void store_set_stop(struct store *store, struct stop stop);
void store_show_progress(struct store *store);

/* From now on a replay that would take more than `memory` bytes fails with STATUS_RESOURCES. */
void store_limit_replays(struct store *store, uint64_t memory);

/* The facts live as long as the store, and are kept up to date. */
const struct store_facts *store_facts(const struct store *store);

/* Reads heaps from..to-1, saved or not.  Dropped heaps are replayed from the start of their leg, so
 * read them in rising order.  The last two segments used are cached.  Fails with STATUS_RESOURCES
 * for a damaged file, STATUS_CHECK_FAILED if a replay does not give its stored hash, and
 * STATUS_USAGE past the end of the table. */
bool store_read(struct store *store, uint64_t from, uint64_t to, uint16_t *values,
                struct failure *failure);
struct source store_source(struct store *store);

/* The tally of all heaps.  It is valid until the table next changes. */
const struct tally *store_tally(const struct store *store);

/* Fills *tally, which the caller frees, with the tally of the first `heaps` heaps.  This counts
 * values from the nearest size whose tally is known, such as a waypoint's or the last asked for. */
bool store_tally_at(struct store *store, uint64_t heaps, struct tally *tally,
                    struct failure *failure);

/* Lowers *heaps to the nearest size whose tally needs no replay. */
bool store_round_to_tally(struct store *store, uint64_t *heaps, struct failure *failure);

/* The digest of the first `heaps` heaps.  If it is quick, it reads at most one segment.  If not, as
 * in the middle of a certificate, it replays every unlisted segment up to there. */
bool store_digest(struct store *store, uint64_t heaps, char digest[HASH_TEXT_SIZE],
                  struct failure *failure);
bool store_digest_is_quick(const struct store *store, uint64_t heaps);

/* The stored hash_values() of a full segment: segment < heaps / SEGMENT_HEAPS. */
bool store_value_hash(struct store *store, uint64_t segment, struct hash *hash,
                      struct failure *failure);

/* The record: a JSON object that the store owns, the caller may change, and each save writes.
 * Damage and writer_rewind() shorten the table without changing the record.  So after every opening
 * and rewind, the caller must remove what the record says about heaps that are no longer there. */
json_t *store_record(const struct store *store);

#endif
