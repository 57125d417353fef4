/* Once an odd number has been named, let n be the least such.  The even members are then 2H, for a
 * semigroup H, and the odd ones are n + 2I, for a set I that holds 0 and has I + H within I.  Call
 * (H, I) the shape of the position.  There are finitely many shapes, and the table here has a row
 * for each odd n, with the outcome of each shape.
 *
 * Let F be the largest gap of H.  An even move, or an odd one above n, leads to another shape in
 * the same row.  The move n - 2d leads d rows back, to a shape that does not depend on n; if d > F,
 * that is (H, H).  So all that later rows need of the earlier ones is, for each shape, the set of
 * later rows in which it is already known to have a winning move.  That is a finite state.  When it
 * repeats, the rows repeat for ever, and an odd move that has not won yet never will. */
#include "study/sylver/periodicity.h"

#include <string.h>

#include "study/common/dictionary.h"
#include "study/common/meter.h"
#include "study/sylver/gap_set.h"

/* Limits on the largest even gap, and on the moves between shapes, which take 4 bytes each. */
enum { MAX_PERIODIC_GAP = 252, MAX_SHAPE_MOVES = 1 << 27 };

/* A unit of work is listing one move, or solving this many cells of the table. */
enum { CELLS_PER_WORK = 16, METER_WORK = 1 << 14 };

/* A move between shapes is stored as its source, times LAGS, plus the rows that it goes back. */
enum { LAGS = 128, MAX_SHAPES = 1 << 22 };

struct shape {
  gap_set even, odd; /* the gaps of H, and of I */
};

/* The shapes of one H lie together, with (H, H) last. */
struct group {
  uint32_t first, last;
  uint64_t live_rows; /* once n / 2 reaches this, all the shapes are N in every row */
};

struct table {
  /* Numbered so that a move within a row leads to an earlier shape. */
  struct dictionary shapes;
  LIST(struct group) groups;
  uint64_t moves, most_moves;
  /* The moves into shape i are into[first_into[i]] up to into[first_into[i + 1]]. */
  uint32_t *first_into, *into;
  /* By shape: bit d is set if it has a winning move d rows on.  The top bit stands for all later
   * rows too. */
  gap_set *won;
};

/* The gaps of d + X, given those of X. */
static gap_set raised(gap_set gaps, unsigned d) { return gaps << d | ((ONE << d) - 1); }

/* After the move 2e.  Doubling the step adds every multiple of it. */
static struct shape after_even(struct shape shape, unsigned e) {
  for (; e < LAGS; e *= 2)
    shape = (struct shape){shape.even & raised(shape.even, e), shape.odd & raised(shape.odd, e)};
  return shape;
}

/* After the move n + 2d. */
static struct shape after_above(struct shape shape, unsigned d) {
  return (struct shape){shape.even, shape.odd & raised(shape.even, d)};
}

/* After the move n - 2d. */
static struct shape after_below(struct shape shape, unsigned d) {
  return (struct shape){shape.even, shape.even & raised(shape.odd, d)};
}

static struct shape shape_of(const struct table *table, uint32_t number) {
  struct shape shape;
  memcpy(&shape, dictionary_key(&table->shapes, number), sizeof shape);
  return shape;
}

static uint32_t number_of(const struct table *table, struct shape shape) {
  return dictionary_find(&table->shapes, &shape, sizeof shape);
}

/* Adds the shapes that odd moves n + 2d lead to, for d in `moves`, and then `shape` itself.  False
 * if they are too many. */
static bool add_shapes(struct table *table, struct shape shape, gap_set moves) {
  for (; moves; moves &= moves - 1) {
    struct shape after = after_above(shape, least_of(moves));
    if (!add_shapes(table, after, moves & after.odd)) return false;
  }
  table->moves += count_of(shape.even) + count_of(shape.odd) + largest_of(shape.even);
  return dictionary_add(&table->shapes, &shape, sizeof shape) < MAX_SHAPES &&
         table->moves <= table->most_moves;
}

