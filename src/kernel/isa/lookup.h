/* Marks wide sets.  A set soon has most of the options that rows give it, so the rows are
 * transposed into lists for each lane, and byte shuffles look the options up in a copy of that
 * lane's set. Only those it lacks are added one by one.  A copy that is out of date lacks more,
 * never less, so no option is lost.
 *
 * A shuffle works on each 16 bytes of a vector apart.  So lanes go in bundles, with one lane for
 * each 16 bytes; the two lanes of a bundle of AVX2 are eight apart.
 *
 * The file that includes this defines the functions that are only declared here. */
#ifndef OCTAB_LOOKUP_H
#define OCTAB_LOOKUP_H

#include "kernel/isa/places.h"
#include "kernel/isa/rows.h"
#include "kernel/isa/shuffles.h"

enum {
  LOOKUP_ROWS = 256,
  BUNDLE = VECTOR_BYTES / 16,
  BUNDLES = GROUP_LANES / BUNDLE,
  STEP = 32, /* options of a bundle that are looked up at once */
  STEP_ROWS = STEP / BUNDLE,
  STEP_VECTORS = STEP / VECTOR_SHORTS,
  BUNDLE_STEPS = LOOKUP_ROWS / STEP_ROWS,
  CHUNK = 128, /* indices in 16 bytes of a set */
  CHUNKS = 16, /* in a window: as many as a byte can number the bytes of */
  WINDOW = CHUNK * CHUNKS,
  WINDOW_WORDS = WINDOW / 64,
};

/* A vector with eight for each lane of a bundle. */
static INLINE TARGET shorts bundled(const eight each[BUNDLE]);

/* Turns the chunks of what a bundle's sets lack into the form that passed() takes. */
static INLINE TARGET void prepare(bytes *lacks, unsigned chunks);

/* A bit for each of a step's options that is not lacked, as none past the chunks is.  The bits
 * come lane by lane: with two lanes, bytes 1 and 2 are swapped. */
static INLINE TARGET uint32_t passed(const shorts options[STEP_VECTORS], const bytes *lacks,
                                     unsigned chunks);

/* Byte i is the byte of `options` that byte i of `pick` numbers. */
static INLINE TARGET eight picked(eight options, eight pick);

/* One window of the sets of a group of lanes.  Its options are XORed with its first index. */
struct window {
  uint64_t *bits; /* of the group's first lane, at that index */
  size_t stride;
  uint16_t bound[GROUP_LANES]; /* less that index, and within the window */
};

typedef uint32_t step_bits __attribute__((may_alias));

/* By eight rows, then by lane of the bundle. */
typedef shorts bundle_options[LOOKUP_ROWS / 8];

static INLINE unsigned first_lane(unsigned bundle) { return bundle / 8 * 8 * BUNDLE + bundle % 8; }

/* The options of a group of lanes, in eights.  Each eight has a byte among the bits of passed(). */
enum { EIGHTS = GROUP_LANES * LOOKUP_ROWS / 8 };

/* For each such byte: the place of its eight among the options, and the eight's lane, shifted above
 * the bits of a window. */
static struct { uint16_t place, tag; } eight_of[EIGHTS];

/* For each byte, the shuffle that brings to the front those of eight options that it picks. */
static alignas(16) uint16_t picks[256][8];

__attribute__((constructor)) static void list_eights(void) {
  for (unsigned byte = 0; byte < EIGHTS; byte++) {
    unsigned place = BUNDLE == 2 ? byte / 4 * 4 + byte % 2 * 2 + byte / 2 % 2 : byte;
    unsigned lane = first_lane(place / (EIGHTS / BUNDLES)) + place % BUNDLE * 8;
    eight_of[byte].place = (uint16_t)place;
    eight_of[byte].tag = (uint16_t)(lane * WINDOW);
  }
  for (unsigned byte = 0; byte < 256; byte++)
    for (unsigned i = 0, count = 0; i < 8; i++)
      if (byte >> i & 1) picks[byte][count++] = (uint16_t)(0x100 + 0x202 * i);
}

