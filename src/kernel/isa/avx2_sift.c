/* Marks wide sets.  A set soon has most of the options that rows give it, so the rows are turned
 * into lists for each lane, and byte shuffles look the options up in a copy of that lane's set, 128
 * bits to a shuffle.  Only those it lacks are added one by one.  A copy that is out of date lacks
 * more, never less, so no option is lost.  A shuffle works on each half of a register apart, so
 * lanes go in pairs, eight apart. */
#include "kernel/isa/avx2_sift.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#include <stdalign.h>
#include <string.h>

enum {
  SIFT_ROWS = 256,
  PAIRS = GROUP_LANES / 2,
  STEP_ROWS = 16, /* of a pair, which makes 32 options */
  PAIR_STEPS = SIFT_ROWS / STEP_ROWS,
  CHUNK = 128, /* indices that one shuffle looks up */
  CHUNKS = 16, /* in a window: as many as a byte can number the bytes of */
  WINDOW = CHUNK * CHUNKS,
  WINDOW_WORDS = WINDOW / 64,
};

/* One window of the sets of a group of lanes.  Its options are XORed with its first index. */
struct window {
  uint64_t *bits; /* of the group's first lane, at that index */
  size_t stride;
  uint16_t bound[GROUP_LANES]; /* less that index, and within the window */
};

/* By eight rows, then by lane of the pair. */
typedef uint16_t pair_options[SIFT_ROWS / 8][2][8];

/* For each byte, the shuffle that brings to the front those of eight options that it picks. */
static alignas(16) uint16_t picks[256][8];

__attribute__((constructor)) static void list_picks(void) {
  for (unsigned byte = 0; byte < 256; byte++)
    for (unsigned i = 0, count = 0; i < 8; i++)
      if (byte >> i & 1) picks[byte][count++] = (uint16_t)(0x100 + 0x202 * i);
}

static INLINE unsigned first_lane(unsigned pair) { return pair / 8 * 16 + pair % 8; }

/* Turns eight rows into eight options for each lane of eight pairs. */
static INLINE AVX2 void transpose(const uint16_t *const *slice, size_t lane, __m256i codes,
                                  pair_options *options, size_t place) {
  __m256i one[8], two[8];
  for (unsigned i = 0; i < 8; i++) {
    one[i] = load(slice[i] + lane);
    HOLD(one[i]);
  }
  for (unsigned i = 0; i < 4; i++) {
    two[i] = _mm256_unpacklo_epi16(one[2 * i], one[2 * i + 1]);
    two[i + 4] = _mm256_unpackhi_epi16(one[2 * i], one[2 * i + 1]);
  }
  for (unsigned i = 0; i < 4; i++) {
    one[i] = _mm256_unpacklo_epi32(two[2 * i], two[2 * i + 1]);
    one[i + 4] = _mm256_unpackhi_epi32(two[2 * i], two[2 * i + 1]);
  }
#pragma GCC unroll 8
  for (unsigned pair = 0; pair < 8; pair++) {
    const __m256i *fours = one + (pair & 2) * 2 + pair / 4 * 2;
    __m256i eights = pair % 2 ? _mm256_unpackhi_epi64(fours[0], fours[1])
                              : _mm256_unpacklo_epi64(fours[0], fours[1]);
    _mm256_store_si256((__m256i *)options[pair][place], eights ^ codes);
  }
}

/* Bytes of up to eight chunks, by number; 0 past them.  A shuffle gives 0 for a number past 127,
 * and the numbers are raised from one shuffle to the next.  So each meets the changes from the last
 * chunk down to its own, and their XOR is that chunk. */
static INLINE AVX2 __m256i look_up(__m256i number, const __m256i *changes, unsigned chunks) {
  __m256i byte = _mm256_setzero_si256();
#pragma GCC unroll 8
  for (unsigned i = 0; i < chunks; i++) {
    unsigned rise = i ? 16 : 128 - 16 * chunks;
    if (rise) number = _mm256_adds_epu8(number, _mm256_set1_epi8((char)rise));
    byte ^= _mm256_shuffle_epi8(changes[chunks - 1 - i], number);
  }
  return byte;
}

