/* Changes a table on disk: opens or creates it, adds heaps, saves, and rewinds.  A change lasts
 * only once it is saved.  Segments are written in the background, so a failed write may be reported
 * by a later call.  The writer then refuses to save, and the earlier saves stand. */
#ifndef OCTAB_WRITER_H
#define OCTAB_WRITER_H

#include "store/recover.h"

/* Creates the table and its parent folders if need be.  Takes the lock, checks every file, repairs
 * what is damaged or goes back to the last good heap, and brings the table to the present format.
 * NULL on failure: STATUS_STOPPED; STATUS_USAGE for a certificate; or STATUS_RESOURCES (locked,
 * newer format, another game, no sound manifest). */
struct writer *writer_open(const char *folder, const struct game *game,
                           struct writer_settings settings, struct failure *failure);

/* Saves nothing.  NULL is allowed. */
void writer_close(struct writer *writer);

/* The store that reads the table, unsaved heaps included.  The writer owns it. */
struct store *writer_store(const struct writer *writer);

/* Adds the next `count` heaps, whose depth is not known, as in an import. */
bool writer_append(struct writer *writer, const uint16_t *values, uint64_t count,
                   struct failure *failure);

/* Adds the heaps up to tally->to, as a kernel gives them.  `tally` is that of the whole longer
 * table, `depth` bounds the depth of the new heaps, and `values` is asked only for those.  They
 * must all lie in one segment. */
bool writer_take(struct writer *writer, struct source values, const struct tally *tally,
                 uint64_t depth, struct failure *failure);

/* A source for a kernel.  That also reads backwards, which replays do badly.  So this first
 * restores any dropped heaps that are asked for, by doubling head and tail until they hold them. */
struct source writer_source(struct writer *writer);

/* Drops or restores segments until the table has those that `keep` asks for. */
bool writer_set_keep(struct writer *writer, enum keep keep, struct failure *failure);

/* Saves durably, and then removes the files that the last two saves do not need. */
bool writer_save(struct writer *writer, struct failure *failure);

/* Makes every later save store the tally of the first `heaps` heaps, so that it need not be counted
 * again.  This is for published limits, and for the sizes at which results were written. */
bool writer_keep_tally(struct writer *writer, uint64_t heaps, struct failure *failure);

/* A rewind to before `proved_at` withdraws the claim. */
void writer_claim_period(struct writer *writer, struct periodicity period, uint64_t proved_at);

/* If every heap is saved, this frees as much memory as it can, say for the verifier. */
void writer_release(struct writer *writer);

/* Shortens the table to `heaps` if it is longer, saves, and moves the later heaps to aside/.  In a
 * dropped segment it goes back to the segment's start: if a heap there is wrong, no replay of that
 * segment gives its stored hash. */
bool writer_rewind(struct writer *writer, uint64_t heaps, struct failure *failure);

#endif
