/* The three loops that the kernel spends its time in, once for each instruction set.  Every version
 * of a loop gives the same answer.  They work on codes (see coding.h) and know nothing of games.
 * A lane is one of a run of consecutive heaps. */
#ifndef OCTAB_PRIMITIVES_H
#define OCTAB_PRIMITIVES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernel/kernel.h"

enum { GROUP_LANES = 32, MAX_SLOTS = 32, MATCH_ROWS = 256, MAX_OFFSET = 254 };

/* Row j gives lane i the option code[j] ^ rest[i - back[j]]. */
struct rows {
  const uint64_t *back;
  const uint16_t *code;
  size_t count;
};

static inline struct rows rows_part(struct rows rows, size_t first, size_t most) {
  size_t left = rows.count - first;
  return (struct rows){rows.back + first, rows.code + first, left < most ? left : most};
}

/* A set of codes for each lane, as bits. */
struct sets {
  uint64_t *bits;
  size_t stride;  /* words from one lane's set to the next */
  unsigned lanes; /* a multiple of GROUP_LANES */
  unsigned bound; /* a multiple of 16, at most 32,768; each set has room for it */
};

static inline void set_add(uint64_t *set, unsigned member) {
  set[member / 64] |= UINT64_C(1) << member % 64;
}

/* The options that a group of lanes look for.  As offsets from a base they fit a byte, so that one
 * instruction compares twice as many. */
struct candidates {
  uint8_t offset[MAX_SLOTS][GROUP_LANES]; /* from 1 to MAX_OFFSET */
  uint16_t base[GROUP_LANES];             /* the sum wraps round */
  uint32_t found[MAX_SLOTS];              /* a bit for each lane */
  unsigned slots;
};

struct primitives {
  /* Adds to each lane's set exactly those of its options that are below the bound. */
  void (*mark)(struct rows rows, const uint16_t *rest, struct sets sets);

  /* Adds to `found` exactly the candidates that are options.  Takes at most MATCH_ROWS rows. */
  void (*match)(struct rows rows, const uint16_t *rest, struct candidates *candidates);

  /* Seeks i < count with (up[i] ^ down[-i]) == code.  Gives count if there is none, and otherwise
   * about how far it looked, which is less. */
  size_t (*find)(const uint16_t *up, const uint16_t *down, size_t count, uint16_t code);

  /* Rough cycles for each option, by which the kernel weighs one loop against another. */
  double (*mark_cost)(unsigned bound);
  double match_cost, slot_cost, find_cost;
};

const struct primitives *primitives_for(enum instruction_set isa);

extern const struct primitives portable_primitives, avx2_primitives, avx512_primitives;

#endif
