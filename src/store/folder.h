/* A table's folder: the names of its files, its lock, and the removal of unneeded files. */
#ifndef OCTAB_FOLDER_H
#define OCTAB_FOLDER_H

#include <limits.h>

#include "store/extent.h"

#define MANIFEST "manifest"
#define PREVIOUS_MANIFEST "manifest.previous"
#define HASHES "hashes"
#define PREVIOUS_HASHES "hashes.previous"
#define WAYPOINTS "waypoints"
#define SEGMENTS "segments"

/* A longer path to a table is refused, so that the paths of its files always fit. */
enum { LONGEST_FOLDER = PATH_MAX - 128 };

/* Returned by value, so path_in(...).text is valid only to the end of its statement. */
struct path {
  char text[PATH_MAX];
};

struct path path_in(const char *folder, const char *name);
struct path segment_path(const char *folder, uint64_t segment);
struct path tail_path(const char *folder, uint64_t generation);
struct path aside_path(const char *folder, unsigned number);

/* Takes the writer's lock, without waiting.  *descriptor holds it until it is closed. */
bool folder_lock_table(const char *folder, int *descriptor, struct failure *failure);

/* Fails if segments/ is a link that leads nowhere, as it does while its disk is not mounted. */
bool folder_check_link(const char *folder, struct failure *failure);

/* For a folder with no manifest: fails if it has a segment or tail file. */
bool folder_check_unused(const char *folder, struct failure *failure);

/* Creates the next numbered folder under aside/, laid out like a table. */
bool folder_make_aside(const char *folder, struct path *aside, struct failure *failure);

/* Renames a file, or copies and removes it if the two paths are on different file systems. */
bool folder_move(const char *from, const char *to, struct failure *failure);

/* The two saves that are on disk.  One that is absent has generation 0. */
struct saves {
  struct extent latest, previous;
};

/* Removes the segments and tails that neither save has, or moves them to `aside` if that is not
 * NULL.  Half-written ones are always removed, and files of other names never are. */
bool folder_prune(const char *folder, struct saves saves, const char *aside,
                  struct failure *failure);

/* The same for tails alone, so that its cost does not grow with the table. */
bool folder_prune_tails(const char *folder, struct saves saves, struct failure *failure);

#endif
