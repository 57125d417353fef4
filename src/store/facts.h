/* The game, size and claims of a stored table: what is known without reading its values. */
#ifndef OCTAB_FACTS_H
#define OCTAB_FACTS_H

#include "game/game.h"
#include "game/period.h"

#define STORE_MAX_HEAPS (UINT64_C(1) << 48)

/* The most segments that a writer writes at once, each in an OpenMP task. */
enum { WRITER_TASKS = 2 };

enum keep { KEEP_ALL, KEEP_WINDOW };

struct store_facts {
  const char *folder;
  struct game game;
  enum keep keep;
  bool certificate;                  /* a certificate's keep is KEEP_WINDOW */
  uint64_t heaps;                    /* saved or not */
  uint64_t saved_heaps;              /* what another process would find */
  uint64_t dropped_from, dropped_to; /* these heaps are read by replay; both 0 for none */
  struct periodicity period;         /* the claimed period; period 0 for none */
  uint64_t proved_at;                /* the number of heaps at which that was proved */
  uint64_t depth; /* at least each heap's depth; in a window, at least the last rare heap too */
};

#endif
