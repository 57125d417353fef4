/* The followers of a semigroup are all the larger ones.  Each is reached exactly once by filling
 * gaps from the largest down, so they are counted without memory before any is solved. */
#include "study/sylver_position.h"

#include <stdlib.h>
#include <string.h>

#include "study/meter.h"

enum { WORDS = GAP_LIMIT / 64, FOLLOWERS_AT_ONCE = 256 };

static unsigned gcd(unsigned a, unsigned b) { return b ? gcd(b, a % b) : a; }

bool gaps_left_by(const unsigned *named, size_t count, struct gaps *gaps, struct failure *failure) {
  unsigned divisor = 0;
  /* If GAP_LIMIT numbers in a row are sums, and the least named is no larger, all later ones are.
   */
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
  struct dictionary *followers; /* NULL to count only */
};

/* Visits walk->gaps, and all that come of it by filling gaps below `bound`, one at a time. */
static void walk_followers(struct walk *walk, unsigned bound) {
  uint64_t *gaps = walk->gaps.word;
  walk->count++;
  if (walk->followers) dictionary_add(walk->followers, gaps, walk->words * sizeof *gaps);
  for (unsigned x = 2; x < bound && walk->count <= MAX_FOLLOWERS; x++) {
    if (!is_gap(&walk->gaps, x) || is_gap(&walk->gaps, 2 * x)) continue;
    gaps[x / 64] ^= UINT64_C(1) << x % 64;
    size_t word = x / 64;
    while (word < walk->words && !(gaps[word] & raised_members(gaps, word, x))) word++;
    if (word == walk->words) walk_followers(walk, x);
    gaps[x / 64] ^= UINT64_C(1) << x % 64;
  }
}

static struct walk walk_from(const struct gaps *gaps, struct dictionary *followers) {
  unsigned frobenius = gaps_frobenius(gaps);
  struct walk walk = {*gaps, frobenius / 64 + 1, 0, followers};
  walk_followers(&walk, frobenius + 1);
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
    size_t count = by_genus[genus].count;
#pragma omp parallel for schedule(dynamic, FOLLOWERS_AT_ONCE) if (count > FOLLOWERS_AT_ONCE)
    for (size_t i = 0; i < count; i++) {
      uint32_t number = by_genus[genus].item[i];
      solution.grundy[number] = mex_of_moves(&solution, follower_of(&solution, number));
      if ((i + 1) % FOLLOWERS_AT_ONCE == 0) meter_add(&meter, FOLLOWERS_AT_ONCE);
    }
    free(by_genus[genus].item);
  }
  free(by_genus);
  return solution;
}

void sylver_solution_free(struct sylver_solution *solution) {
  dictionary_free(&solution->followers);
  free(solution->grundy);
}
