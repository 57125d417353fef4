/* The followers of a semigroup are all the larger ones.  Each is reached exactly once by filling
 * gaps from the largest down, so they are counted without memory before any is solved. */
#include "study/sylver/position.h"

#include <stdlib.h>
#include <string.h>

#include "study/common/meter.h"
#include "study/common/share.h"

enum { WORDS = GAP_LIMIT / 64, FOLLOWERS_AT_ONCE = 256 };

static unsigned gcd(unsigned a, unsigned b) { return b ? gcd(b, a % b) : a; }

bool gaps_left_by(const unsigned *named, size_t count, struct gaps *gaps, struct failure *failure) {
  unsigned divisor = 0;
  /* A run of sums as long as some named number goes on for ever. */
  bool is_sum[2 * GAP_LIMIT] = {true}, small = false;
  for (size_t i = 0; i < count; i++) {
    divisor = gcd(divisor, named[i]);
    small |= named[i] <= GAP_LIMIT;
    for (size_t x = named[i]; x < 2 * GAP_LIMIT; x++) is_sum[x] |= is_sum[x - named[i]];
  }
  if (divisor != 1)
    return fail(failure, STATUS_USAGE,
                "the numbers have gcd %u, so infinitely many can still be named; it must be 1",
                divisor);
  if (!small || memchr(is_sum + GAP_LIMIT, false, GAP_LIMIT))
    return fail(failure, STATUS_USAGE, "the position is too large: the limit on its gaps is %d",
                GAP_LIMIT - 1);
  *gaps = (struct gaps){{0}};
  for (unsigned x = 1; x < GAP_LIMIT; x++) gaps->word[x / 64] |= (uint64_t)!is_sum[x] << x % 64;
  return true;
}

/* One word of the set of members, each raised by `step`. */
static uint64_t raised_members(const uint64_t *gaps, size_t word, unsigned step) {
  if (word < step / 64) return 0;
  word -= step / 64;
  uint64_t from_below = word && step % 64 ? ~gaps[word - 1] >> (64 - step % 64) : 0;
  return ~gaps[word] << step % 64 | from_below;
}

/* Doubling the step adds every multiple of the move. */
static void play(uint64_t *gaps, size_t words, unsigned move) {
  for (unsigned step = move; step < 64 * words; step *= 2)
    for (size_t word = words; word-- > step / 64;) gaps[word] &= ~raised_members(gaps, word, step);
}

struct gaps gaps_after(const struct gaps *gaps, unsigned move) {
  struct gaps after = *gaps;
  play(after.word, WORDS, move);
  return after;
}

unsigned gaps_genus(const struct gaps *gaps) {
  unsigned genus = 0;
  for (size_t word = 0; word < WORDS; word++)
    genus += (unsigned)__builtin_popcountll(gaps->word[word]);
  return genus;
}

unsigned gaps_frobenius(const struct gaps *gaps) {
  unsigned word = WORDS - 1;
  while (word > 0 && !gaps->word[word]) word--;
  return 64 * word + 63 - (unsigned)__builtin_clzll(gaps->word[word]);
}

unsigned gaps_generators(const struct gaps *gaps, unsigned *generators) {
  unsigned count = 0, frobenius = gaps_frobenius(gaps);
  for (unsigned x = 2; count == 0 || x <= frobenius + generators[0]; x++) {
    bool minimal = !is_gap(gaps, x);
    for (unsigned i = 0; minimal && i < count; i++) minimal = is_gap(gaps, x - generators[i]);
    if (minimal) generators[count++] = x;
  }
  return count;
}

struct walk {
  struct gaps gaps;
  size_t words, count;
  unsigned generator[GAP_LIMIT], generators; /* of the first position */
  struct dictionary *followers;              /* NULL to count only */
};

static void flip(struct gaps *set, unsigned x) { set->word[x / 64] ^= UINT64_C(1) << x % 64; }

/* Whether naming x would fill no other gap. */
static bool fills_alone(struct walk *walk, unsigned x) {
  if (x < 2 || !is_gap(&walk->gaps, x) || is_gap(&walk->gaps, 2 * x)) return false;
  const uint64_t *gaps = walk->gaps.word;
  size_t word = x / 64;
  flip(&walk->gaps, x);
  while (word < walk->words && !(gaps[word] & raised_members(gaps, word, x))) word++;
  flip(&walk->gaps, x);
  return word == walk->words;
}

/* One word of the set of gaps, each lowered by `step`. */
static uint64_t lowered_gaps(const struct walk *walk, size_t word, unsigned step) {
  word += step / 64;
  if (word >= walk->words) return 0;
  const uint64_t *gaps = walk->gaps.word;
  uint64_t from_above =
      word + 1 < walk->words && step % 64 ? gaps[word + 1] << (64 - step % 64) : 0;
  return gaps[word] >> step % 64 | from_above;
}

static void consider(struct walk *walk, struct gaps *fillable, unsigned x) {
  if (!is_gap(fillable, x) && fills_alone(walk, x)) flip(fillable, x);
}

