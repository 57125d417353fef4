/* Removing a minimal generator above the largest gap turns a semigroup into one of the next genus,
 * and every semigroup arises so exactly once.  This tree is walked again for each genus, which is
 * cheaper than storing it.  A move lowers the genus, so the position after it is looked up in the
 * finished table of an earlier genus. */
#include "study/sylver/census.h"

#include "study/common/memory.h"
#include "study/common/meter.h"

/* The subtrees that threads take are rooted this many genera above the one being solved. */
enum { SUBTREE_HEIGHT = 12 };

enum { METER_SEMIGROUPS = 1 << 14 };

/* A table entry holds the gaps in its low bits, and the Grundy value from this bit on. */
enum { VALUE_SHIFT = 120 };

const uint32_t PUBLISHED_COUNT[MAX_GENUS + 1] = {
    1,       1,       2,        4,        7,        12,       23,       39,      67,      118,
    204,     343,     592,      1001,     1693,     2857,     4806,     8045,    13467,   22464,
    37396,   62194,   103246,   170963,   282828,   467224,   770832,   1270267, 2091030, 3437839,
    5646773, 9266788, 15195070, 24896206, 40761087, 66687201, 109032500};

struct semigroup {
  gap_set gaps;
  gap_set mirrored;   /* bit 127 - x is set if x is a positive member */
  gap_set generators; /* the minimal ones above the largest gap */
  unsigned genus, multiplicity, frobenius;
};

/* The gaps are 1..genus. */
static struct semigroup ordinary(unsigned genus) {
  gap_set below = (ONE << (genus + 1)) - 1;
  return (struct semigroup){
      below - 1, ~(gap_set)0 >> (genus + 1), below << (genus + 1), genus, genus + 1, genus};
}

/* The parent less its generator x.  A new generator must be a sum that needed x, and of those only
 * x plus the multiplicity is small enough. */
static struct semigroup without(const struct semigroup *parent, unsigned x) {
  if (x == parent->multiplicity) return ordinary(x);
  struct semigroup child = {parent->gaps | ONE << x,
                            parent->mirrored & ~(ONE << (127 - x)),
                            parent->generators >> (x + 1) << (x + 1),
                            parent->genus + 1,
                            parent->multiplicity,
                            x};
  unsigned next = x + child.multiplicity;
  if (!(~(child.gaps | 1) & child.mirrored >> (127 - next))) child.generators |= ONE << next;
  return child;
}

/* Doubling the step adds every multiple of x. */
static gap_set after_move(gap_set gaps, unsigned frobenius, unsigned x) {
  gap_set members = ~gaps;
  for (; x <= frobenius; x *= 2) members |= members << x;
  return ~members;
}

typedef LIST(gap_set) gap_set_list;

/* The kept positions of one genus, by open addressing; 0 is an empty slot. */
struct table {
  gap_set *slots;
  size_t size;
};

static gap_set gaps_of(gap_set entry) { return entry & ((ONE << VALUE_SHIFT) - 1); }

/* The hash of the gaps, scaled to be less than `size`. */
static size_t place_of(gap_set gaps, size_t size) {
  uint64_t hash = ((uint64_t)gaps + (uint64_t)(gaps >> 64)) * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
  return (size_t)((gap_set)hash * size >> 64);
}

static gap_set *slot_of(const struct table *table, gap_set gaps) {
  size_t at = place_of(gaps, table->size);
  while (table->slots[at] && gaps_of(table->slots[at]) != gaps)
    if (++at == table->size) at = 0;
  return &table->slots[at];
}

/* What the finished genera tell the next. */
struct known {
  struct table table[MAX_GENUS + 1];
  /* One bit for the hash of each P-position.  Most moves do not win, and a clear bit shows that
   * without reading a table, which is too large for the cache.  A set bit proves nothing. */
  uint64_t *filter;
  size_t filter_bits;
};