/* Transposes eight rows into eight options for each lane of eight bundles. */
static INLINE TARGET void transpose(const uint16_t *const *slice, size_t lane, shorts labels,
                                    bundle_options *options, size_t place) {
  bytes one[8], two[8];
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; i++) {
    one[i] = load_bytes(slice[i] + lane);
    HOLD(one[i]);
  }
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; i++)
    two[i] = interleave(one[i % 4 * 2], one[i % 4 * 2 + 1], 2, i / 4);
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; i++)
    one[i] = interleave(two[i % 4 * 2], two[i % 4 * 2 + 1], 4, i / 4);
#pragma GCC unroll 8
  for (unsigned bundle = 0; bundle < 8; bundle++) {
    const bytes *fours = one + (bundle & 2) * 2 + bundle / 4 * 2;
    options[bundle][place] = (shorts)interleave(fours[0], fours[1], 8, bundle % 2) ^ labels;
  }
}

/* Prepares what a bundle's sets lack under their bounds.  False if that is nothing. */
static INLINE TARGET bool list_lacks(const uint64_t *set, size_t apart, const uint16_t *bound,
                                     unsigned chunks, bytes *lacks) {
  typedef int16_t signed_shorts VECTOR;
  eight each[BUNDLE];
  for (unsigned lane = 0; lane < BUNDLE; lane++)
    each[lane] = bound[apart ? 8 * lane : 0] - (eight){0, 16, 32, 48, 64, 80, 96, 112};
  signed_shorts room = (signed_shorts)bundled(each);
  bytes any = {0};
#pragma GCC unroll 16
  for (unsigned i = 0; i < chunks; i++) {
    for (unsigned lane = 0; lane < BUNDLE; lane++)
      each[lane] = ((const eight *)(set + lane * apart))[i];
    any |= lacks[i] = (bytes)(~bundled(each) & (shorts)(room > (int16_t)(CHUNK * i)));
  }
  prepare(lacks, chunks);
  return nonzero((words)any);
}

/* A constant count of chunks keeps them in registers. */
#define ONE_COUNT(n, call, ...) \
  case n:                       \
    call(__VA_ARGS__, n);       \
    break;
#define FOUR_COUNTS(n, ...)       \
  ONE_COUNT((n) + 1, __VA_ARGS__) \
  ONE_COUNT((n) + 2, __VA_ARGS__) ONE_COUNT((n) + 3, __VA_ARGS__) ONE_COUNT((n) + 4, __VA_ARGS__)
#define WITH_CHUNKS(bound, ...)            \
  switch (((bound) + CHUNK - 1) / CHUNK) { \
    FOUR_COUNTS(0, __VA_ARGS__)            \
    FOUR_COUNTS(4, __VA_ARGS__)            \
    FOUR_COUNTS(8, __VA_ARGS__)            \
    FOUR_COUNTS(12, __VA_ARGS__)           \
  default:                                 \
    break;                                 \
  }

static INLINE TARGET void lookup_steps(const struct window *window, unsigned lane,
                                       const shorts *options, unsigned steps, step_bits *lacked,
                                       unsigned chunks) {
  bytes lacks[CHUNKS];
  if (!list_lacks(window->bits + lane * window->stride, 8 * window->stride, window->bound + lane,
                  chunks, lacks))
    return;
#pragma GCC unroll 2
  for (size_t step = 0; step < steps; step++, options += STEP_VECTORS)
    lacked[step] = ~passed(options, lacks, chunks);
}

/* Sets, in each step's word, the bits of the options that the bundle's sets lack. */
static TARGET void lookup_bundle(const struct window *window, unsigned bundle,
                                 const shorts *options, unsigned steps, step_bits *lacked) {
  unsigned lane = first_lane(bundle), one = window->bound[lane],
           other = window->bound[lane + 8 * (BUNDLE - 1)];
  WITH_CHUNKS(one > other ? one : other, lookup_steps, window, lane, options, steps, lacked)
}

