/* The finite followers of a position are the numerical semigroups that contain it.  They form a
 * tree: the root is {2, 3}, and a child of S is S \ {f}, for a minimal generator f above the
 * largest gap of S.
 *
 * The tree gives every option without a hash table.  Say that the move x leads from S to T.  If T
 * has a child for f, then x leads from S \ {f} to that child.  If not, then f is a sum of smaller
 * members of T, and x still leads to T.  So a node gets each option from its parent's in one step.
 * The walk takes larger f first, which brings it to all the options of a node before the node.
 *
 * A search for outcomes prunes the tree.  An option with no child for any later f stays the same
 * throughout the subtree.  If it is P, the whole subtree is N and is not visited; if it is N, it is
 * dropped from the list.  A subtree that is all N is stored as one leaf, where look-ups stop. */
#include "study/sylver/tree.h"

#include <limits.h>

#include "base/arithmetic.h"
#include "base/quantity.h"
#include "study/common/meter.h"

enum { METER_POSITIONS = 1 << 14 };

/* A minimal generator is at most a modulus above the largest gap. */
enum { NUMBERS = MAX_GAP + 2 * MAX_MODULUS };

/* Followers are numbered in 32 bits, and each node on the path may have unvisited children. */
#define MAX_VISITS (UINT32_MAX - MAX_GAP * MAX_MODULUS)

struct follower {
  uint64_t children;    /* bit i is set if there is a child for f = frobenius + 1 + i */
  uint32_t first_child; /* the children are numbered in a row, by falling f */
  uint16_t frobenius;
  uint16_t value; /* the Grundy value; in a search for outcomes, 0 for P and 1 for N */
};

/* The children for f and above, with f at bit 0.  f must be above the largest gap. */
static uint64_t children_from(const struct follower *follower, unsigned f) {
  unsigned bit = f - follower->frobenius - 1;
  return bit < 64 ? follower->children >> bit : 0;
}

static uint32_t child_or_self(const struct follower *followers, uint32_t number, unsigned f) {
  uint64_t children = children_from(&followers[number], f);
  if (!(children & 1)) return number;
  return followers[number].first_child + (uint32_t)__builtin_popcountll(children) - 1;
}

unsigned tree_value(const follower_tree *tree, const struct sylver_position *position) {
  uint32_t number = 0;
  for (unsigned x = 2, frobenius = position_frobenius(position); x <= frobenius; x++)
    if (position_has_gap(position, x)) number = child_or_self(tree->item, number, x);
  return tree->item[number].value;
}

enum goal { COUNT, VALUES, OUTCOMES };

struct walk {
  enum goal goal;
  const struct sylver_position *position;
  unsigned last_odd; /* only followers with an odd member up to this are wanted */
  uint64_t budget;
  follower_tree tree;
  uint64_t visited;
  bool stopped;
  unsigned next_move;                 /* the least move of the position not yet known to lose */
  unsigned winning_move;              /* 0 until one is found */
  bool is_move[NUMBERS];              /* the gaps of the position */
  bool is_gap[NUMBERS];               /* of the node being visited */
  unsigned least_member[MAX_MODULUS]; /* of that node, by class; the modulus for class 0 */
  uint32_t seen_by[MAX_GRUNDY_GAP];   /* by value: the last node with an option worth that */
};

/* A follower while it is being visited. */
struct node {
  uint32_t number, parent;
  unsigned frobenius, multiplicity, least_odd;
  uint64_t children;   /* at first, only those inherited from the parent */
  uint32_t *inherited; /* the parent's options; this node's are written just after them */
  unsigned options;    /* at first, the number of those */
};

/* Naming the largest gap leads to the parent. */
static uint32_t option_of(const struct walk *walk, const struct node *node, unsigned i) {
  if (i == node->options) return node->parent;
  return child_or_self(walk->tree.item, node->inherited[i], node->frobenius);
}

static unsigned find_value(struct walk *walk, struct node *node) {
  uint32_t *options = node->inherited + node->options;
  for (unsigned i = 0; i <= node->options; i++) {
    options[i] = option_of(walk, node, i);
    walk->seen_by[walk->tree.item[options[i]].value] = node->number;
  }
  node->options++;
  unsigned mex = 0;
  while (walk->seen_by[mex] == node->number) mex++;
  return mex;
}

/* The first two are stored as values. */
enum outcome_found { NODE_IS_P, NODE_IS_N, SUBTREE_IS_N };

static enum outcome_found find_outcome(const struct walk *walk, struct node *node) {
  uint32_t *options = node->inherited + node->options;
  unsigned kept = 0;
  bool won = false;
  for (unsigned i = 0; i <= node->options; i++) {
    options[kept] = option_of(walk, node, i);
    const struct follower *option = &walk->tree.item[options[kept]];
    bool may_change = children_from(option, node->frobenius + 1);
    if (option->value == 0 && !may_change) return SUBTREE_IS_N;
    won |= option->value == 0;
    kept += may_change;
  }
  node->options = kept;
  return won ? NODE_IS_N : NODE_IS_P;
}

/* Adds a child for x if x is a minimal generator of the node, and a gap of the position. */
static void try_child(const struct walk *walk, struct node *node, unsigned x) {
  if (!walk->is_move[x]) return;
  for (unsigned r = 0; r < walk->position->modulus; r++)
    if (walk->least_member[r] < x && !walk->is_gap[x - walk->least_member[r]]) return;
  node->children |= UINT64_C(1) << (x - node->frobenius - 1);
}

/* The walk meets a child for next_move only where the parent's gaps are exactly the position's gaps
 * below next_move.  By then it has solved every follower in which next_move is a member. */
