/* Reads and copies a table's files, and tells a damaged file from an error of the system.  It also
 * has the framing that their formats share: a signature, the fields, and a closing hash. */
#ifndef OCTAB_FILE_H
#define OCTAB_FILE_H

#include "base/hash.h"

/* The result of reading a file.  All but FILE_SOUND come with a failure that names the file. */
enum finding {
  FILE_SOUND,
  FILE_MISSING,
  FILE_DAMAGED,
  FILE_ERROR, /* the file may be sound: an I/O error, no permission or memory, a newer format */
};

/* These fill *failure, and give FILE_DAMAGED, FILE_ERROR and false. */
enum finding file_damaged(const char *path, const char *cause, struct failure *failure);
enum finding file_no_memory(const char *path, struct failure *failure);
#define fail_for_memory(path, failure) (file_no_memory(path, failure), false)

struct bytes {
  uint8_t *data;
  size_t size;
};

/* If the file is sound, the caller closes *descriptor.  If not, *size is 0. */
enum finding file_open(const char *path, int *descriptor, uint64_t *size, struct failure *failure);
enum finding file_size(const char *path, uint64_t *size, struct failure *failure);

/* Reads exactly `size` bytes of an open file. */
bool file_read_at(int descriptor, const char *path, uint64_t offset, void *bytes, size_t size,
                  struct failure *failure);

/* Reads a whole file into *bytes, which the caller frees.  One larger than `most` is damaged. */
enum finding file_read(const char *path, size_t most, struct bytes *bytes, struct failure *failure);

/* Copies at most `most` bytes of a file, as durable_write() would write them.  The two paths may be
 * the same.  The finding is that of `from`, or FILE_ERROR if the copy failed. */
enum finding file_copy(const char *from, uint64_t most, const char *to, struct failure *failure);

/* Framing.  Fields are little-endian, as base/hash.c asserts that the machine is.  So a struct with
 * a format's layout is copied to and from the file as it is. */

enum { SIGNATURE_SIZE = 8 };

/* The bytes that are still to be read. */
struct cursor {
  const uint8_t *at, *end;
};

/* These pass over `size` bytes, or give NULL or false if fewer are left. */
const uint8_t *cursor_skip(struct cursor *cursor, size_t size);
bool cursor_copy(struct cursor *cursor, void *into, size_t size);

/* Checks the signature and the closing hash, and sets *body to all the bytes before that hash.
 * Returns what is wrong, or NULL. */
const char *file_check_framing(struct bytes file, const char *signature, struct cursor *body);

/* These return the place after what they wrote. */
uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size);
uint8_t *put_closing_hash(uint8_t *at, const uint8_t *start);

/* This is memmem(), which not every C library declares. */
uint8_t *find_bytes(uint8_t *bytes, size_t size, const void *sought, size_t length);

#endif