/* Lists the lacked options, each with its lane in the bits above the window. */
static INLINE TARGET size_t list_lacked(const eight *options, const uint64_t *lacked,
                                        uint16_t *list) {
  uint16_t byte[EIGHTS + 8], *bytes_end = byte, *end = list;
  for (unsigned at = 0; at < EIGHTS / 8; at += VECTOR_WORDS) {
    uint64_t some = nonzero_bytes(load_bytes(lacked + at));
#pragma GCC unroll 4
    for (unsigned i = 0; i < VECTOR_WORDS; i++)
      bytes_end = append_places(bytes_end, (uint8_t)(some >> 8 * i), (uint16_t)(at + i));
  }
  for (const uint16_t *next = byte; next < bytes_end; next++) {
    unsigned bits = ((const uint8_t *)lacked)[*next];
    *(eight *)end =
        picked(options[eight_of[*next].place] | eight_of[*next].tag, *(const eight *)picks[bits]);
    end += __builtin_popcount(bits);
  }
  return (size_t)(end - list);
}

static INLINE void add(uint64_t *bits, const uint16_t *word, unsigned listed) {
  bits[word[listed / 64]] |= UINT64_C(1) << listed % 64;
}

/* Neighbours in the list often share a word, and would wait for each other; distant ones do not. */
static INLINE TARGET void add_all(uint64_t *bits, const uint16_t *word, const uint16_t *list,
                                  size_t count) {
  enum { STREAMS = 4 };
  size_t part = count / STREAMS;
  for (size_t at = 0; at < part; at++)
    for (unsigned i = 0; i < STREAMS; i++) add(bits, word, list[at + i * part]);
  for (size_t at = STREAMS * part; at < count; at++) add(bits, word, list[at]);
}

static INLINE TARGET struct window window_of(struct sets sets, unsigned group, unsigned from) {
  struct window window = {sets.bits + group * sets.stride + from / 64, sets.stride, {0}};
  uint16_t low = (uint16_t)from,
           high = (uint16_t)(sets.bound < from + WINDOW ? sets.bound : from + WINDOW);
  memset(window.bound, 0xff, sizeof window.bound);
  if (sets.end) memcpy(window.bound, sets.end + group, sizeof window.bound);
#pragma omp simd
  for (unsigned i = 0; i < GROUP_LANES; i++) {
    uint16_t end = window.bound[i] < high ? window.bound[i] : high;
    window.bound[i] = (uint16_t)((end > low ? end : low) - low);
  }
  return window;
}

static INLINE TARGET void lookup_group(struct rows rows, const uint16_t *const *slice,
                                       struct sets sets, unsigned group, const uint16_t *word) {
  alignas(VECTOR_BYTES) bundle_options options[BUNDLES];
  for (size_t row = 0; row < rows.count; row += 8) {
    shorts labels = (shorts)repeat((const uint8_t *)(rows.label + row));
#pragma GCC unroll 4
    for (unsigned bundle = 0; bundle < BUNDLES; bundle += 8)
      transpose(slice + row, group + first_lane(bundle), labels, options + bundle, row / 8);
  }
  for (unsigned from = 0; from < sets.bound; from += WINDOW) {
    struct window window = window_of(sets, group, from);
    alignas(VECTOR_BYTES) uint64_t lacked[EIGHTS / 8] = {0};
    for (unsigned bundle = 0; bundle < BUNDLES; bundle++) {
      for (size_t place = 0; from && place < rows.count / 8; place++)
        options[bundle][place] ^= (uint16_t)(from ^ (from - WINDOW));
      lookup_bundle(&window, bundle, options[bundle], (unsigned)rows.count / STEP_ROWS,
                    (step_bits *)lacked + bundle * BUNDLE_STEPS);
    }
    uint16_t list[GROUP_LANES * LOOKUP_ROWS];
    add_all(window.bits, word, list, list_lacked((const eight *)options, lacked, list));
  }
}

/* Repeats the first row up to a multiple of STEP_ROWS, using the two arrays if it must. */
static inline struct rows padded(struct rows rows, uint64_t *back, uint16_t *label) {
  size_t count = (rows.count + STEP_ROWS - 1) / STEP_ROWS * STEP_ROWS;
  if (count == rows.count) return rows;
  for (size_t row = 0; row < count; row++) {
    back[row] = rows.back[row < rows.count ? row : 0];
    label[row] = rows.label[row < rows.count ? row : 0];
  }
  return (struct rows){back, label, count};
}

