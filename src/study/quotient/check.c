/* By induction on play, a monoid gives every position the right outcome if
 *   - a position without a move is not in a P-class,
 *   - no move leads from a P-class to a P-class, and
 *   - every other position has a move to a P-class.
 * It is then the quotient if each class has a position, and any two classes can be told apart.
 *
 * The third condition is about infinitely many positions, but depends only on a position's class x
 * and the set E of the classes of its options.  Those of a sum are (x, E)(y, F) = (xy, xF or yE),
 * and a pair can be skipped if one with the same class and a subset of E was checked.  The method
 * is that of Plambeck and Siegel, in the supplement to "Misere quotients for impartial games". */
#include "study/quotient/check.h"

#include <string.h>

#include "study/common/dictionary.h"

const char CHECK_STOPPED[] = "the check was stopped";

struct pair {
  unsigned class;
  size_t older; /* 1 + the index of the pair before it with the same class, or 0 */
};

typedef uint64_t class_set[MAX_ORDER / 64];

static void insert(uint64_t *set, unsigned x) { set[x / 64] |= UINT64_C(1) << x % 64; }

/* The least member from `x` on, or the order. */
static unsigned next_member(const struct quotient *q, const uint64_t *set, unsigned x) {
  for (; x < q->order; x = (x | 63) + 1)
    if (set[x / 64] >> x % 64) return x + (unsigned)__builtin_ctzll(set[x / 64] >> x % 64);
  return q->order;
}

#define FOR_MEMBERS(x, q, set) \
  for (unsigned(x) = next_member(q, set, 0); (x) < (q)->order; (x) = next_member(q, set, (x) + 1))

/* Multiplying by any class must be a composition of multiplying by heaps, and those must commute.
 * Such maps are fixed by where they take the identity, so the table is a commutative monoid. */
static const char *check_monoid(const struct check *check, const struct quotient *q) {
  for (unsigned x = 0; x < q->order; x++)
    if (times(q, 0, x) != x || times(q, x, 0) != x) return "class 0 is not the identity";
  class_set generators = {0};
  for (unsigned x = 1; x < q->order; x++) {
    if (stop_asked(check->stop)) return CHECK_STOPPED;
    struct least_position position = q->least[x];
    if (position.rest >= x || position.heap >= q->pretend.count) return "a class has no position";
    unsigned g = q->pretend.item[position.heap];
    for (unsigned y = 0; y < q->order; y++)
      if (times(q, x, y) != times(q, g, times(q, position.rest, y)))
        return "the product is not associative";
    insert(generators, g);
  }
  FOR_MEMBERS(g, q, generators) {
    if (stop_asked(check->stop)) return CHECK_STOPPED;
    for (unsigned h = next_member(q, generators, 0); h < g; h = next_member(q, generators, h + 1))
      for (unsigned y = 0; y < q->order; y++)
        if (times(q, g, times(q, h, y)) != times(q, h, times(q, g, y)))
          return "the product is not commutative";
  }
  return NULL;
}

static bool is_reduced(const struct quotient *q) {
  struct dictionary rows = {0};
  for (unsigned x = 0; x < q->order; x++) {
    uint8_t row[MAX_ORDER / 8] = {0};
    for (unsigned y = 0; y < q->order; y++)
      row[y / 8] |= (uint8_t)(q->is_p[times(q, x, y)] << y % 8);
    dictionary_add(&rows, row, (q->order + 7) / 8);
  }
  bool reduced = dictionary_count(&rows) == q->order;
  dictionary_free(&rows);
  return reduced;
}

/* From the digits of the code, and not by way of options.h, which the search uses. */
static void insert_options(const struct game *game, const struct quotient *q, size_t heap,
                           uint64_t *options) {
  const uint16_t *class = q->pretend.item;
  bool seen[MAX_ORDER];
  memset(seen, 0, q->order);
  seen[0] = game->endless_ones && heap > game->largest_take;
  for (size_t take = 0; take <= game->largest_take && take <= heap; take++) {
    size_t rest = heap - take;
    if (game->digit[take] & (rest ? LEAVES_ONE : LEAVES_NONE)) seen[class[rest]] = true;
    if (game->digit[take] & LEAVES_TWO)
      for (size_t a = 1, splits = rest - (rest && game->unequal); 2 * a <= splits; a++)
        seen[times(q, class[a], class[rest - a])] = true;
  }
  for (unsigned x = 0; x < q->order; x++)
    if (seen[x]) insert(options, x);
}