/* Which of a step's options are not lacked.  One outside the window saturates, and so has
 * no bit. */
static INLINE AVX2 uint32_t passed(__m256i early, __m256i late, const __m256i *changes,
                                   unsigned chunks) {
  const __m256i place = _mm256_set1_epi16(-WINDOW | 7);
  __m256i number = _mm256_packus_epi16(_mm256_srli_epi16(early, 3), _mm256_srli_epi16(late, 3));
  __m256i byte = look_up(number, changes, chunks < 8 ? chunks : 8);
  if (chunks > 8) byte |= look_up(number ^ _mm256_set1_epi8(-128), changes + 8, chunks - 8);
  byte &= _mm256_shuffle_epi8(_mm256_setr_epi64x((long long)POWERS, 0, (long long)POWERS, 0),
                              _mm256_packs_epi16(early & place, late & place));
  return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(byte, _mm256_setzero_si256()));
}

/* Gives the changes of what two sets lack under their bounds.  False if that is nothing. */
static INLINE AVX2 bool list_changes(const uint64_t *one, const uint64_t *other, unsigned one_bound,
                                     unsigned other_bound, unsigned chunks, __m256i *changes) {
  const __m128i starts = _mm_setr_epi16(0, 16, 32, 48, 64, 80, 96, 112);
  __m256i room = _mm256_setr_m128i(_mm_sub_epi16(_mm_set1_epi16((short)one_bound), starts),
                                   _mm_sub_epi16(_mm_set1_epi16((short)other_bound), starts));
  __m256i any = _mm256_setzero_si256();
#pragma GCC unroll 16
  for (unsigned i = 0; i < chunks; i++) {
    changes[i] = ~_mm256_loadu2_m128i((const __m128i *)other + i, (const __m128i *)one + i) &
                 _mm256_cmpgt_epi16(room, _mm256_set1_epi16((short)(CHUNK * i)));
    any |= changes[i];
    if (i % 8) changes[i - 1] ^= changes[i];
  }
  return !_mm256_testz_si256(any, any);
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

static INLINE AVX2 void sift_steps(const struct window *window, unsigned lane,
                                   const uint16_t *options, unsigned steps, uint32_t *pass,
                                   unsigned chunks) {
  __m256i changes[CHUNKS];
  if (!list_changes(window->bits + lane * window->stride,
                    window->bits + (lane + 8) * window->stride, window->bound[lane],
                    window->bound[lane + 8], chunks, changes))
    return;
#pragma GCC unroll 2
  for (size_t step = 0; step < steps; step++, options += 2 * STEP_ROWS)
    pass[step] = passed(load(options), load(options + 16), changes, chunks);
}

/* Clears, in each step's word, the bits of the options that the pair's sets lack. */
static AVX2 void sift_pair(const struct window *window, unsigned pair, const uint16_t *options,
                           unsigned steps, uint32_t *pass) {
  unsigned lane = first_lane(pair), one = window->bound[lane], other = window->bound[lane + 8];
  WITH_CHUNKS(one > other ? one : other, sift_steps, window, lane, options, steps, pass)
}

/* Lists a step's lacked options, each with its lane in the bits above the window. */
static INLINE AVX2 uint16_t *list_step(const uint16_t *options, size_t step, uint32_t lacked,
                                       uint16_t *end) {
  const __m128i *eights = (const __m128i *)(options + step * 2 * STEP_ROWS);
  __m128i tag = _mm_set1_epi16((short)(first_lane((unsigned)step / PAIR_STEPS) * WINDOW));
  /* Packing put each lane's two runs of eight side by side. */
  for (unsigned i = 0; i < 4; i++, lacked >>= 8) {
    if (i == 2) tag |= _mm_set1_epi16(8 * WINDOW);
    __m128i pick = *(const __m128i *)picks[lacked & 255];
    _mm_storeu_si128((__m128i *)end, _mm_shuffle_epi8(eights[i % 2 * 2 + i / 2] | tag, pick));
    end += __builtin_popcount(lacked & 255);
  }
  return end;
}

static INLINE AVX2 size_t list_lacked(const uint16_t *options, const uint32_t *pass,
                                      uint16_t *list) {
  uint16_t *end = list;
  for (size_t first = 0; first < PAIRS * PAIR_STEPS; first += 64) {
    uint64_t whole = 0;
    for (unsigned i = 0; i < 64; i += 8) {
      __m256i eight =
          _mm256_cmpeq_epi32(*(const __m256i *)(pass + first + i), _mm256_set1_epi32(-1));
      whole |= (uint64_t)_mm256_movemask_ps((__m256)eight) << i;
    }
    for (uint64_t steps = ~whole; steps; steps &= steps - 1) {
      size_t step = first + (size_t)__builtin_ctzll(steps);
      end = list_step(options, step, ~pass[step], end);
    }
  }
  return (size_t)(end - list);
}

static INLINE void add(uint64_t *bits, const uint16_t *word, unsigned listed) {
  bits[word[listed / 64]] |= UINT64_C(1) << listed % 64;
}

/* Neighbours in the list often share a word, and would wait for each other; distant ones do not. */
static INLINE AVX2 void add_all(uint64_t *bits, const uint16_t *word, const uint16_t *list,
                                size_t count) {
  enum { STREAMS = 4 };
  size_t part = count / STREAMS;
  for (size_t at = 0; at < part; at++)
    for (unsigned i = 0; i < STREAMS; i++) add(bits, word, list[at + i * part]);
  for (size_t at = STREAMS * part; at < count; at++) add(bits, word, list[at]);
}

static INLINE AVX2 struct window window_of(struct sets sets, unsigned group, unsigned from) {
  struct window window = {sets.bits + group * sets.stride + from / 64, sets.stride, {0}};
  for (unsigned i = 0; i < GROUP_LANES; i += 16) {
    __m256i bound = _mm256_set1_epi16((short)sets.bound);
    if (sets.end) bound = _mm256_min_epu16(bound, load(sets.end + group + i));
    bound = _mm256_subs_epu16(bound, _mm256_set1_epi16((short)from));
    _mm256_storeu_si256((__m256i *)(window.bound + i),
                        _mm256_min_epu16(bound, _mm256_set1_epi16(WINDOW)));
  }
  return window;
}

static INLINE AVX2 void sift_group(struct rows rows, const uint16_t *const *slice, struct sets sets,
                                   unsigned group, const uint16_t *word) {
  alignas(32) pair_options options[PAIRS];
  for (size_t row = 0; row < rows.count; row += 8) {
    __m256i codes =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(rows.code + row)));
    for (unsigned half = 0; half < 2; half++)
      transpose(slice + row, group + 16 * half, codes, options + 8 * half, row / 8);
  }
  for (unsigned from = 0; from < sets.bound; from += WINDOW) {
    struct window window = window_of(sets, group, from);
    alignas(32) uint32_t pass[PAIRS][PAIR_STEPS];
    memset(pass, 0xff, sizeof pass);
    for (unsigned pair = 0; pair < PAIRS; pair++) {
      for (size_t place = 0; from && place < rows.count / 8; place++)
        *(__m256i *)options[pair][place] ^= _mm256_set1_epi16((short)(from ^ (from - WINDOW)));
      sift_pair(&window, pair, (const uint16_t *)options[pair], (unsigned)rows.count / STEP_ROWS,
                pass[pair]);
    }
    uint16_t list[GROUP_LANES * SIFT_ROWS];
    add_all(window.bits, word, list,
            list_lacked((const uint16_t *)options, (const uint32_t *)pass, list));
  }
}

