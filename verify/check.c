// octab-check GAME FILE [FROM [TO]] [--period P PREPERIOD]: checks Grundy values, and proves their
// period, from the rules alone.  It needs only the C library:  cc -O3 -o octab-check check.c
//
// FILE, or the standard input for -, holds G(0), G(1), ... as little-endian 16-bit numbers.  Each
// heap FROM..TO-1 must have the mex of its options, valued by the file.  If all heaps do, then by
// induction the file is right.  The parts below are the rules, the stream, the rare heaps, one
// heap, many heaps at once, and the period.  Each opens with its argument.
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SIZES  // Powers of two, with 4 <= RUN <= ROW < PAGE.  The tests also use tiny ones.
#define SIZES PAGE = 1 << 20, HOLD = 8, ROW = 16384, REACH = 8192, RUN = 512, MOVES = 2048
#endif
enum { SIZES, BLOCK = 8 * ROW, PAGES = 1 << 21, VALUES = 1 << 16, PLANES = 512, MAX_TAKE = 64 };
enum { PASSED, FAILED, BAD_USAGE, NOT_CHECKED };  // the exit status
typedef long long number;

#define fail(...) (printf("failed: " __VA_ARGS__), exit(FAILED))
#define quit(status, ...) (fprintf(stderr, "octab-check: " __VA_ARGS__), exit(status))

static void *resize(void *memory, number count, size_t size) {
  memory = (uint64_t)count > SIZE_MAX / size ? NULL : realloc(memory, (size_t)count * size);
  if (!memory) quit(NOT_CHECKED, "memory: %s\n", strerror(ENOMEM));
  return memory;
}

static number min(number a, number b) { return a < b ? a : b; }
static number max(number a, number b) { return a > b ? a : b; }

// THE RULES.  Digit k says what taking k tokens may leave: 1 nothing, 2 one heap, 4 two heaps.

static int digit[MAX_TAKE + 1], t;           // t is the last place before endless 0s or 1s
static int split_take[MAX_TAKE + 1], takes;  // the takes that may leave two heaps
static bool endless;                         // every digit past t is 1
static bool unequal;                         // Grundy's game: the two heaps must differ

static void read_game(const char *game) {
  unequal = strcmp(game, "grundy") == 0;
  const char *code = unequal ? "4.0" : game;
  if (*code == '0' || *code == '4') digit[0] = *code++ - '0';
  size_t places = *code++ == '.' ? strspn(code, "01234567") : 0;
  endless = places > 0 && strcmp(code + places - 1, "1...") == 0;
  if (places == 0 || places > MAX_TAKE || (code[places] && !endless))
    quit(BAD_USAGE, "%s: write a game as 0.007, 4.44, 0.6111... or grundy\n", game);
  for (int k = 0; k <= (int)places; k++) {
    if (k > 0 && (digit[k] = code[k - 1] - '0') != (endless ? 1 : 0)) t = k;
    if (digit[k] & 4) split_take[takes++] = k;
  }
}

// THE STREAM.  Values are held in pages, and pages that are unlikely to be needed are dropped.  One
// that is needed after all is read again, or else the program gives up.

static FILE *file;
static number heaps;           // how many have been read
static uint16_t *page[PAGES];  // each starts with the last RUN values of the page before it
static bool dropped;

static number read_values(uint16_t *values, number count) {
  unsigned char *byte = (unsigned char *)values;
  size_t got = fread(byte, 1, 2 * (size_t)count, file);
  if (ferror(file)) quit(NOT_CHECKED, "reading the values: %s\n", strerror(errno));
  if (got % 2) quit(BAD_USAGE, "the input has an odd number of bytes, so not 16-bit values\n");
  for (size_t i = 0; i < got / 2; i++) values[i] = (uint16_t)(byte[2 * i] + 256 * byte[2 * i + 1]);
  return (number)got / 2;
}

static bool read_next_page(number to) {
  if (heaps % PAGE || heaps == to) return false;
  if (heaps / PAGE == PAGES) quit(NOT_CHECKED, "it can check no more than %lld heaps\n", heaps);
  uint16_t *values = page[heaps / PAGE] = resize(NULL, RUN + PAGE, sizeof *values);
  if (heaps > 0) memcpy(values, page[heaps / PAGE - 1] + PAGE, RUN * sizeof *values);
  number got = read_values(values + RUN, min(PAGE, to - heaps));
  heaps += got;
  return got > 0;
}

