/* A journal is a file that is only appended to, as `hashes` and `waypoints` are.  New bytes are
 * buffered until a flush.  Bytes on disk never change: to shorten the file, a shorter copy is
 * renamed over it.  So a reader that holds it open keeps the bytes of its own save. */
#ifndef OCTAB_JOURNAL_H
#define OCTAB_JOURNAL_H

#include "store/file.h"
#include "store/folder.h"

/* With only `path` set, it is empty and closed. */
struct journal {
  struct path path;
  bool is_open;
  int descriptor;
  uint64_t written;    /* the journal is this many bytes of the file, followed by the buffer */
  struct bytes buffer; /* added, and not yet flushed */
  size_t capacity;     /* of the buffer */
};

/* Opens the first `size` bytes of a file, or all of a shorter one.  If `size` is 0 the file need
 * not exist.  Unless the file is sound, the journal is left empty. */
enum finding journal_open(struct journal *journal, struct path path, uint64_t size,
                          struct failure *failure);

/* Leaves it empty, with the same path. */
void journal_close(struct journal *journal);

static inline uint64_t journal_size(const struct journal *journal) {
  return journal->written + journal->buffer.size;
}

/* Both add bytes.  journal_add() also flushes once the buffer is large. */
bool journal_buffer(struct journal *journal, const void *bytes, size_t size,
                    struct failure *failure);
bool journal_add(struct journal *journal, const void *bytes, size_t size, struct failure *failure);

/* Writes the buffer and syncs the file, but not its folder.  Fails if the file has lost bytes. */
bool journal_flush(struct journal *journal, struct failure *failure);

/* Forgets the bytes from `size` on.  The file keeps them until more are added and flushed. */
void journal_cut(struct journal *journal, uint64_t size);

/* These read, or hash, any bytes of the journal, flushed or not. */
bool journal_read(const struct journal *journal, uint64_t offset, void *bytes, size_t size,
                  struct failure *failure);
bool journal_hash(const struct journal *journal, uint64_t offset, uint64_t size, struct hash *hash,
                  struct failure *failure);

#endif