/* Repeats the first row up to a multiple of STEP_ROWS, using the two arrays if it must. */
static inline struct rows padded(struct rows rows, uint64_t *back, uint16_t *code) {
  size_t count = (rows.count + STEP_ROWS - 1) / STEP_ROWS * STEP_ROWS;
  if (count == rows.count) return rows;
  for (size_t row = 0; row < count; row++) {
    back[row] = rows.back[row < rows.count ? row : 0];
    code[row] = rows.code[row < rows.count ? row : 0];
  }
  return (struct rows){back, code, count};
}

AVX2 void avx2_sift(struct rows rows, const uint16_t *rest, struct sets sets) {
  uint64_t back[SIFT_ROWS];
  uint16_t code[SIFT_ROWS],
      word[GROUP_LANES * WINDOW_WORDS]; /* of the sets, for each listed word */
  for (unsigned i = 0; i < GROUP_LANES * WINDOW_WORDS; i++)
    word[i] = (uint16_t)(i / WINDOW_WORDS * (uint16_t)sets.stride + i % WINDOW_WORDS);
  /* On new sets blocks start short, since an option that is new is listed as often as its block has
   * it. */
  for (size_t first = 0, size = sets.bits[0] ? SIFT_ROWS : 64; first < rows.count; first += size) {
    size = first > SIFT_ROWS ? SIFT_ROWS : first > size ? first : size;
    struct rows block = padded(rows_part(rows, first, size), back, code);
    const uint16_t *slice[SIFT_ROWS];
    for (size_t row = 0; row < block.count; row++) slice[row] = rest - block.back[row];
    for (unsigned group = 0; group < sets.lanes; group += GROUP_LANES)
      sift_group(block, slice, sets, group, word);
  }
}