static void try_next_move(struct walk *walk) {
  unsigned move = walk->next_move;
  struct sylver_position after = position_after(walk->position, move);
  if (position_is_finite(&after) && tree_value(&walk->tree, &after) == 0) {
    walk->winning_move = move;
    walk->stopped = true;
  }
  do walk->next_move++;
  while (walk->next_move <= MAX_GAP && !walk->is_move[walk->next_move]);
}

static bool visit(struct walk *walk, struct node *node);

/* True if some position below the node is P. */
static bool visit_children(struct walk *walk, const struct node *node, uint32_t *options) {
  uint32_t number = (uint32_t)walk->tree.count;
  walk->tree.count += (size_t)__builtin_popcountll(node->children);
  if (walk->goal != COUNT && walk->tree.count > walk->tree.capacity)
    RESERVE(walk->tree, walk->tree.count);
  bool any_p = false;
  for (uint64_t left = node->children; left && !walk->stopped; number++) {
    unsigned bit = 63 - (unsigned)__builtin_clzll(left), f = node->frobenius + 1 + bit;
    unsigned modulus = walk->position->modulus, *least_member = &walk->least_member[f % modulus];
    left ^= UINT64_C(1) << bit;
    if (f == walk->next_move) try_next_move(walk);
    struct node child = {.number = number,
                         .parent = node->number,
                         .frobenius = f,
                         .multiplicity = node->multiplicity + (f == node->multiplicity),
                         .least_odd = f == node->least_odd ? f + 2 : node->least_odd,
                         .children = node->children >> bit >> 1,
                         .inherited = options,
                         .options = node->options};
    walk->is_gap[f] = true;
    *least_member += modulus;
    any_p |= visit(walk, &child);
    walk->is_gap[f] = false;
    *least_member -= modulus;
  }
  return any_p;
}

/* True if some position in the node's subtree is P. */
static bool visit(struct walk *walk, struct node *node) {
  if (++walk->visited > walk->budget) walk->stopped = true;
  if (walk->visited % METER_POSITIONS == 0 && walk->goal != COUNT) meter_add(METER_POSITIONS);
  uint32_t *options = node->inherited + node->options, first_child = (uint32_t)walk->tree.count;
  unsigned f = node->frobenius, value = 0;
  if (f > 1 && walk->goal == VALUES) value = find_value(walk, node);
  if (f > 1 && walk->goal == OUTCOMES) {
    /* An unwanted follower is no option of a wanted one, so its value is never read. */
    value = node->least_odd > walk->last_odd ? SUBTREE_IS_N : find_outcome(walk, node);
    if (value == SUBTREE_IS_N) {
      walk->tree.item[node->number] = (struct follower){0, 0, (uint16_t)f, NODE_IS_N};
      return false;
    }
  }
  /* The new generators are sums that needed f: f plus the multiplicity, and 2f if f was least. */
  try_child(walk, node, f + node->multiplicity);
  if (node->multiplicity > f) try_child(walk, node, 2 * f);
  if (walk->goal != COUNT)
    walk->tree.item[node->number] =
        (struct follower){node->children, first_child, (uint16_t)f, (uint16_t)value};
  if (!node->children) return value == 0;
  bool any_p = visit_children(walk, node, options) || value == 0;
  if (!any_p && walk->goal == OUTCOMES) {
    walk->tree.item[node->number].children = 0;
    walk->tree.count = first_child;
  }
  return any_p;
}

/* No wanted follower has a gap above `largest_gap`. */
static void walk_tree(struct walk *walk, unsigned largest_gap) {
  unsigned modulus = walk->position->modulus, genus = 1;
  for (unsigned x = largest_gap; x >= 2; x--) {
    if (!position_has_gap(walk->position, x)) continue;
    walk->is_move[x] = true;
    genus++;
    if (walk->goal == OUTCOMES) walk->next_move = x;
  }
  walk->is_gap[1] = true;
  for (unsigned x = 2; x < modulus + 2; x++) walk->least_member[x % modulus] = x;
  walk->tree.count = 1;
  RESERVE(walk->tree, 1);
  uint32_t *options = allocate(genus * genus / 2, sizeof *options);
  visit(walk,
        &(struct node){.frobenius = 1, .multiplicity = 2, .least_odd = 3, .inherited = options});
  free(options);
  if (walk->goal != COUNT) meter_add(walk->visited % METER_POSITIONS);
}

bool tree_solve(const struct sylver_position *position, const char *label, follower_tree *tree,
                struct failure *failure) {
  unsigned frobenius = position_frobenius(position);
  if (frobenius > MAX_GRUNDY_GAP)
    return fail(failure, STATUS_USAGE,
                "the position is too large: without --outcome, the limit on its gaps is %s",
                count_text(MAX_GRUNDY_GAP).text);
  struct walk walk = {COUNT, position, .budget = MAX_FOLLOWERS};
  walk_tree(&walk, frobenius);
  free(walk.tree.item);
  if (walk.stopped)
    return fail(failure, STATUS_USAGE,
                "the position is too large: without --outcome, the limit is %s positions that can "
                "follow from it",
                count_text(MAX_FOLLOWERS).text);
  meter_start(label, "positions", walk.visited);
  walk = (struct walk){VALUES, position, .budget = MAX_FOLLOWERS};
  walk_tree(&walk, frobenius);
  *tree = walk.tree;
  return true;
}

struct move_search tree_search(const struct sylver_position *position, unsigned last_odd,
                               uint64_t budget, follower_tree *tree) {
  bool finite = position_is_finite(position);
  struct walk walk = {OUTCOMES, position, finite ? UINT_MAX : last_odd,
                      .budget = least(budget, MAX_VISITS)};
  walk_tree(&walk, position_frobenius(position) + (finite ? 0 : last_odd));
  *tree = walk.tree;
  return (struct move_search){walk.winning_move || !walk.stopped, walk.winning_move, walk.visited};
}
