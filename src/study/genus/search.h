/* Genus symbols of sums of heaps, by a search of every position that play can reach. */
#ifndef OCTAB_STUDY_GENUS_SEARCH_H
#define OCTAB_STUDY_GENUS_SEARCH_H

#include "game/game.h"
#include "study/genus/symbol.h"

/* The first two bound the depth of the search; the last its memory, at 8 bytes a position. */
enum { MAX_GENUS_HEAP = 2000, MAX_GENUS_COUNTERS = 6000, MAX_GENUS_POSITIONS = 1 << 27 };

struct heap_game {
  struct game octal; /* for Nim, only its name is set */
  bool nim;
};

/* Takes "nim", or what game_parse() does. */
bool heap_game_parse(const char *code, struct heap_game *game, struct failure *failure);

struct heaps {
  const unsigned *size; /* in any order; a size may be 0 */
  size_t count;
};

/* Whether the positions that may arise from `largest` number MAX_GENUS_POSITIONS at most. */
bool genus_fits(const struct heap_game *game, struct heaps largest);

/* Solves `largest`, which must fit, on all cores.  The search keeps every symbol that it finds. */
struct genus_search *genus_search(const struct heap_game *game, struct heaps largest);
void genus_search_free(struct genus_search *search);

/* The position must be `largest` with some of its heaps made smaller.  Any thread may call this. */
const struct symbol *genus_symbol(const struct genus_search *search, struct heaps position);

#endif
