/* The three loops that the kernel spends its time in, once for each instruction set.  Every version
 * of a loop gives the same answer.  They work on codes (see coding.h) and know nothing of games.
 * A lane is one of a run of consecutive heaps. */
#ifndef OCTAB_PRIMITIVES_H
#define OCTAB_PRIMITIVES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernel/kernel.h"

/* Copies a loop for each constant size.  Instrumented, so many copies take minutes to compile. */
#ifdef __SANITIZE_ADDRESS__
#define INLINE inline
#else
#define INLINE inline __attribute__((always_inline))
#endif

enum { GROUP_LANES = 32, MAX_SLOTS = 24, FIND_BLUR = 128 };

/* Marking takes so many rows across all the lanes before the next, to keep them in cache. */
enum { MARK_ROWS = 512 };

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
  size_t stride;  /* words from one lane's set to the next: a power of two, at most 1,024 */
  unsigned lanes; /* a multiple of GROUP_LANES */
  unsigned bound; /* a multiple of 16, at most 32,768; each set has room to a power of two */
  /* NULL, or by lane: options from here on are not wanted, and may be left out. */
  const uint16_t *end;
};

static inline void set_add(uint64_t *set, unsigned member) {
  set[member / 64] |= UINT64_C(1) << member % 64;
}

static inline bool set_has(const uint64_t *set, unsigned member) {
  return set[member / 64] >> member % 64 & 1;
}

/* The options that a group of lanes look for. */
struct candidates {
  uint16_t code[MAX_SLOTS][GROUP_LANES];
  uint32_t found[MAX_SLOTS]; /* a bit for each lane */
  unsigned slots;
};

struct primitives {
  /* Adds to each lane's set those of its options that are below the bound, and nothing else. */
  void (*mark)(struct rows rows, const uint16_t *rest, struct sets sets);

  /* Adds to `found` exactly the candidates that are options. */
  void (*match)(struct rows rows, const uint16_t *rest, struct candidates *candidates);

  /* Seeks i < count with (up[i] ^ down[-i]) == code.  Gives count if there is none, and otherwise
   * a smaller place, within FIND_BLUR of the first such i. */
  size_t (*find)(const uint16_t *up, const uint16_t *down, size_t count, uint16_t code);

  /* Rough cycles for each option, by which the kernel weighs one loop against another.
   * Marking has a cost for each set too, shared among so many options. */
  double (*mark_cost)(unsigned bound, double options);
  double match_cost, slot_cost, find_cost;
};

const struct primitives *primitives_for(enum instruction_set isa);

extern const struct primitives portable_primitives, avx2_primitives, avx512_primitives;

#endif
