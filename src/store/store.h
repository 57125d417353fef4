/* A table on disk, in the format of docs/format.md.  Nothing here prints or exits.  A store is used
 * from one thread at a time, and holds about 12 MiB besides its hashes and tallies. */
#ifndef OCTAB_STORE_H
#define OCTAB_STORE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/game.h"
#include "game/period.h"
#include "game/source.h"
#include "game/tally.h"
#include "store/hash.h"

#define STORE_MAX_HEAPS (UINT64_C(1) << 48)

enum keep { KEEP_ALL, KEEP_WINDOW };

struct store;

/* Opening and closing */

/* True if the folder has a manifest, sound or not. */
bool store_exists(const char *folder);

/* Opens the latest save to read.  Takes no lock and writes nothing; sealed segments are checked as
 * they are read.  NULL on failure: STATUS_USAGE if no table is there, else STATUS_RESOURCES. */
struct store *store_open(const char *folder, struct failure *failure);

struct store_settings {
  enum keep keep; /* for a new table; an old one has its own, see store_facts() */
  struct stop stop;
  /* Told, in a sentence, of each damaged or missing file, and of a long wait.  May be NULL. */
  void (*notice)(void *context, const char *message);
  void *context;
};

/* Opens a table to write, creating it and its parent folders if need be.  Takes the lock, checks
 * every file, sets damaged ones aside, and goes back to the last good heap.  NULL on failure:
 * STATUS_STOPPED, or STATUS_RESOURCES (locked, newer format, another game, no sound manifest). */
struct store *store_open_to_write(const char *folder, const struct game *game,
                                  struct store_settings settings, struct failure *failure);

/* Saves nothing.  NULL is allowed. */
void store_close(struct store *store);

/* Reading */

struct store_facts {
  const char *folder;
  struct game game;
  enum keep keep;
  uint64_t heaps;                    /* saved or not */
  uint64_t saved_heaps;              /* what another process would find */
  uint64_t dropped_from, dropped_to; /* these heaps cannot be read; both 0 for none */
  struct periodicity period;         /* the claim; period 0 for none */
  uint64_t proved_at;                /* the size that proved it */
  bool lost_heaps;                   /* opening had to go back because of damage */
};

/* Lives as long as the store, and is kept up to date. */
const struct store_facts *store_facts(const struct store *store);

/* Heaps from..to-1, saved or not.  The last few segments used are cached.  Fails with
 * STATUS_RESOURCES on a damaged file or dropped heaps, and STATUS_USAGE past the table's end. */
bool store_read(struct store *store, uint64_t from, uint64_t to, uint16_t *values,
                struct failure *failure);
struct source store_source(struct store *store);

/* Of all heaps.  Valid until the table next changes. */
const struct tally *store_tally(const struct store *store);

/* Of the dropped heaps alone; empty if there are none. */
const struct tally *store_dropped_tally(const struct store *store);

/* Fills *tally, which the caller frees, with that of the first `heaps` heaps: at once if it is
 * kept, else counted on from the nearest one below. */
bool store_tally_at(struct store *store, uint64_t heaps, struct stop stop, struct tally *tally,
                    struct failure *failure);

/* The digest of the first `heaps` heaps.  Reads at most one segment. */
bool store_digest(struct store *store, uint64_t heaps, char digest[HASH_TEXT_SIZE],
                  struct failure *failure);

/* What hash_values() gave for a whole segment, dropped or not: segment < heaps / SEGMENT_HEAPS. */
struct hash store_value_hash(const struct store *store, uint64_t segment);

/* The record: a JSON object that the store owns, the caller may change, and each save writes.
 * Damage and store_rewind() shorten the table and leave the record alone, and a crash may follow.
 * So after either, and after every opening, strike what it says of heaps that are not there. */
json_t *store_record(const struct store *store);

/* Writing.  Nothing counts until store_save().  Segments are written in the background, so a
 * failed write shows at the next seal or save.  The store then refuses to save, and the earlier
 * saves stand. */

/* Adds the next `count` heaps, sealing each segment that fills. */
bool store_append(struct store *store, const uint16_t *values, uint64_t count,
                  struct failure *failure);

/* The same for all heaps up to tally->to, without counting them again: `tally` is of the whole
 * longer table, as a kernel has it.  `values` is asked only for heaps that the store lacks. */
bool store_catch_up(struct store *store, struct source values, const struct tally *tally,
                    struct failure *failure);

/* Keeps the tally of the first `heaps` heaps from now on: for published limits and results. */
bool store_keep_tally(struct store *store, uint64_t heaps, struct stop stop,
                      struct failure *failure);

/* A period of 0 withdraws the claim.  So does going back to before `proved_at`. */
void store_claim_period(struct store *store, struct periodicity period, uint64_t proved_at);

/* Under KEEP_WINDOW drops what segments it may, and otherwise does nothing.  Call it as segments
 * are sealed; it bounds the disk without any save.  See docs/long-runs.md for what is kept. */
bool store_drop(struct store *store, struct stop stop, struct failure *failure);

/* Writes the tail and a manifest, durably, then removes what the last two saves do not need. */
bool store_save(struct store *store, struct failure *failure);

/* Shortens the table to `heaps`, recounts it, saves, and moves the later heaps to aside/.  Goes
 * back to the end of the head if too little would be left after dropped segments.  Does nothing to
 * a table that is no longer than `heaps`. */
bool store_rewind(struct store *store, uint64_t heaps, struct stop stop, struct failure *failure);

#endif