/* Adds a group of shapes for each H that even moves 2e lead to, for e in `moves`, and then the
 * group of `even` itself.  False if they are too many. */
static bool add_groups(struct table *table, gap_set even, gap_set moves) {
  struct shape shape = {even, even};
  for (; moves; moves &= moves - 1) {
    gap_set after = after_even(shape, least_of(moves)).even;
    if (!add_groups(table, after, moves & after)) return false;
  }
  uint32_t first = dictionary_count(&table->shapes);
  if (!add_shapes(table, shape, even)) return false;
  PUSH(table->groups, (struct group){first, dictionary_count(&table->shapes) - 1, UINT64_MAX});
  return true;
}

/* Sorts the moves by the shape that they lead to, with a counting sort. */
static void list_moves(struct table *table) {
  uint32_t shapes = dictionary_count(&table->shapes);
  uint32_t *target = allocate(table->moves, sizeof *target), *next = target;
  for (uint32_t i = 0; i < shapes; i++) {
    struct shape shape = shape_of(table, i);
    for (gap_set left = shape.even; left; left &= left - 1)
      *next++ = number_of(table, after_even(shape, least_of(left)));
    for (gap_set left = shape.odd; left; left &= left - 1)
      *next++ = number_of(table, after_above(shape, least_of(left)));
    for (unsigned d = 1; d <= largest_of(shape.even); d++)
      *next++ = number_of(table, after_below(shape, d));
  }
  table->first_into = allocate(shapes + 1, sizeof *table->first_into);
  table->into = allocate(table->moves, sizeof *table->into);
  for (size_t i = 0; i < table->moves; i++) table->first_into[target[i]]++;
  for (uint32_t i = 1; i <= shapes; i++) table->first_into[i] += table->first_into[i - 1];
  next = target;
  for (uint32_t i = 0; i < shapes; i++) {
    struct shape shape = shape_of(table, i);
    for (unsigned left = count_of(shape.even) + count_of(shape.odd); left > 0; left--)
      table->into[--table->first_into[*next++]] = i * LAGS;
    for (unsigned d = 1; d <= largest_of(shape.even); d++)
      table->into[--table->first_into[*next++]] = i * LAGS + d;
  }
  free(target);
}

/* Most shapes are soon known to be N in all later rows.  The moves from those can be dropped. */
static void drop_useless_moves(struct table *table) {
  uint32_t kept = 0, at = 0, shapes = dictionary_count(&table->shapes);
  for (uint32_t i = 0; i < shapes; i++) {
    table->first_into[i] = kept;
    for (; at < table->first_into[i + 1]; at++)
      if (~table->won[table->into[at] / LAGS]) table->into[kept++] = table->into[at];
  }
  table->first_into[shapes] = kept;
}

/* While n <= F, two odd members may add up to an even number 2e that the shape has as a gap.  The
 * position is then really the one after the move 2e.  Returns such an e, or 0. */
static unsigned forced_even(struct shape shape, uint64_t n) {
  for (unsigned i = 0; n + 2 * i <= largest_of(shape.even); i++) {
    gap_set sums = shape.odd >> i & 1 ? 0 : shape.even & ~raised(shape.odd, (unsigned)n + i);
    if (sums) return least_of(sums);
  }
  return 0;
}

/* Settles bit 0 of won[] for the shapes of a group.  A move to one that is P is marked as a win. */
static void solve_group(struct table *table, struct group *group, uint64_t n) {
  gap_set *won = table->won;
  unsigned frobenius = largest_of(shape_of(table, group->last).even);
  for (uint32_t i = group->first; i <= group->last; i++) {
    unsigned e = n <= frobenius ? forced_even(shape_of(table, i), n) : 0;
    if (e)
      won[i] = (won[i] & ~ONE) | (won[number_of(table, after_even(shape_of(table, i), e))] & 1);
    if (won[i] & 1) continue;
    for (uint32_t at = table->first_into[i]; at < table->first_into[i + 1]; at++)
      won[table->into[at] / LAGS] |= ONE << table->into[at] % LAGS;
  }
  if (won[group->last] & 1 || group->live_rows != UINT64_MAX) return;
  /* The move n wins from 2H, and so from each of its shapes that is more than F rows on. */
  for (uint32_t i = group->first; i <= group->last; i++) won[i] |= ~(gap_set)0 << (frobenius + 1);
  group->live_rows = n / 2 + frobenius + 1;
}