/* The primitive `mark`, for a bound over 64, since a set is read by whole chunks.  The cost grows
 * with the bound. */
static INLINE TARGET void lookup(struct rows rows, const uint16_t *remainder, struct sets sets) {
  uint64_t back[LOOKUP_ROWS];
  uint16_t label[LOOKUP_ROWS],
      word[GROUP_LANES * WINDOW_WORDS]; /* of the sets, for each listed word */
  for (unsigned i = 0; i < GROUP_LANES * WINDOW_WORDS; i++)
    word[i] = (uint16_t)(i / WINDOW_WORDS * (uint16_t)sets.stride + i % WINDOW_WORDS);
  /* On new sets blocks start short, since an option that is new is listed as often as its block has
   * it. */
  for (size_t first = 0, size = sets.bits[0] ? LOOKUP_ROWS : 64; first < rows.count;
       first += size) {
    size = first > LOOKUP_ROWS ? LOOKUP_ROWS : first > size ? first : size;
    struct rows block = padded(rows_part(rows, first, size), back, label);
    const uint16_t *slice[LOOKUP_ROWS];
    for (size_t row = 0; row < block.count; row++) slice[row] = remainder - block.back[row];
    for (unsigned group = 0; group < sets.lanes; group += GROUP_LANES)
      lookup_group(block, slice, sets, group, word);
  }
}

/* One set stands for every lane of a bundle.  Its window may begin at any chunk. */
static INLINE TARGET void lookup_runs(struct runs runs, const uint64_t *set, unsigned from,
                                      uint16_t bound, uint16_t *options, uint64_t *lacked,
                                      unsigned chunks) {
  bytes lacks[CHUNKS];
  list_lacks(set + from / 64, 0, &bound, chunks, lacks);
  for (size_t run = 0; run < runs.count; run++) {
    const uint16_t *small = runs.small + 64 * run, *large = runs.large + 64 * run;
    uint64_t bits = 0;
#pragma GCC unroll 2
    for (unsigned at = 0; at < 64; at += STEP) {
      shorts step[STEP_VECTORS];
#pragma GCC unroll 4
      for (unsigned i = 0; i < STEP_VECTORS; i++) {
        size_t place = at + i * VECTOR_SHORTS;
        shorts some = load_shorts(small + place) ^ load_shorts(large + place);
        *(shorts *)(options + 64 * run + place) = some;
        step[i] = some - (uint16_t)from;
      }
      bits |= (uint64_t)~passed(step, lacks, chunks) << at;
    }
    /* Puts the middle bytes of each step back in order. */
    uint64_t differ = BUNDLE == 2 ? (bits ^ bits >> 8) & UINT64_C(0x0000ff000000ff00) : 0;
    lacked[run] |= bits ^ differ ^ differ << 8;
  }
}

static INLINE bool is_full(const uint64_t *set, unsigned index) {
  return (set[index / CHUNK * 2] & set[index / CHUNK * 2 + 1]) == UINT64_MAX;
}

/* Moves *from on to the next window, and gives its bound; 0 if there is none.  Missing values
 * cluster, so a window leaves out the full chunks at its ends. */
static INLINE unsigned next_window(const uint64_t *set, unsigned *from, unsigned end) {
  while (*from < end && is_full(set, *from)) *from += CHUNK;
  if (*from >= end) return 0;
  unsigned bound = end - *from < WINDOW ? end - *from : WINDOW;
  while (is_full(set, *from + bound - 1)) bound = (bound - 1) / CHUNK * CHUNK;
  return bound;
}

/* The primitive. */
static INLINE TARGET void lacking(struct runs runs, const uint64_t *set, unsigned end,
                                  uint16_t *options, uint64_t *lacked) {
  memset(lacked, 0, runs.count * sizeof *lacked);
  for (unsigned from = 0, bound; (bound = next_window(set, &from, end)); from += WINDOW)
    WITH_CHUNKS(bound, lookup_runs, runs, set, from, (uint16_t)bound, options, lacked)
}

#endif
