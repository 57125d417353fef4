/* What an open table holds in memory: the fields of struct store, which only src/store may use. */
#ifndef OCTAB_STORE_STATE_H
#define OCTAB_STORE_STATE_H

#include "store/hash_list.h"
#include "store/recent.h"
#include "store/replays.h"

struct cached_segment {
  uint64_t segment; /* NO_SEGMENT if the buffer holds none */
  uint16_t *values;
};

struct store {
  char folder[LONGEST_FOLDER + 1];
  bool has_writer;
  struct store_facts facts; /* for callers; store_update_facts() copies them from `table` */
  struct manifest table;    /* as it was read; under a writer, as the next save will write it */
  struct hash_list hashes;
  struct waypoints waypoints;
  struct recent recent;
  struct work_settings work;
  struct codec codec;

  /* The rest are caches. */
  struct cached_segment cache[2]; /* the most recently used first */
  struct replays replays;
  struct tally counted; /* the last tally that had to be counted from values */
  struct {
    uint64_t from, to;   /* in segments */
    struct hash *hashes; /* their value hashes */
  } checked_leg;         /* the last leg with unlisted segments to be checked by its leg hash */
};

/* An empty store for a folder, of which it reads nothing.  NULL on failure. */
struct store *store_create(const char *folder, struct failure *failure);

/* NULL is allowed. */
void store_free(struct store *store);

/* Empties the caches, which is needed when the table is rewound or replaced.  The second also gives
 * their memory back. */
void store_clear_caches(struct store *store);
void store_release_caches(struct store *store);

void store_update_facts(struct store *store);

/* Flushes `hashes` and `waypoints`, and sets the fields of `table` that describe them, the digest
 * among them.  The tail hash must be set first. */
bool store_flush_lists(struct store *store, struct failure *failure);

#endif