/* Solves row n, and moves won[] on to the next.  Returns the number of shapes solved. */
static uint64_t solve_row(struct table *table, uint64_t n, bool *first_position_is_p) {
  uint64_t cells = 0;
  for (size_t g = 0; g < table->groups.count; g++)
    if (n / 2 < table->groups.item[g].live_rows) solve_group(table, &table->groups.item[g], n);
  *first_position_is_p = !(table->won[dictionary_count(&table->shapes) - 1] & 1);
  for (size_t g = 0; g < table->groups.count; g++) {
    struct group group = table->groups.item[g];
    cells++;
    if (n / 2 >= group.live_rows) continue;
    cells += group.last - group.first;
    for (uint32_t i = group.first; i <= group.last; i++)
      table->won[i] = table->won[i] >> 1 | (table->won[i] & ONE << (LAGS - 1));
  }
  return cells;
}

/* Finds the repeat by Brent's method: the state is compared with the one saved at the last power of
 * two.  The first is saved at a row past every F, since only from there on are the rows alike. */
static void solve_rows(struct table *table, uint64_t budget, struct move_search *search,
                       uint64_t *n) {
  uint32_t shapes = dictionary_count(&table->shapes);
  uint32_t own = table->groups.item[table->groups.count - 1].first;
  uint64_t cells = 0, save_at = 2 * largest_of(shape_of(table, own).even) + 3;
  gap_set *won = table->won = allocate(shapes, sizeof *won), *saved = NULL;
  for (*n = 3; !search->finished && search->work + cells / CELLS_PER_WORK < budget; *n += 2) {
    cells += solve_row(table, *n, &search->finished);
    if (search->finished) search->move = *n;
    /* The position's own shapes come first: they are the likeliest to differ. */
    search->finished |= saved && !memcmp(won + own, saved + own, (shapes - own) * sizeof *won) &&
                        !memcmp(won, saved, own * sizeof *won);
    if (*n == save_at) {
      if (!saved) saved = allocate(shapes, sizeof *saved);
      memcpy(saved, won, shapes * sizeof *won);
      save_at = 2 * save_at + 1;
      drop_useless_moves(table);
    }
    for (; cells >= METER_WORK * CELLS_PER_WORK; cells -= METER_WORK * CELLS_PER_WORK) {
      search->work += METER_WORK;
      meter_add(METER_WORK);
    }
  }
  search->work += cells / CELLS_PER_WORK;
  meter_add(cells / CELLS_PER_WORK);
  free(saved);
}

struct move_search periodicity_search(const struct sylver_position *position, uint64_t budget,
                                      uint64_t *tried_below) {
  struct move_search search = {0};
  *tried_below = 3;
  if (position_frobenius(position) > MAX_PERIODIC_GAP) return search;
  gap_set even = 0;
  for (unsigned e = 1; e < LAGS; e++) even |= (gap_set)position_has_gap(position, 2 * e) << e;
  struct table table = {.most_moves = budget < MAX_SHAPE_MOVES ? budget : MAX_SHAPE_MOVES};
  bool fits = add_groups(&table, even, even);
  search.work = dictionary_count(&table.shapes) + (fits ? table.moves : 0);
  if (fits) list_moves(&table);
  meter_add(search.work);
  if (fits) solve_rows(&table, budget, &search, tried_below);
  dictionary_free(&table.shapes);
  free(table.groups.item);
  free(table.first_into);
  free(table.into);
  free(table.won);
  return search;
}