static void read_page_again(number i) {
  number back = 2 * (heaps - i * PAGE + RUN);
  page[i] = resize(NULL, RUN + PAGE, sizeof **page);
  if (back > LONG_MAX || fseek(file, (long)-back, SEEK_CUR) != 0 ||
      read_values(page[i], RUN + PAGE) != RUN + PAGE ||
      fseek(file, (long)(back - 2 * (RUN + PAGE)), SEEK_CUR) != 0)
    quit(NOT_CHECKED, "heap %lld is needed again, so the values must come from a file\n", i * PAGE);
}

// Points to G(n), which comes straight after the RUN values before it.
static inline const uint16_t *at(number n) {
  uint64_t i = (uint64_t)n / PAGE;
  if (!page[i]) read_page_again((number)i);
  return page[i] + RUN + (uint64_t)n % PAGE;
}

static inline unsigned G(number n) { return *at(n); }

// THE RARE HEAPS.  Fix a mask.  Call a value, and a heap that has it, rare if it has an even number
// of the mask's bits, and common otherwise.  The XOR of two common values is rare, so
//
//   (*) a split whose value is common has a rare part.
//
// If all the takes that split have the parity of k, then `position` may be set: rare and common
// then change places at each heap n for which n - k is odd.  Parts a and b of n have a + b = n - k
// modulo 2, so (*) still holds.  If no move splits, we call nothing rare.  Any such class is sound,
// given the list of all its rare heaps; a good one only makes the list short.

static unsigned mask, bits_seen;  // bits_seen is the OR of all values read
static bool position;
static number *rare, rare_count, rare_room;
static number M = 1;  // no rare heap exceeds M, and each split used as a witness has a part <= M

static inline bool is_rare(number n, unsigned value) {
  unsigned bits = value & mask;
  for (int half = 8; half > 0; half /= 2) bits ^= bits >> half;
  return takes > 0 && bits % 2 == (position && (n + split_take[0]) % 2);
}

// Finds the class with the fewest rare heaps so far.  Walsh and Hadamard's transform gives, for all
// masks at once, the number of rare heaps less the number of common ones.
static void choose_class(void) {
  bool one_parity = takes > 0;
  for (int i = 0; i < takes; i++) one_parity &= (split_take[i] - split_take[0]) % 2 == 0;
  number least = LLONG_MAX;
  for (int by_position = 0; by_position <= one_parity; by_position++) {
    static number excess[VALUES];
    memset(excess, 0, sizeof excess);
    for (number n = 1; n < heaps; n++) {
      excess[G(n)] += by_position && (n + split_take[0]) % 2 ? -1 : 1;
      bits_seen |= G(n);
    }
    for (unsigned bit = 1; bit <= bits_seen; bit *= 2)
      for (unsigned m = 0; m < VALUES; m++)
        if (m & bit) {
          number without = excess[m - bit], with = excess[m];
          excess[m - bit] = without + with;
          excess[m] = without - with;
        }
    for (unsigned m = 0; m <= bits_seen; m++)
      if (excess[m] < least) least = excess[m], mask = m, position = by_position;
  }
}

// Lists the rare heaps from `first` on.  Until a page is dropped, each doubling starts afresh.
static void list_rare_heaps(number first) {
  if (!dropped && (first & (first - 1)) == 0) choose_class(), rare_count = 0, first = 1;
  for (number n = first; n < heaps; n++) {
    // A bit that no earlier value has is still ours to choose, so choose it to make heap n common.
    unsigned value = G(n), new_bits = value & ~bits_seen;
    if (new_bits && is_rare(n, value)) mask ^= new_bits & -new_bits;
    bits_seen |= value;
    if (!is_rare(n, value)) continue;
    if (rare_count == rare_room) rare = resize(rare, rare_room = 2 * rare_room + 64, sizeof *rare);
    rare[rare_count++] = n;
    M = max(M, n);
  }
}