static void add_genus(struct known *known, unsigned genus, gap_set_list entries) {
  struct table *table = &known->table[genus];
  table->size = 2 * entries.count + 1;
  table->slots = allocate(table->size, sizeof *table->slots);
  for (size_t i = 0; i < entries.count; i++) {
    gap_set entry = entries.item[i];
    *slot_of(table, gaps_of(entry)) = entry;
    size_t bit = place_of(entry, known->filter_bits);
    if (entry >> VALUE_SHIFT == 0) known->filter[bit / 64] |= UINT64_C(1) << bit % 64;
  }
}

static gap_set look_up(const struct known *known, gap_set gaps) {
  return *slot_of(&known->table[count_of(gaps)], gaps);
}

struct solver {
  const struct known *known;
  unsigned genus;
  bool detailed, keep_p, keep_n; /* which positions go into `kept` */
  unsigned last_winner;          /* neighbours in the tree are often won by the same move */
  struct genus_row row;
  gap_set_list kept;
};

static bool wins_by(const struct known *known, const struct semigroup *position, unsigned x) {
  gap_set option = after_move(position->gaps, position->frobenius, x);
  size_t bit = place_of(option, known->filter_bits);
  return known->filter[bit / 64] >> bit % 64 & 1 && look_up(known, option);
}

/* Large moves come first, since their options take the fewest steps to work out. */
static bool is_won(struct solver *solver, const struct semigroup *position) {
  gap_set moves = position->gaps & ~(gap_set)2, first_try = ONE << solver->last_winner;
  if (moves & first_try && wins_by(solver->known, position, solver->last_winner)) return true;
  for (moves &= ~first_try; moves;) {
    unsigned x = largest_of(moves);
    if (wins_by(solver->known, position, x)) {
      solver->last_winner = x;
      return true;
    }
    moves ^= ONE << x;
  }
  return false;
}

static unsigned grundy_value(struct solver *solver, const struct semigroup *position) {
  uint64_t seen = 0;
  for (gap_set moves = position->gaps & ~(gap_set)2; moves; moves &= moves - 1) {
    gap_set option = after_move(position->gaps, position->frobenius, least_of(moves));
    solver->row.by_drop[position->genus - count_of(option)]++;
    seen |= UINT64_C(1) << (unsigned)(look_up(solver->known, option) >> VALUE_SHIFT);
  }
  unsigned mex = (unsigned)__builtin_ctzll(~seen);
  solver->row.by_grundy[mex]++;
  return mex;
}

static void note_witness(struct genus_row *row, gap_set gaps) {
  if (gaps && (!row->frobenius_witness || gaps < row->frobenius_witness))
    row->frobenius_witness = gaps;
}

static void add_counts(uint64_t *counts, const uint64_t *more, size_t length) {
  for (size_t i = 0; i < length; i++) counts[i] += more[i];
}

static void solve(struct solver *solver, const struct semigroup *position) {
  struct genus_row *row = &solver->row;
  unsigned value = solver->detailed ? grundy_value(solver, position) : is_won(solver, position);
  if (value ? solver->keep_n : solver->keep_p)
    PUSH(solver->kept, position->gaps | (gap_set)value << VALUE_SHIFT);
  unsigned genus = position->genus, frobenius = position->frobenius;
  const uint64_t all_and_p[2] = {1, value == 0};
  if (++row->semigroups % METER_SEMIGROUPS == 0) meter_add(METER_SEMIGROUPS);
  row->p_positions += value == 0;
  add_counts(row->by_multiplicity[position->multiplicity], all_and_p, 2);
  if (frobenius == 2 * genus - 1) add_counts(row->symmetric, all_and_p, 2);
  if (frobenius == 2 * genus - 2) add_counts(row->pseudo_symmetric, all_and_p, 2);
  if (frobenius == 1) return;
  row->frobenius_checked++;
  if (count_of(after_move(position->gaps, frobenius, frobenius)) != genus - 1) {
    row->frobenius_failures++;
    note_witness(row, position->gaps);
  }
}

