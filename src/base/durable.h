/* Writes files so that each is whole or absent, even after a power cut.  A file is written under a
 * temporary name, synced, closed and renamed, and then its folder is synced.  Every failure is
 * STATUS_RESOURCES and names the file.  Ignore SIGXFSZ, so that `ulimit -f` gives one too. */
#ifndef OCTAB_DURABLE_H
#define OCTAB_DURABLE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/failure.h"

struct durable {
  FILE *stream; /* write here and ignore the results: durable_commit() reports any error */
  int descriptor, error;
  char path[PATH_MAX], temporary[PATH_MAX];
};

/* If durable_begin() succeeds, the caller must either commit or abandon the file. */
bool durable_begin(struct durable *file, const char *path, struct failure *failure);
bool durable_commit(struct durable *file, struct failure *failure);
void durable_abandon(struct durable *file);

/* Writes unbuffered, for a caller that does not use `stream`.  durable_commit() reports errors. */
void durable_put(struct durable *file, const void *bytes, size_t size);

/* Begins, writes and commits. */
bool durable_write(const char *path, const void *bytes, size_t size, struct failure *failure);

/* The two halves of durable_write(), so that many files may share one sync of their folder.  Until
 * that sync a power cut may undo the rename. */
bool durable_place(const char *path, const void *bytes, size_t size, struct failure *failure);
bool durable_sync_folder(const char *path, struct failure *failure);

/* Appends to a file, or creates it.  Syncs the file, but not its folder. */
bool durable_append(const char *path, const void *bytes, size_t size, struct failure *failure);

/* A file's temporary name is its own with this added. */
#define DURABLE_SUFFIX ".tmp"

/* Like `mkdir -p`. */
bool durable_make_folder(const char *path, struct failure *failure);

/* How many folders durable_make_folder() would have to create. */
unsigned folders_missing(const char *path);

/* Removes all that is in a folder.  Then it removes the last `missing` folders of the path, as far
 * as they are empty.  Pass what folders_missing() gave before the folder was made. */
void folder_discard(const char *path, unsigned missing);

/* Removes a file if it is there. */
bool durable_remove(const char *path, struct failure *failure);

/* Sets path to "folder/name", or fails if that is too long. */
bool path_join(char path[PATH_MAX], const char *folder, const char *name, struct failure *failure);

/* Cuts the last name off the path, and returns the path.  This replaces dirname(), which on
 * macOS gives every caller the same buffer. */
char *path_to_parent(char path[PATH_MAX]);

#endif
