/* Saving a table.  Nothing counts until it is saved.  Segments are written in the background, so a
 * failed write shows later; the store then refuses to save, and the earlier saves stand. */
#ifndef OCTAB_STORE_SAVE_H
#define OCTAB_STORE_SAVE_H

#include "store/store.h"

/* Writes all that waits and a manifest, durably, then removes what the last two saves do
 * not need. */
bool store_save(struct store *store, struct failure *failure);

/* Saves twice, so that falling back on the previous save brings back nothing older.  Segments and
 * tails that are no longer needed go to the folder `aside`, unless that is NULL. */
bool store_replace_saves(struct store *store, const char *aside, struct failure *failure);

/* Gives back as much memory as it can, say to a verifier, if every heap is saved. */
void store_release(struct store *store);

/* Copies the manifest, hashes and waypoints, where they are there, to the folder `aside`. */
bool store_copy_aside(const struct store *store, const char *aside, struct failure *failure);

/* Has saves keep the tally of the first `heaps` heaps: for published limits and results. */
bool store_keep_tally(struct store *store, uint64_t heaps, struct stop stop,
                      struct failure *failure);

/* A period of 0 withdraws the claim.  So does going back to before `proved_at`. */
void store_claim_period(struct store *store, struct periodicity period, uint64_t proved_at);

#endif
