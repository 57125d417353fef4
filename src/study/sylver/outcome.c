/* A position of gcd 2 has finitely many even moves, which lead to others like it, and infinitely
 * many odd ones, which lead to finite positions.  One winning move of either kind makes it N, but
 * nothing tells beforehand which is cheap to find.  So the search runs in rounds.  Each position
 * gets a budget for its odd moves, its even options get half of that, and the next round doubles
 * all the budgets.  What a round has proved is kept.  The tree that was searched for a position's
 * odd moves also answers the odd moves of its even options, so they reuse it. */
#include "study/sylver/outcome.h"

#include "base/arithmetic.h"
#include "study/common/dictionary.h"
#include "study/common/meter.h"
#include "study/sylver/periodicity.h"

/* Work is counted in positions of tree_search().  No position is tried on less than LEAST_BUDGET,
 * and one tree may take OVERRUN times the budget. */
enum { LEAST_BUDGET = 256, LOOK_UP_WORK = 16, OVERRUN = 4 };

/* What is known of a position of gcd 2. */
struct knowledge {
  enum outcome outcome;
  uint64_t move;
  uint64_t next_odd; /* the odd moves below this lose */
  bool no_odd_wins;
  uint64_t tree_cost; /* of the last search of its odd moves */
  uint64_t budget;    /* the largest that it has had */
};

struct search {
  struct dictionary positions;
  LIST(struct knowledge) known; /* by position */
  uint64_t work, limit;
};

bool is_won_by_theorem(const struct sylver_position *position) {
  unsigned genus = position_genus(position);
  return position_is_finite(position) && genus > 1 && position_frobenius(position) + 2 >= 2 * genus;
}

static void spend(struct search *search, uint64_t work) {
  search->work += work;
  meter_add(work);
}

/* The part of a budget that the limit leaves. */
static uint64_t allowed(const struct search *search, uint64_t budget) {
  return least(budget, search->limit - least(search->work, search->limit));
}

/* The outcome of every follower of some position that has an odd member up to `last_odd`. */
struct solved {
  follower_tree tree;
  unsigned last_odd; /* 0 if there is no tree */
};

static void look_up_odd_moves(struct search *search, const struct sylver_position *position,
                              const struct solved *solved, struct knowledge *known) {
  for (; known->next_odd <= solved->last_odd && !known->move; known->next_odd += 2) {
    struct sylver_position after = position_after(position, (unsigned)known->next_odd);
    if (tree_value(&solved->tree, &after) == 0) known->move = known->next_odd;
    spend(search, LOOK_UP_WORK);
  }
}

/* Tries the odd moves up to `last`, half as many again each time, while the budget covers what
 * the last try cost.  Work on a tree that is given up is lost, so a try may overrun the budget. */
static void search_odd_moves(struct search *search, const struct sylver_position *position,
                             unsigned last, struct knowledge *known, struct solved *solved) {
  while (known->next_odd <= last && !known->move && known->tree_cost < known->budget) {
    unsigned last_odd = (unsigned)least(last, (known->next_odd + known->next_odd / 2) | 1);
    free(solved->tree.item);
    struct move_search found =
        tree_search(position, last_odd, allowed(search, OVERRUN * known->budget), &solved->tree);
    search->work += found.work;
    known->tree_cost = found.work;
    known->move = found.move;
    solved->last_odd = found.finished ? last_odd : 0;
    if (!found.finished) return;
    known->next_odd = last_odd + 2;
  }
}

/* Let the position be 2H, and F the largest gap of H.  If H is symmetric, the position is called
 * short.  An odd move n above F then leaves 2H and n + 2H, which is symmetric too, and so N unless
 * it is {2, 3} (the Quiet End Theorem).  Any other position is long. */
static void try_odd_moves(struct search *search, const struct sylver_position *position,
                          struct knowledge *known, struct solved *solved) {
  unsigned largest_even = position_frobenius(position), last = MAX_GAP - largest_even;
  unsigned frobenius = largest_even / 2;
  if (frobenius + 1 == 2 * position_genus(position)) {
    search_odd_moves(search, position, (unsigned)least(last, frobenius), known, solved);
    known->no_odd_wins = !known->move && known->next_odd > frobenius;
    return;
  }
  uint64_t tried_below = 0;
  struct move_search found =
      periodicity_search(position, allowed(search, known->budget), &tried_below);
  search->work += found.work;
  known->move = found.move;
  known->no_odd_wins = found.finished && !found.move;
  if (found.finished) return;
  /* The periodicity search is far faster than the tree.  Use the tree only if it got nowhere. */
  if (tried_below > known->next_odd)
    known->next_odd = tried_below;
  else
    search_odd_moves(search, position, last, known, solved);
}

static struct knowledge decide(struct search *search, const struct sylver_position *position,
                               uint64_t budget, const struct solved *inherited);

/* The position is P if all its even moves lose, and all its odd ones. */
static void try_even_moves(struct search *search, const struct sylver_position *position,
                           uint64_t budget, const struct solved *solved, struct knowledge *known) {
  bool all_lose = known->no_odd_wins;
  for (unsigned move = 2, last = position_frobenius(position); move <= last && !known->move;
       move += 2) {
    if (!position_has_gap(position, move)) continue;
    struct sylver_position after = position_after(position, move);
    enum outcome outcome = decide(search, &after, budget, solved).outcome;
    if (outcome == OUTCOME_P) known->move = move;
    all_lose &= outcome == OUTCOME_N;
  }
  if (all_lose) known->outcome = OUTCOME_P;
}

static struct knowledge decide(struct search *search, const struct sylver_position *position,
                               uint64_t budget, const struct solved *inherited) {
  spend(search, LOOK_UP_WORK);
  uint32_t number = dictionary_add(&search->positions, position->count,
                                   position->modulus * sizeof *position->count);
  if (number == search->known.count) PUSH(search->known, (struct knowledge){.next_odd = 3});
  struct knowledge known = search->known.item[number];
  if (known.outcome || search->work >= search->limit) return known;
  if (!known.no_odd_wins) look_up_odd_moves(search, position, inherited, &known);
  if (!known.move && budget > known.budget && budget >= LEAST_BUDGET) {
    known.budget = budget;
    struct solved own = {0};
    if (!known.no_odd_wins) try_odd_moves(search, position, &known, &own);
    try_even_moves(search, position, budget / 2, own.last_odd ? &own : inherited, &known);
    free(own.tree.item);
  }
  if (known.move) known.outcome = OUTCOME_N;
  return search->known.item[number] = known;
}

static struct sylver_result finite_outcome(const struct sylver_position *position, uint64_t limit) {
  follower_tree tree;
  struct move_search found = tree_search(position, 0, limit, &tree);
  free(tree.item);
  bool won = found.move || (!found.finished && is_won_by_theorem(position));
  enum outcome outcome = won ? OUTCOME_N : found.finished ? OUTCOME_P : OUTCOME_UNDECIDED;
  return (struct sylver_result){outcome, found.move, found.work};
}

struct sylver_result sylver_outcome(const struct sylver_position *position, uint64_t limit) {
  meter_start("sylver", "positions", limit);
  if (position_is_finite(position)) return finite_outcome(position, limit);
  struct search search = {.limit = limit};
  struct knowledge known = {0};
  for (uint64_t budget = LEAST_BUDGET;
       budget < UINT64_MAX / OVERRUN && !known.outcome && search.work < limit; budget *= 2)
    known = decide(&search, position, budget, &(struct solved){0});
  dictionary_free(&search.positions);
  free(search.known.item);
  return (struct sylver_result){known.outcome, known.move, search.work};
}
