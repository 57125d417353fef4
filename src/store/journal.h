/* A file that is only added to.  What is added waits in memory, and goes to disk in one piece. */
#ifndef OCTAB_JOURNAL_H
#define OCTAB_JOURNAL_H

#include "store/file.h"
#include "store/folder.h"

/* Set the first two fields, and the rest to 0. */
struct journal {
  struct path path;
  uint64_t written; /* the bytes of the file that count; a flush cuts off any more */
  struct bytes waiting;
  size_t room;
};

static inline uint64_t journal_size(const struct journal *journal) {
  return journal->written + journal->waiting.size;
}

bool journal_add(struct journal *journal, const void *bytes, size_t size, struct failure *failure);

/* The file is synced, and its folder is not. */
bool journal_flush(struct journal *journal, struct failure *failure);

/* Any bytes below journal_size(). */
enum finding journal_read(const struct journal *journal, uint64_t offset, void *bytes, size_t size,
                          struct failure *failure);

/* Adds so many of its bytes to `hasher`. */
enum finding journal_hash(const struct journal *journal, uint64_t offset, uint64_t size,
                          struct hasher *hasher, struct failure *failure);

/* Adds so many of its bytes to another journal. */
bool journal_copy(const struct journal *journal, uint64_t offset, uint64_t size, struct journal *to,
                  struct failure *failure);

/* Forgets the bytes from `size` on.  The file keeps them until more are added and flushed. */
void journal_cut(struct journal *journal, uint64_t size);

void journal_free(struct journal *journal);

#endif