/* Visits walk->gaps, fills each of `fillable` in turn, and goes on with smaller gaps.  One of those
 * fills alone after x if it did before and its sum with x is no gap; or, perhaps, if x stood in
 * its way, as its double or its sum with a generator. */
static void walk_followers(struct walk *walk, const struct gaps *fillable) {
  walk->count++;
  if (walk->followers)
    dictionary_add(walk->followers, walk->gaps.word, walk->words * sizeof *walk->gaps.word);
  struct gaps smaller = {{0}};
  for (unsigned word = 0; word < walk->words; word++)
    for (uint64_t left = fillable->word[word]; left; left &= left - 1) {
      if (walk->count > MAX_FOLLOWERS) return;
      unsigned x = 64 * word + (unsigned)__builtin_ctzll(left);
      struct gaps next = smaller;
      flip(&walk->gaps, x);
      for (unsigned at = 0; at <= word; at++) next.word[at] &= ~lowered_gaps(walk, at, x);
      for (unsigned i = 0; i < walk->generators && walk->generator[i] < x; i++)
        consider(walk, &next, x - walk->generator[i]);
      if (x % 2 == 0) consider(walk, &next, x / 2);
      walk_followers(walk, &next);
      flip(&walk->gaps, x);
      flip(&smaller, x);
    }
}

static struct walk walk_from(const struct gaps *gaps, struct dictionary *followers) {
  struct walk walk = {*gaps, gaps_frobenius(gaps) / 64 + 1, .followers = followers};
  walk.generators = gaps_generators(gaps, walk.generator);
  struct gaps fillable = {{0}};
  for (unsigned x = 2; x < GAP_LIMIT; x++) consider(&walk, &fillable, x);
  walk_followers(&walk, &fillable);
  return walk;
}

bool sylver_fits(const struct gaps *gaps) { return walk_from(gaps, NULL).count <= MAX_FOLLOWERS; }

unsigned sylver_grundy(const struct sylver_solution *solution, const struct gaps *gaps) {
  size_t size = solution->words * sizeof *gaps->word;
  return solution->grundy[dictionary_find(&solution->followers, gaps->word, size)];
}

static struct gaps follower_of(const struct sylver_solution *solution, uint32_t number) {
  struct gaps gaps = {{0}};
  memcpy(gaps.word, dictionary_key(&solution->followers, number),
         solution->words * sizeof *gaps.word);
  return gaps;
}

static uint16_t mex_of_moves(const struct sylver_solution *solution, struct gaps gaps) {
  struct gaps seen = {{0}};
  for (unsigned word = 0; word < solution->words; word++)
    for (uint64_t left = gaps.word[word] & (word ? ~0ULL : ~2ULL); left; left &= left - 1) {
      struct gaps option = gaps;
      play(option.word, solution->words, 64 * word + (unsigned)__builtin_ctzll(left));
      unsigned value = sylver_grundy(solution, &option);
      seen.word[value / 64] |= UINT64_C(1) << value % 64;
    }
  uint16_t mex = 0;
  while (is_gap(&seen, mex)) mex++;
  return mex;
}

struct layer {
  struct sylver_solution *solution;
  const uint32_t *followers; /* of one genus */
  struct meter *meter;
};

static void solve_layer(void *context, struct share *share) {
  const struct layer *layer = context;
  struct sylver_solution *solution = layer->solution;
  for (size_t i = 0; share_next(share, &i);) {
    uint32_t number = layer->followers[i];
    solution->grundy[number] = mex_of_moves(solution, follower_of(solution, number));
    if ((i + 1) % FOLLOWERS_AT_ONCE == 0) meter_add(layer->meter, FOLLOWERS_AT_ONCE);
  }
}

struct sylver_solution sylver_solve(const struct gaps *gaps, const char *label) {
  struct sylver_solution solution = {0};
  struct walk walk = walk_from(gaps, &solution.followers);
  solution.words = walk.words;
  solution.grundy = allocate(walk.count, sizeof *solution.grundy);
  LIST(uint32_t) *by_genus = allocate(GAP_LIMIT, sizeof *by_genus);
  for (uint32_t number = 0; number < walk.count; number++) {
    struct gaps follower = follower_of(&solution, number);
    unsigned genus = gaps_genus(&follower);
    PUSH(by_genus[genus], number);
  }
  struct meter meter = meter_start(label, "positions", walk.count);
  for (unsigned genus = 1; genus < GAP_LIMIT && by_genus[genus].count; genus++) {
    share_out(by_genus[genus].count, FOLLOWERS_AT_ONCE, solve_layer,
              &(struct layer){&solution, by_genus[genus].item, &meter});
    free(by_genus[genus].item);
  }
  free(by_genus);
  return solution;
}

void sylver_solution_free(struct sylver_solution *solution) {
  dictionary_free(&solution->followers);
  free(solution->grundy);
}
