/* The figures that describe a table, ours or a published one: class, invariants and period.  This
 * counts, parses and prints them. */
#ifndef OCTAB_FIGURE_H
#define OCTAB_FIGURE_H

#include <jansson.h>

#include "base/maybe.h"
#include "base/quantity.h"
#include "game/class.h"
#include "game/period.h"

/* In the order of summary.json.  The class is 1 for a position class. */
enum figure {
  FIGURE_MASK,
  FIGURE_CLASS,
  FIGURE_RARE_COUNT,
  FIGURE_LAST_RARE,
  FIGURE_MAX_VALUE,
  FIGURE_MAX_INDEX,
  FIGURE_ZERO_COUNT,
  FIGURE_LAST_ZERO,
  FIGURE_PERIOD,
  FIGURE_PREPERIOD,
  FIGURE_COUNT
};

extern const char *const FIGURE_KEYS[FIGURE_COUNT], *const CLASS_NAMES[];

/* As a catalogue writes it.  Fails with STATUS_USAGE and the cause. */
bool figure_parse(enum figure figure, const char *text, struct maybe *number,
                  struct failure *failure);

/* 0x7b8, position or 1,584; a dash if it is absent. */
struct spelled figure_text(const struct maybe figures[FIGURE_COUNT], enum figure figure);

/* A figure together with the next one, which says where it is: "14, the last at heap 408".  It is
 * for the count of rare heaps or of zeros, the largest value and the period. */
struct phrase {
  char text[96];
};
struct phrase figure_phrase(const struct maybe figures[FIGURE_COUNT], enum figure figure);

void figures_count(const struct game *game, const struct tally *tally, struct rare_class class,
                   struct periodicity period, struct maybe figures[FIGURE_COUNT]);

/* Bits of a mask above those of our largest value make no heap rare or common, and do not count. */
bool figures_same_mask(const struct maybe theirs[FIGURE_COUNT],
                       const struct maybe ours[FIGURE_COUNT]);

struct rare_class figures_class(const struct maybe figures[FIGURE_COUNT]);
struct periodicity figures_period(const struct maybe figures[FIGURE_COUNT]);

/* A string for the mask and the class, a number for the others, and null if it is absent. */
json_t *figure_json(const struct maybe figures[FIGURE_COUNT], enum figure figure);

/* Adds each figure under its key; one that is absent as null, or not at all. */
bool figures_to_json(const struct maybe figures[FIGURE_COUNT], bool with_nulls, json_t *object);
void figures_from_json(const json_t *object, struct maybe figures[FIGURE_COUNT]);

#endif