static void solve_subtree(struct solver *solver, const struct semigroup *root) {
  if (root->genus == solver->genus) {
    solve(solver, root);
    return;
  }
  for (gap_set left = root->generators; left; left &= left - 1) {
    struct semigroup child = without(root, least_of(left));
    solve_subtree(solver, &child);
  }
}

typedef LIST(struct semigroup) semigroup_list;

/* Subtrees of large multiplicity are by far the largest, so those are cut further down. */
static void list_roots(struct semigroup root, unsigned genus, semigroup_list *roots) {
  unsigned height = genus - root.genus;
  if (height <= SUBTREE_HEIGHT && (height <= 2 || count_of(root.generators) <= SUBTREE_HEIGHT)) {
    PUSH(*roots, root);
    return;
  }
  for (gap_set left = root.generators; left; left &= left - 1)
    list_roots(without(&root, least_of(left)), genus, roots);
}

static void add_row(struct genus_row *row, const struct genus_row *more) {
  row->semigroups += more->semigroups;
  row->p_positions += more->p_positions;
  row->frobenius_checked += more->frobenius_checked;
  row->frobenius_failures += more->frobenius_failures;
  note_witness(row, more->frobenius_witness);
  add_counts(row->symmetric, more->symmetric, 2);
  add_counts(row->pseudo_symmetric, more->pseudo_symmetric, 2);
  for (unsigned i = 0; i < MAX_GENUS + 2; i++)
    add_counts(row->by_multiplicity[i], more->by_multiplicity[i], 2);
  add_counts(row->by_grundy, more->by_grundy, MAX_GENUS);
  add_counts(row->by_drop, more->by_drop, MAX_GENUS);
}

/* Returns the positions kept.  Each thread works on its own copy of `solver`. */
static gap_set_list solve_genus(struct solver solver, struct genus_row *row) {
  semigroup_list roots = {0};
  gap_set_list kept = {0};
  list_roots(ordinary(1), solver.genus, &roots);
#pragma omp parallel firstprivate(solver)
  {
#pragma omp for schedule(dynamic, 4) nowait
    for (size_t i = 0; i < roots.count; i++) solve_subtree(&solver, &roots.item[i]);
#pragma omp critical(census)
    {
      add_row(row, &solver.row);
      for (size_t i = 0; i < solver.kept.count; i++) PUSH(kept, solver.kept.item[i]);
    }
    free(solver.kept.item);
  }
  free(roots.item);
  return kept;
}

/* As their lists of gaps would sort. */
static int compare_gaps(const void *a, const void *b) {
  gap_set first = *(const gap_set *)a, differing = first ^ *(const gap_set *)b;
  return !differing ? 0 : first >> least_of(differing) & 1 ? -1 : 1;
}

void sylver_take_census(unsigned last_genus, bool detailed, bool listed,
                        struct sylver_census *census) {
  *census = (struct sylver_census){0};
  uint64_t total = 0;
  for (unsigned genus = 1; genus <= last_genus; genus++) total += PUBLISHED_COUNT[genus];
  meter_start("sylver", "semigroups", total);
  struct known known = {.filter = allocate(total / 64 + 1, sizeof(uint64_t)), .filter_bits = total};
  for (unsigned genus = 1; genus < last_genus; genus++) {
    struct solver solver = {&known, genus, detailed, .keep_p = true, .keep_n = detailed};
    gap_set_list kept = solve_genus(solver, &census->row[genus]);
    add_genus(&known, genus, kept);
    free(kept.item);
  }
  struct solver solver = {&known, last_genus, detailed, .keep_p = listed};
  gap_set_list lost = solve_genus(solver, &census->row[last_genus]);
  if (lost.count) qsort(lost.item, lost.count, sizeof *lost.item, compare_gaps);
  census->p_positions = lost.item;
  free(known.filter);
  for (unsigned genus = 1; genus < last_genus; genus++) free(known.table[genus].slots);
}