// ONE HEAP.  Mark the values of the moves that do not split, and of splits with a rare part.  By
// (*), no common value that is still missing is an option.  So the other splits, from the smallest
// part up, need only be tried while the least missing value is rare.

// For each value, its witness: a move from n that has this value.  If the move leaves a heap n - d,
// alone or beside another, this is d.  It is -1 for taking the whole heap, and 0 for no witness.
static number witness[VALUES + 1];

static inline void mark_splits(number n, number part) {
  unsigned value = G(part);
  for (int i = 0; i < takes; i++) {
    number d = split_take[i] + part;
    if (d < n && !(unequal && n - d == part)) witness[value ^ G(n - d)] = d;
  }
}

static unsigned mex_of_options(number n) {
  static number deep[64];  // large parts that served lately; a long search tries them early
  static size_t deep_count;
  memset(witness, 0, (bits_seen + 2) * sizeof *witness);
  if (n > t ? endless : digit[n] & 1) witness[0] = -1;
  for (int k = 1; k <= t && k < n; k++)
    if (digit[k] & 2) witness[G(n - k)] = k;
  for (number i = 0; i < rare_count && rare[i] < n; i++) mark_splits(n, rare[i]);

  unsigned mex = 0;
  for (number part = 0;; mex++) {
    if (witness[mex]) continue;
    if (!is_rare(n, mex)) return mex;
    while (!witness[mex] && part < n / 2) {
      mark_splits(n, ++part);
      for (int i = 0; part == REACH / 4 && i < 64 && deep[i]; i++) mark_splits(n, deep[i]);
    }
    M = max(M, part);
    if (!witness[mex]) return mex;
    if (part > REACH) deep[deep_count++ % 64] = part;
  }
}

// MANY HEAPS.  This part is only for speed.  It takes a BLOCK of heaps that lie well past the
// last rare one, and that no move takes whole.  It passes them only if two facts hold of each.
//
// First, G(n) is no option.  It is common, so by (*) we need only try the moves that do not split
// and the splits with a rare part.  Each is tried on the RUN heaps up to `last` in one loop, which
// compilers vectorise.  The move leaves heap n - d, alone or beside one worth `other_value`.
static bool gives_own_value(number last, number d, uint16_t other_value) {
  const uint16_t *own = at(last) + 1 - RUN, *left = at(last - d) + 1 - RUN;
  uint16_t found = 0;
  for (int i = 0; i < RUN; i++) found |= (uint16_t)(own[i] ^ left[i]) == other_value ? 0xffff : 0;
  return found;
}

static bool no_value_is_an_option(number first) {
  bool found = false;
  for (number last = first + RUN - 1; last < first + BLOCK; last += RUN) {
    for (int k = 1; k <= t; k++)
      if (digit[k] & 2) found |= gives_own_value(last, k, 0);
    for (number r = 0; r < rare_count; r++)
      for (int i = 0; i < takes; i++)
        found |= gives_own_value(last, split_take[i] + rare[r], (uint16_t)G(rare[r]));
  }
  return !found;
}

// Second, each v < G(n) is an option.  Suppose that a witness for v at some heap leaves a heap of
// value w that is d smaller, with d <= REACH.  The same move is legal from any n > 2 REACH, and has
// the value v whenever G(n - d) = w.  So we keep such moves, and try each on many heaps at once.
// A heap for which none of them serves is checked singly, and that yields one more move to keep.
//
// A set of the block's heaps is ROW bytes, with bit j of byte i for heap first + j ROW + i.  The
// heaps worth w are the set at plane[w] + REACH.  So the heaps n with G(n - d) = w are the set that
// starts d bytes earlier, and a move is kept as that address.  We take WIDTH bytes at a time.
enum { WIDTH = RUN / 4 };
static uint8_t plane[PLANES][REACH + ROW + 64];  // the 64 spare bytes suit the processor's cache

static inline void try_four(const uint8_t **move, int i, uint8_t *restrict lacking) {
  const uint8_t *a = move[0] + i, *b = move[1] + i, *c = move[2] + i, *d = move[3] + i;
  for (int k = 0; k < WIDTH; k++) lacking[k] &= (uint8_t) ~(a[k] | b[k] | c[k] | d[k]);
}

