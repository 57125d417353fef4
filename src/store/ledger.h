/* A file that is only added to.  What is added waits in memory, and goes to disk in one piece. */
#ifndef OCTAB_LEDGER_H
#define OCTAB_LEDGER_H

#include "store/file.h"
#include "store/folder.h"

/* Set the first two fields, and the rest to 0. */
struct ledger {
  struct path path;
  uint64_t written; /* the bytes of the file that count; a flush cuts off any more */
  struct bytes waiting;
  size_t room;
};

static inline uint64_t ledger_size(const struct ledger *ledger) {
  return ledger->written + ledger->waiting.size;
}

bool ledger_add(struct ledger *ledger, const void *bytes, size_t size, struct failure *failure);

/* The file is synced, and its folder is not. */
bool ledger_flush(struct ledger *ledger, struct failure *failure);

/* Any bytes below ledger_size(). */
enum finding ledger_read(const struct ledger *ledger, uint64_t offset, void *bytes, size_t size,
                         struct failure *failure);

/* Adds so many of its bytes to `hasher`. */
enum finding ledger_hash(const struct ledger *ledger, uint64_t offset, uint64_t size,
                         struct hasher *hasher, struct failure *failure);

/* Adds so many of its bytes to another ledger. */
bool ledger_copy(const struct ledger *ledger, uint64_t offset, uint64_t size, struct ledger *to,
                 struct failure *failure);

/* Forgets the bytes from `size` on.  The file keeps them until more are added and flushed. */
void ledger_cut(struct ledger *ledger, uint64_t size);

void ledger_free(struct ledger *ledger);

#endif
