/* The inside of a store, for the files of src/store alone. */
#ifndef OCTAB_STATE_H
#define OCTAB_STATE_H

#include "store/legs.h"
#include "store/recent.h"

enum { CACHED_SEGMENTS = 2 };

struct store {
  char *folder;
  struct store_facts facts;
  struct manifest table;          /* as the next save will write it */
  struct extent latest, previous; /* the two saves on disk; generation 0 for none */
  struct hash_list hashes;
  struct waypoints waypoints;
  bool waypoints_read; /* a reader leaves them until it needs one */
  struct recent recent;
  struct watch watch;

  /* Reading */
  struct cached {
    uint64_t segment;
    uint16_t *values;
  } cache[CACHED_SEGMENTS]; /* the last used first */
  struct codec codec;
  struct legs legs;
  struct {
    uint64_t from, to;
    struct hash *hashes;
  } confirmed;          /* the segments of a certificate's leg that has given its leg hash */
  struct tally counted; /* the last one that took counting */

  /* Writing */
  int lock;               /* -1 for a reader */
  uint64_t segment_depth; /* bounds the depth of the heaps of the segment under way */
  uint64_t last_rare;     /* the one for which the waypoints are known to be long enough */
  bool broken;            /* a change failed part-way, so `table` must not be saved */
};

/* NULL on failure. */
struct store *state_create(const char *folder, struct failure *failure);
void state_free(struct store *store);

/* Forgets what was read or replayed, for a table whose heaps may now come out otherwise. */
void state_forget(struct store *store);

void state_update_facts(struct store *store);
bool state_out_of_memory(const struct store *store, struct failure *failure);

/* Fails for a reader and for a broken store. */
bool state_may_change(const struct store *store, struct failure *failure);

/* Brings the facts up to date, notes that the store is broken unless `done`, and returns that. */
bool state_changed(struct store *store, bool done);

#endif