// `above` is the bytes from i on of the set of heaps that are worth more than v.
static bool find_witnesses(number first, unsigned v, int i, uint8_t *above) {
  static const uint8_t *kept[PLANES][MOVES + 3];  // for each v, its moves
  static int count[PLANES];
  uint8_t lacking[WIDTH];
  memcpy(lacking, above, WIDTH);
  for (int m = 0;;) {
    for (int stop = m + 32; m < stop && m < count[v]; m += 4) try_four(kept[v] + m, i, lacking);
    uint8_t any = 0;
    for (int c = 0; c < WIDTH; c++) any |= lacking[c];
    if (!any) return true;
    if (m < count[v]) continue;
    int c = 0, j = 0;
    while (!lacking[c]) c++;
    while (!(lacking[c] >> j & 1)) j++;
    number n = first + j * ROW + i + c;
    if (mex_of_options(n) != G(n)) return false;
    lacking[c] ^= (uint8_t)(1 << j), above[c] ^= (uint8_t)(1 << j);  // heap n is done
    number d = witness[v];
    if (d > REACH) continue;
    m = count[v] % MOVES, count[v] = m + 1;  // a full list starts afresh
    for (int k = m; k < m + 4; k++) kept[v][k] = &plane[G(n - d)][REACH - d];  // try_four reads 4
  }
}

static bool lower_values_are_options(number first) {
  static uint8_t above[ROW];
  memset(above, 0xff, ROW);
  memset(plane, 0, (bits_seen + 1) * sizeof *plane);
  for (int j = 0; j < 8; j++)
    for (int i = -REACH; i < ROW; i++)
      plane[G(first + j * ROW + i)][REACH + i] |= (uint8_t)(1 << j);
  for (unsigned v = 0; v < bits_seen; v++) {
    for (int i = 0; i < ROW; i++) above[i] &= (uint8_t)~plane[v][REACH + i];
    for (int i = 0; i < ROW; i += WIDTH)
      if (!find_witnesses(first, v, i, above + i)) return false;
  }
  return true;
}

static bool block_is_right(number first) {
  if (first % BLOCK || first + BLOCK > heaps || first <= 2 * REACH + t || endless) return false;
  if (bits_seen >= PLANES || (rare_count > 0 && rare[rare_count - 1] + t >= first)) return false;
  return no_value_is_an_option(first) && lower_values_are_options(first);
}

// THE PERIOD.  Let all heaps so far be right, and s >= 1.  If G(n + p) = G(n) for the L heaps n
// from s on, then by induction it holds for every later n, given either of these.
//
// L = s + p + t, and equal splits are legal (Guy and Smith).  Any split of n + p has a part of at
// least s + p, and any split of n a part of at least s.  Taking p from the former, or adding p to
// the latter, keeps its value.  So too for a move that leaves one heap.  So the options are alike.
//
// L = M + t, p is even if `position` is set, and s > M in Grundy's game (Flammenkamp).  Call a move
// shallow unless it leaves two heaps above M.  A shallow move from n leaves a heap from s on, and
// the same move from n + p leaves one that is larger by p, so the two have the same value.  These
// values include all below G(n), by the meaning of M, and not G(n).  Any other move from n + p
// leaves two common heaps, so its value is rare, while G(n) is common.  So G(n + p) = G(n), and M
// keeps its meaning with heap n + p added.
//
// The least period divides p, and all periods hold from the same heap.  So p is the least if, for
// each prime q in it, G(n + p/q) differs from G(n) somewhere from the preperiod on.  If it does not
// on those L heaps, the same criterion proves p/q.

static number p, preperiod, shift[64], shifts;  // the shifts are 0, p and each p/q

static void list_shifts(void) {
  shift[1] = p, shifts = 2;
  for (number unfactored = p, q = 2; unfactored > 1; q++) {
    if (q * q > unfactored) q = unfactored;
    if (unfactored % q == 0) shift[shifts++] = p / q;
    while (unfactored % q == 0) unfactored /= q;
  }
}

static number first_difference(number d, number end) {
  number n = preperiod;
  while (n < end && G(n + d) == G(n)) n++;
  return n;
}