/* One lane stands for both of a pair.  Its window may begin at any chunk. */
static INLINE AVX2 void sift_runs(struct runs runs, const uint64_t *set, unsigned from,
                                  unsigned bound, uint16_t *options, uint64_t *lacked,
                                  unsigned chunks) {
  __m256i changes[CHUNKS], first = _mm256_set1_epi16((short)from);
  list_changes(set + from / 64, set + from / 64, bound, bound, chunks, changes);
  for (size_t run = 0; run < runs.count; run++) {
    const uint16_t *small = runs.small + 64 * run, *large = runs.large + runs.at[run];
    uint64_t bits = 0;
#pragma GCC unroll 2
    for (unsigned at = 0; at < 64; at += 32) {
      __m256i early = load(small + at) ^ load(large + at),
              late = load(small + at + 16) ^ load(large + at + 16);
      _mm256_storeu_si256((__m256i *)(options + 64 * run + at), early);
      _mm256_storeu_si256((__m256i *)(options + 64 * run + at + 16), late);
      bits |= (uint64_t)~passed(_mm256_sub_epi16(early, first), _mm256_sub_epi16(late, first),
                                changes, chunks)
              << at;
    }
    /* Packing swapped the middle bytes of each step. */
    uint64_t differ = (bits ^ bits >> 8) & UINT64_C(0x0000ff000000ff00);
    lacked[run] |= bits ^ differ ^ differ << 8;
  }
}

static INLINE bool is_full(const uint64_t *set, unsigned index) {
  return (set[index / CHUNK * 2] & set[index / CHUNK * 2 + 1]) == UINT64_MAX;
}

/* Missing values cluster, so each window leaves out the full chunks at its ends. */
AVX2 void avx2_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                       uint64_t *lacked) {
  memset(lacked, 0, runs.count * sizeof *lacked);
  for (unsigned from = 0; from < end;) {
    if (is_full(set, from)) {
      from += CHUNK;
      continue;
    }
    unsigned bound = end - from < WINDOW ? end - from : WINDOW;
    while (is_full(set, from + bound - 1)) bound = (bound - 1) / CHUNK * CHUNK;
    WITH_CHUNKS(bound, sift_runs, runs, set, from, bound, options, lacked)
    from += WINDOW;
  }
}
#endif
