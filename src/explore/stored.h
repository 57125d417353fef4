/* Opens a table that a user has named, together with its record of checks. */
#ifndef OCTAB_EXPLORE_STORED_H
#define OCTAB_EXPLORE_STORED_H

#include "results/record.h"
#include "store/store.h"

struct stored_table {
  struct store *store;
  const struct store_facts *facts;
  struct record record;
};

/* Close it after a failure too.  The second also refuses a table that has failed a check. */
bool stored_open(struct stored_table *table, const char *folder, struct failure *failure);
bool stored_open_sound(struct stored_table *table, const char *folder, struct failure *failure);
void stored_close(struct stored_table *table);

/* These add advice to the message of a usage error, and are false.  The manual's examples name
 * folders such as results/0.104, which only a checkout has; the first says where octab ships such a
 * path.  The second does that too, or else says that a folder of results has no values. */
bool advise_on_path(const char *path, struct failure *failure);
bool advise_on_table(const char *folder, struct failure *failure);

#endif
