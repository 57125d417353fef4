/* The nim-sums of all splits of m counters into two heaps, and into three, are kept as bit sets, so
 * each is worked out once for all takes.  A split in three is one heap beside a split in two. */
#include "study/saltus/game.h"

#include <ctype.h>
#include <string.h>

#include "study/common/memory.h"
#include "study/common/meter.h"

int hex_digit(char letter) {
  const char *found = letter ? strchr(HEX_DIGITS, tolower((unsigned char)letter)) : NULL;
  return found ? (int)(found - HEX_DIGITS) : -1;
}

bool hex_parse(const char *code, struct hex_game *game, struct failure *failure) {
  const char *point = code + (*code == '0');
  if (*point != '.' || !point[1])
    return fail(failure, STATUS_USAGE,
                "'%.80s' is not a hexadecimal game: write 0. and then its digits, such as 0.3f0",
                code);
  *game = (struct hex_game){.name = "0."};
  for (const char *letter = point + 1; *letter; letter++) {
    int digit = hex_digit(*letter);
    if (digit < 0)
      return fail(failure, STATUS_USAGE,
                  "'%.80s' is not a hexadecimal game: only 0 to 9 and a to f may follow the point",
                  code);
    if (game->digits == MAX_DIGITS)
      return fail(failure, STATUS_USAGE, "the game has %zu digits; the limit is %d",
                  strlen(point + 1), MAX_DIGITS);
    game->digit[++game->digits] = (uint8_t)digit;
    game->name[game->digits + 1] = HEX_DIGITS[digit];
  }
  return true;
}

unsigned hex_most_parts(const struct hex_game *game) {
  unsigned bits = 1;
  for (unsigned take = 1; take <= game->digits; take++) bits |= game->digit[take];
  return 31 - (unsigned)__builtin_clz(bits);
}

/* Every set has room for `stride` words, of which the values so far reach only `words`.  Both are
 * powers of two, so nim-sums stay within them. */
struct splits {
  size_t stride, words;
  uint64_t *in_two, *in_three; /* by number of counters */
  uint64_t *buckets;           /* 64 sets of scratch */
};

static void add_value(uint64_t *set, unsigned value) {
  set[value / 64] |= UINT64_C(1) << value % 64;
}

static void add_set(uint64_t *restrict set, const uint64_t *restrict more, size_t words) {
  for (size_t word = 0; word < words; word++) set[word] |= more[word];
}

static void split_in_two(struct splits *splits, const unsigned *values, unsigned counters) {
  uint64_t *set = splits->in_two + counters * splits->stride;
  for (unsigned part = 1; 2 * part <= counters; part++)
    add_value(set, values[part] ^ values[counters - part]);
}

/* Nim-adding v to a bit set permutes its words by v / 64, and the bits of each word by v % 64.  The
 * sets with the same v % 64 are first merged in one bucket.  The 64 buckets are then folded in half
 * six times, and each fold applies one bit of v % 64. */
static void split_in_three(struct splits *splits, const unsigned *values, unsigned counters) {
  static const uint64_t LOWER_HALVES[6] = {0x5555555555555555, 0x3333333333333333,
                                           0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                           0x0000ffff0000ffff, 0x00000000ffffffff};
  size_t words = splits->words;
  uint64_t *buckets = splits->buckets;
  memset(buckets, 0, 64 * words * sizeof *buckets);
  for (unsigned least = 1; 3 * least <= counters; least++) {
    const uint64_t *others = splits->in_two + (counters - least) * splits->stride;
    uint64_t *bucket = buckets + values[least] % 64 * words;
    size_t high = values[least] / 64;
    for (size_t word = 0; word < words; word++) bucket[word ^ high] |= others[word];
  }
  for (unsigned bit = 6; bit-- > 0;) {
    unsigned shift = 1U << bit;
    const uint64_t *upper = buckets + shift * words, lower = LOWER_HALVES[bit];
    for (size_t word = 0; word < shift * words; word++)
      buckets[word] |= (upper[word] & lower) << shift | (upper[word] >> shift & lower);
  }
  memcpy(splits->in_three + counters * splits->stride, buckets, words * sizeof *buckets);
}

static unsigned mex_of_options(const struct hex_game *game, struct splits *splits,
                               const unsigned *values, unsigned heap) {
  uint64_t *seen = splits->buckets;
  memset(seen, 0, (splits->words + 1) * sizeof *seen);
  for (unsigned take = 1; take <= game->digits && take <= heap; take++) {
    unsigned digit = game->digit[take], left = heap - take;
    if (digit & (left ? 2 : 1)) add_value(seen, values[left]);
    if (digit & 4) add_set(seen, splits->in_two + left * splits->stride, splits->words);
    if (digit & 8) add_set(seen, splits->in_three + left * splits->stride, splits->words);
  }
  unsigned word = 0;
  while (!~seen[word]) word++;
  return 64 * word + (unsigned)__builtin_ctzll(~seen[word]);
}

unsigned *hex_values(const struct hex_game *game, unsigned last) {
  /* G(n) <= n, since a nim-sum is at most the plain sum and every move takes a counter. */
  struct splits splits = {.stride = 1, .words = 1};
  while (64 * splits.stride <= last) splits.stride *= 2;
  size_t sets = last + 1;
  splits.in_two = allocate((2 * sets + 64) * splits.stride, sizeof *splits.in_two);
  splits.in_three = splits.in_two + sets * splits.stride;
  splits.buckets = splits.in_three + sets * splits.stride;
  unsigned parts = hex_most_parts(game), *values = allocate(last + 1, sizeof *values);
  bool metered = meter_start("saltus", "heaps", last);
  for (unsigned heap = 1; heap <= last; heap++) {
    if (parts >= 2) split_in_two(&splits, values, heap - 1);
    if (parts == 3) split_in_three(&splits, values, heap - 1);
    values[heap] = mex_of_options(game, &splits, values, heap);
    if (values[heap] == 64 * splits.words) splits.words *= 2;
    if (metered) meter_add(1);
  }
  free(splits.in_two);
  return values;
}
