// octab-check GAME FILE [FROM [TO]]: a checker of Grundy values that can be read in one sitting.
// It needs only the C library:  cc -O2 -o octab-check check.c
//
// FILE holds G(0), G(1), ... as little-endian 16-bit numbers.  Each heap FROM..TO-1 must have the
// mex of its options, valued by the file.  If all heaps do, then by induction the file is right.
//
// There is one short cut.  Fix a mask, and call a value rare if it has an even number of the mask's
// bits, and common otherwise.  The XOR of two common values is rare, so the splits with a rare part
// give every common value that any split gives.  After those, the other splits need only be tried
// while the least missing value is rare.  This holds for any mask; a good one only makes it fast.
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PASSED, FAILED, BAD_USAGE, NOT_CHECKED };  // the exit status
enum { VALUES = 1 << 16, MAX_TAKE = 64 };

// Digit k of the code says what taking k tokens may leave: 1 nothing, 2 one heap, 4 two heaps.
static int digit[MAX_TAKE + 1];
static size_t places;
static bool endless;  // every later digit is 1
static bool unequal;  // Grundy's game: the two heaps must differ

static uint16_t *G;
static size_t heaps;

// If all the takes that split have one parity s, then `position` may be set: rare and common then
// change places at each heap n for which n - s is odd.  Parts a and b of n have a + b = n - s
// modulo 2, so two common parts still give a value that is rare at n.
static unsigned mask;
static bool position;
static size_t s;
static size_t *rare_heaps, rare_count;

static size_t option_of[VALUES + 1];  // n + 1, if heap n is known to have this option

static void quit(int status, const char *subject, const char *problem) {
  fprintf(stderr, "octab-check: %s: %s\n", subject, problem);
  exit(status);
}

static void *resize(void *memory, size_t bytes) {
  memory = realloc(memory, bytes);
  if (!memory) quit(NOT_CHECKED, "memory", strerror(ENOMEM));
  return memory;
}

static void read_game(const char *game) {
  unequal = strcmp(game, "grundy") == 0;
  const char *code = unequal ? "4.0" : game;
  if (*code == '0' || *code == '4') digit[0] = *code++ - '0';
  if (*code++ == '.') places = strspn(code, "01234567");
  endless = places > 0 && strcmp(code + places - 1, "1...") == 0;
  if (places == 0 || places > MAX_TAKE || (code[places] && !endless))
    quit(BAD_USAGE, game, "write a game as 0.007, 4.44, 0.6111... or grundy");
  for (size_t take = 1; take <= places; take++) digit[take] = code[take - 1] - '0';
}

static void read_values(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) quit(NOT_CHECKED, path, strerror(errno));
  unsigned char pair[2];
  size_t got, room = 0;
  while ((got = fread(pair, 1, 2, file)) == 2) {
    if (heaps == room) G = resize(G, (room = 2 * room + 1024) * sizeof *G);
    G[heaps++] = (uint16_t)(pair[0] + 256 * pair[1]);
  }
  if (ferror(file)) quit(NOT_CHECKED, path, strerror(errno));
  if (got == 1) quit(BAD_USAGE, path, "an odd number of bytes, so not 16-bit values");
  if (heaps == 0) quit(BAD_USAGE, path, "no values");
  fclose(file);
}

static size_t read_heap(const char *word) {
  size_t heap = strtoull(word, NULL, 10);
  if (!*word || word[strspn(word, "0123456789")] || heap > heaps)
    quit(BAD_USAGE, word, "FROM and TO are plain numbers, at most the number of values");
  return heap;
}

static bool is_rare(size_t heap, unsigned value) {
  bool rare = !(position && (heap + s) % 2);
  for (unsigned bits = value & mask; bits; bits &= bits - 1) rare = !rare;
  return rare;
}

// Finds the class with the fewest rare heaps.  Walsh and Hadamard's transform gives, for all masks
// at once, the number of rare heaps less the number of common ones.
static void choose_class(void) {
  bool splits_at[2] = {false, false};
  for (size_t take = 0; take <= places; take++)
    if (digit[take] & 4) splits_at[s = take % 2] = true;
  int64_t least = INT64_MAX;
  for (int by_position = 0; by_position <= (splits_at[0] != splits_at[1]); by_position++) {
    static int64_t excess[VALUES];
    memset(excess, 0, sizeof excess);
    for (size_t n = 0; n < heaps; n++) excess[G[n]] += by_position && (n + s) % 2 ? -1 : 1;
    for (unsigned bit = 1; bit < VALUES; bit *= 2)
      for (unsigned m = 0; m < VALUES; m++)
        if (m & bit) {
          int64_t without = excess[m - bit], with = excess[m];
          excess[m - bit] = without + with;
          excess[m] = without - with;
        }
    for (unsigned m = 0; m < VALUES; m++)
      if (excess[m] < least) {
        least = excess[m];
        mask = m;
        position = by_position;
      }
  }
}

static void list_rare_heaps(void) {
  for (size_t n = 1, room = 0; n < heaps; n++) {
    if (!is_rare(n, G[n])) continue;
    if (rare_count == room) rare_heaps = resize(rare_heaps, (room = 2 * room + 1024) * sizeof n);
    rare_heaps[rare_count++] = n;
  }
}

// Marks the options of heap n that are two heaps, one of them `part`.
static void split_off(size_t n, size_t part) {
  for (size_t take = 0; take <= places && take + part < n; take++) {
    size_t other = n - take - part;
    if (digit[take] & 4 && !(unequal && other == part)) option_of[G[part] ^ G[other]] = n + 1;
  }
}

static unsigned mex_of_options(size_t n) {
  if (n > places ? endless : digit[n] & 1) option_of[0] = n + 1;
  for (size_t take = 1; take <= places && take < n; take++)
    if (digit[take] & 2) option_of[G[n - take]] = n + 1;
  for (size_t i = 0; i < rare_count && rare_heaps[i] < n; i++) split_off(n, rare_heaps[i]);

  unsigned mex = 0;
  for (size_t part = n / 2;; part--) {  // the smaller part
    while (option_of[mex] == n + 1) mex++;
    if (part == 0 || !is_rare(n, mex)) return mex;
    split_off(n, part);
  }
}

int main(int argc, char **argv) {
  if (argc < 3 || argc > 5) quit(BAD_USAGE, "usage", "octab-check GAME FILE [FROM [TO]]");
  read_game(argv[1]);
  read_values(argv[2]);
  size_t from = argc > 3 ? read_heap(argv[3]) : 0;
  size_t to = argc > 4 ? read_heap(argv[4]) : heaps;
  if (from >= to) quit(BAD_USAGE, argv[3], "FROM must be less than TO");
  choose_class();
  list_rare_heaps();

  for (size_t n = from; n < to; n++) {
    unsigned mex = mex_of_options(n);
    if (mex == G[n]) continue;
    printf("failed: Heap %zu has the stored value %d, but the heaps before it give %u.\n", n, G[n],
           mex);
    return FAILED;
  }
  printf("passed: Each of heaps %zu..%zu follows from those before it.\n", from, to - 1);
  return fflush(stdout) == 0 ? PASSED : NOT_CHECKED;
}
