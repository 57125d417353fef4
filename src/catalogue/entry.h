/* Reads one row of a catalogue from YAML, and checks it.  docs/jobs.md has the kinds of row. */
#ifndef OCTAB_ENTRY_H
#define OCTAB_ENTRY_H

#include "catalogue/row.h"
#include "game/cousin.h"

struct reader;

struct entry {
  struct row row;      /* with no figure if it has either of the next two */
  uint64_t furthest;   /* or 0 */
  struct game same_as; /* its name is "" if there is none */
  int shift;
  struct game game;
  struct cousin_key cousin_key;
  const char *place;                      /* file and line, for messages */
  const char *histogram_file, *rare_file; /* yet to be read; or NULL */
};

static inline bool entry_has_figures(const struct entry *entry) {
  return !entry->furthest && !*entry->same_as.name;
}

/* Reads the mapping that the reader stands on.  In a job it may leave out game and source, and
 * must have figures. */
bool entry_read(struct reader *reader, bool in_job, struct entry *entry);

/* Reads the files that it names, if that has not been done. */
bool entry_complete(struct entry *entry, struct pool *pool, struct failure *failure);

#endif
