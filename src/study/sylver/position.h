/* One finite position of Sylver Coinage, solved with all that can follow from it. */
#ifndef OCTAB_STUDY_SYLVER_POSITION_H
#define OCTAB_STUDY_SYLVER_POSITION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"
#include "study/common/dictionary.h"

enum { GAP_LIMIT = 1024, MAX_FOLLOWERS = 1 << 22 };

/* Bit x is set if x can still be named. */
struct gaps {
  uint64_t word[GAP_LIMIT / 64];
};

static inline bool is_gap(const struct gaps *gaps, unsigned x) {
  return x < GAP_LIMIT && gaps->word[x / 64] >> x % 64 & 1;
}

/* Fails with STATUS_USAGE unless the numbers, all above 1, have gcd 1 and no gap past the limit. */
bool gaps_left_by(const unsigned *named, size_t count, struct gaps *gaps, struct failure *failure);

struct gaps gaps_after(const struct gaps *gaps, unsigned move);
unsigned gaps_genus(const struct gaps *gaps);
unsigned gaps_frobenius(const struct gaps *gaps);

/* Writes the minimal generators, rising, and counts them.  There are at most GAP_LIMIT. */
unsigned gaps_generators(const struct gaps *gaps, unsigned *generators);

/* Whether the position has at most MAX_FOLLOWERS followers, itself among them. */
bool sylver_fits(const struct gaps *gaps);

struct sylver_solution {
  size_t words; /* that the gaps reach */
  struct dictionary followers;
  uint16_t *grundy; /* by follower */
};

/* Solves a position that fits, on all cores.  `label` names it while progress is shown. */
struct sylver_solution sylver_solve(const struct gaps *gaps, const char *label);

/* Of the position solved, or any that can follow from it. */
unsigned sylver_grundy(const struct sylver_solution *solution, const struct gaps *gaps);

void sylver_solution_free(struct sylver_solution *solution);

#endif