// Returns the name of the criterion that proves the period, or ends the program.
static const char *prove_period(void) {
  number s = max(preperiod, unequal ? M + 1 : 1);
  bool window = (!position || p % 2 == 0) && (unequal || M < s + p);
  number end = s + (window ? M : s + p) + t, n = first_difference(p, min(end, heaps - p));
  if (n < min(end, heaps - p))
    fail("The period %lld is false: G(%lld) is %u, but G(%lld) is %u.\n", p, n, G(n), n + p,
         G(n + p));
  if (unequal && !window) quit(NOT_CHECKED, "no criterion covers this period of Grundy's game\n");
  if (heaps < end + p)
    quit(NOT_CHECKED, "the period is not proved: that needs %lld heaps, and there are %lld\n",
         end + p, heaps);
  for (int i = 2; i < shifts; i++)
    if (first_difference(shift[i], end) == end)
      fail("The period %lld is not the least: %lld is a period too.\n", p, shift[i]);
  if (preperiod > 0 && G(preperiod - 1) == G(preperiod - 1 + p))
    fail("The preperiod %lld is not the least: heap %lld repeats too.\n", preperiod, preperiod - 1);
  return window ? "Flammenkamp's criterion" : "Guy and Smith's theorem";
}

// Holds the first heaps, the latest, and those that prove_period will compare: `hold` of each.
static void drop_pages(void) {
  static number next;  // the first heap of the next page to be kept or dropped
  for (number hold = HOLD * max(PAGE, M); next + PAGE + hold <= heaps; next += PAGE) {
    bool keep = next < hold;
    for (int i = 0; i < shifts; i++)
      keep |= preperiod + shift[i] <= next + PAGE && next < preperiod + shift[i] + hold;
    if (!keep) free(page[next / PAGE]), page[next / PAGE] = NULL, dropped = true;
  }
}

static number read_number(const char *word) {
  number value = strtoll(word, NULL, 10);
  if (!*word || word[strspn(word, "0123456789")] || value > (number)PAGES * PAGE)
    quit(BAD_USAGE, "%s: write a number in plain digits, up to %lld\n", word, (number)PAGES * PAGE);
  return value;
}

int main(int argc, char **argv) {
  if (argc >= 6 && strcmp(argv[argc - 3], "--period") == 0) {
    p = read_number(argv[argc - 2]), preperiod = read_number(argv[argc - 1]), argc -= 3;
    if (p == 0) quit(BAD_USAGE, "a period is at least 1\n");
    list_shifts();
  }
  if (argc < 3 || argc > 5)
    quit(BAD_USAGE, "usage: octab-check GAME FILE [FROM [TO]] [--period P PREPERIOD]\n");
  read_game(argv[1]);
  number from = argc > 3 ? read_number(argv[3]) : 0;
  number to = argc > 4 ? read_number(argv[4]) : LLONG_MAX;
  if (from >= to) quit(BAD_USAGE, "FROM must be less than TO\n");
  if (p && from > 0) quit(BAD_USAGE, "a period rests on every heap, so FROM must be 0\n");
  file = strcmp(argv[2], "-") == 0 ? stdin : fopen(argv[2], "rb");
  if (!file) quit(NOT_CHECKED, "%s: %s\n", argv[2], strerror(errno));

  for (number first = 0, n = from; read_next_page(to); first = heaps) {
    list_rare_heaps(first);
    while (n < heaps) {
      if (block_is_right(n)) {
        n += BLOCK;
        continue;
      }
      unsigned mex = mex_of_options(n);
      if (mex != G(n))
        fail("Heap %lld has the stored value %u, but the heaps before it give %u.\n", n, G(n), mex);
      n++;
    }
    drop_pages();
  }
  if (heaps <= from || (argc > 4 && heaps < to))
    quit(BAD_USAGE, "the input has only %lld values\n", heaps);
  const char *criterion = p ? prove_period() : NULL;
  printf("passed: Each of heaps %lld..%lld follows from those before it.\n", from, heaps - 1);
  if (criterion)
    printf("The least period is %lld and the least preperiod is %lld, by %s (M = %lld).\n", p,
           preperiod, criterion, M);
  return fflush(stdout) == 0 && !ferror(stdout) ? PASSED : NOT_CHECKED;
}