/* False if an earlier pair makes this one needless. */
static bool add_pair(struct check *check, size_t words, unsigned class, const uint64_t *options) {
  for (size_t at = check->newest[class]; at; at = check->pairs.item[at - 1].older) {
    const uint64_t *earlier = check->sets.item + (at - 1) * words;
    size_t w = 0;
    while (w < words && !(earlier[w] & ~options[w])) w++;
    if (w == words) return false;
  }
  PUSH(check->pairs, (struct pair){class, check->newest[class]});
  check->newest[class] = check->pairs.count;
  for (size_t w = 0; w < words; w++) PUSH(check->sets, options[w]);
  return true;
}

/* Checks the positions in which this heap is the largest.  The loop over the pairs also reaches
 * those that it adds, and so the sums with any number of copies of the heap. */
static const char *check_heap(struct check *check, const struct quotient *q, size_t heap) {
  size_t words = (q->order + 63) / 64;
  unsigned y = q->pretend.item[heap];
  class_set options = {0}, sum_options;
  insert_options(check->game, q, heap, options);
  if (next_member(q, options, 0) == q->order)
    return y == 0 && !q->is_p[0] ? NULL : "a heap without a move is not the identity, or is lost";
  for (unsigned z = 0; z < q->order; z++) {
    if (!q->is_p[times(q, y, z)]) continue;
    FOR_MEMBERS(e, q, options) {
      if (q->is_p[times(q, e, z)]) return "a move leads from a P-position to a P-position";
    }
  }
  if (!add_pair(check, words, y, options)) return NULL;
  for (size_t i = 0; i < check->pairs.count; i++) {
    if (i % 64 == 0 && stop_asked(check->stop)) return CHECK_STOPPED;
    unsigned x = check->pairs.item[i].class;
    bool wins = false;
    memset(sum_options, 0, words * sizeof *sum_options);
    FOR_MEMBERS(e, q, check->sets.item + i * words) {
      wins |= q->is_p[e];
      insert(sum_options, times(q, y, e));
    }
    if (!wins && !q->is_p[x]) return "an N-position has no move to a P-position";
    FOR_MEMBERS(e, q, options) insert(sum_options, times(q, x, e));
    add_pair(check, words, times(q, x, y), sum_options);
  }
  return NULL;
}

const char *check_quotient(struct check *check, const struct quotient *quotient) {
  const char *fault = NULL;
  if (!check->newest) {
    check->newest = allocate(quotient->order, sizeof *check->newest);
    fault = check_monoid(check, quotient);
    if (!fault && !is_reduced(quotient)) fault = "two classes cannot be told apart";
  }
  while (!fault && check->heaps < quotient->pretend.count)
    fault = check_heap(check, quotient, check->heaps++);
  return fault;
}

void check_clear(struct check *check) {
  free(check->pairs.item);
  free(check->sets.item);
  free(check->newest);
  *check = (struct check){.game = check->game, .stop = check->stop};
}

/* Past these heaps, each heap has options of the same classes as the heap one period before, and so
 * the same pair.  Grundy's game is left out, as the argument needs splits into equal heaps. */
bool check_period(const struct game *game, const struct quotient *quotient,
                  struct periodicity claimed) {
  uint64_t end = 2 * claimed.preperiod + claimed.period + game->largest_take;
  if (game->unequal || !claimed.period || !claimed.preperiod ||
      end + claimed.period >= quotient->pretend.count)
    return false;
  for (uint64_t heap = claimed.preperiod; heap < end; heap++)
    if (quotient->pretend.item[heap + claimed.period] != quotient->pretend.item[heap]) return false;
  return true;
}
