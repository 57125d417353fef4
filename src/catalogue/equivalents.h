/* Finds the games of a catalogue that have the same values as a given one: its cousins, and those
 * that a source has compared with it. */
#ifndef OCTAB_CATALOGUE_EQUIVALENTS_H
#define OCTAB_CATALOGUE_EQUIVALENTS_H

#include "catalogue/catalogue.h"

struct equivalent {
  struct game game;
  struct cousin_key cousin_key;
  int shift;          /* G(n) of the game asked about is G(n - shift) of this one */
  const char *source; /* of the comparison on which that rests; NULL for a cousin */
};

struct equivalents {
  struct equivalent *list; /* the first is the game itself */
  size_t count;
};

bool equivalents_find(const struct catalogue *catalogue, const struct game *game, struct pool *pool,
                      struct equivalents *equivalents, struct failure *failure);

/* The first game that was compared with this one and has published figures, or NULL.  It lies in
 * the catalogue's pool. */
bool equivalents_find_compared(const struct catalogue *catalogue, const struct game *game,
                               const struct equivalent **compared, struct failure *failure);

#endif
