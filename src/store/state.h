/* The inside of a store, for the files of src/store alone. */
#ifndef OCTAB_STATE_H
#define OCTAB_STATE_H

#include "store/folder.h"
#include "store/manifest.h"
#include "store/sealer.h"

enum { CACHED_SEGMENTS = 2 };

struct cached {
  uint64_t segment;
  uint16_t *values;
};

struct store {
  char *folder;
  struct store_facts facts;
  struct manifest table;                /* as the next save will write it */
  struct extent latest, previous;       /* the two saves on disk; generation 0 for none */
  uint16_t *tail;                       /* room for a segment */
  struct cached cache[CACHED_SEGMENTS]; /* the last used first */
  struct codec codec;                   /* for reading */
  struct sealer sealer;
  int lock;               /* -1 for a reader */
  bool segments_unsynced; /* segments/ has new names */
  bool broken;            /* a change failed part-way, so `table` must not be saved */
};

void store_update_facts(struct store *store);

bool store_out_of_memory(const struct store *store, struct failure *failure);

/* Reads one of the files that `manifest` names; the segment after the sealed ones is its tail. */
enum finding store_read_file(struct store *store, const struct manifest *manifest, uint64_t segment,
                             uint16_t *values, struct failure *failure);

/* True for a sound file.  Of a damaged or missing one, adds to the message what the user can do. */
bool store_advise(enum finding finding, struct failure *failure);

/* Counts the heaps from tally->to up to `to`. */
bool store_count(struct store *store, uint64_t to, struct stop stop, struct tally *tally,
                 struct failure *failure);

/* Fails for a reader and for a broken store. */
bool store_may_change(const struct store *store, struct failure *failure);

/* A save that removes nothing. */
bool store_commit(struct store *store, struct failure *failure);

/* Copies the file `manifest`, if it is there, to `path`.  Does not sync the folder. */
bool store_copy_manifest(const struct store *store, const char *path, struct failure *failure);

/* Loads the latest save that can be trusted into a locked store, and mends the folder. */
bool store_recover(struct store *store, struct store_settings settings, struct failure *failure);

/* Shortens `table` in memory to at most `heaps`, which it has and can read. */
bool store_shorten(struct store *store, uint64_t heaps, struct stop stop, struct failure *failure);

/* The most heaps, up to `heaps`, that a table of this extent may be shortened to. */
uint64_t window_allows(struct extent extent, uint64_t heaps);

/* Makes `table` both saves, and moves all other segments and tails to `aside`. */
bool store_replace_saves(struct store *store, const char *aside, struct failure *failure);

#endif
