/* Solves a position of Sylver Coinage together with its finite followers, the positions of gcd 1
 * that play can reach from it: for all their Grundy values, or only for the least winning move. */
#ifndef OCTAB_STUDY_SYLVER_TREE_H
#define OCTAB_STUDY_SYLVER_TREE_H

#include "study/common/memory.h"
#include "study/sylver/position.h"

/* Limits for Grundy values.  A follower takes 16 bytes. */
enum { MAX_FOLLOWERS = 1 << 27, MAX_GRUNDY_GAP = 1023 };

/* The position itself is one of its followers. */
typedef LIST(struct follower) follower_tree;

/* For a position of gcd 1.  Fails with STATUS_USAGE, before solving anything, if it is past a
 * limit.  `label` names it while progress is shown.  The caller frees tree->item. */
bool tree_solve(const struct sylver_position *position, const char *label, follower_tree *tree,
                struct failure *failure);

/* The Grundy value of any follower.  After tree_search() it is only 0 for P, and 1 for N. */
unsigned tree_value(const follower_tree *tree, const struct sylver_position *position);

/* The result of a search for a winning move. */
struct move_search {
  bool finished; /* false if it gave up */
  uint64_t move; /* the least one that wins, or 0 if none does */
  uint64_t work; /* in positions visited */
};

/* With gcd 1, searches all the moves, and ignores `last_odd`.  With gcd 2, searches the odd moves
 * up to `last_odd`, which with the largest even gap must not add up to more than MAX_GAP.  It gives
 * up after visiting `budget` positions, which the meter counts.
 *
 * If it finishes and no move wins, then tree_value() tells the outcome of each follower that has an
 * odd member up to `last_odd`.  Either way the caller frees tree->item. */
struct move_search tree_search(const struct sylver_position *position, unsigned last_odd,
                               uint64_t budget, follower_tree *tree);

#endif
