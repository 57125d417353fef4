#ifndef VERIFY_CATALOGUE_H
#define VERIFY_CATALOGUE_H

#include "game/tally.h"

typedef struct {
  char *source;
  uint64_t heaps, period, preperiod, figure[FIGURES];  // NONE if not given
} Row;
size_t read_catalogue(const Game *game, Row **rows);

#endif
