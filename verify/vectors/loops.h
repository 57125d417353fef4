// The loops of vectors.h, for any width of vector.  A file that includes this defines LOOP, the
// attributes of a function, and these:
//
//   lesser(a, b)      the least of each pair of values
//   zero_values(a)    a bit for each value that is 0
//   lesser_bytes(a, b), zero_bytes(a)   likewise
//   used_words(a)     a bit for each word that is not 0
//   bits_of_bytes(a)  how many bits each byte has
//   sum_bytes(a)      the sum of the bytes of each word
//   eights(remainder, parts)   8 values from each of remainder - parts[0], - parts[8], ...
//   zip_low(a, b), zip_high(a, b)   of every 8 values, the first 4 or the last of each, by turns
//   lesser_indices(a, b)   like lesser()
//   bit_at(x)         1 << x for each index, or 0 from x = 32 to 255
//
// If it defines HAS_LOOK_UP, it has these too:
//
//   sixteens(bytes)   16 bytes, as often as they fit
//   look_up(table, places)   table[place] for each byte of `places`, which is below 16
#include "vectors/types.h"

#define UNROLLED _Pragma("GCC unroll 8")
#define INLINED LOOP inline __attribute__((always_inline))
enum { WIDTH = sizeof(Values) / 2, SET = sizeof(Set) / sizeof(Words), LANES = WIDTH / 2 };

LOOP inline Values values_at(const uint16_t *at) { return *(const Values *)at; }
LOOP inline Words words_at(const uint8_t *at) { return *(const Words *)at; }

// The bits from bit `shift` of a byte on, for a shift below 8.
LOOP inline Words shifted(const uint8_t *at, uint64_t shift) {
  return words_at(at) >> shift | words_at(at + 1) << (8 - shift);
}

LOOP inline Values parity(Values x) {
  UNROLLED for (int step = 8; step > 0; step /= 2) x ^= x >> step;
  return x & 1;
}

LOOP inline uint64_t sum_words(Words sums) {
  uint64_t sum = 0;
  for (size_t i = 0; i < WIDTH / 4; i++) sum += sums[i];
  return sum;
}

LOOP void reverse(const uint16_t *restrict from, size_t count, uint16_t *restrict to) {
  const uint16_t *last = from + count - 1;
  for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) to[i] = last[-i];
}

LOOP uint16_t classify(const uint16_t *values, uint16_t mask, Set *set) {
  Values least = ~(Values){0};  // of the complements
  for (size_t i = 0; i < BLOCK; i += WIDTH) {
    uint32_t even = zero_values(parity(values_at(values + i) & mask));
    memcpy((uint8_t *)set + i / 8, &even, WIDTH / 8);
    least = lesser(least, ~values_at(values + i));
  }
  uint16_t most = 0;
  for (size_t i = 0; i < WIDTH; i++) most = MAX(most, (uint16_t)~least[i]);
  return most;
}

LOOP size_t find(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value) {
  bool fills_vector = count >= WIDTH;
  for (; count >= 8 * WIDTH; count -= 8 * WIDTH) {
    Values least[2] = {~(Values){0}, ~(Values){0}};
    UNROLLED for (size_t i = 0; i < 8; i++) {
      size_t at = count - WIDTH * (i + 1);
      least[i % 2] = lesser(least[i % 2], values_at(a + at) ^ values_at(b + at) ^ value);
    }
    if (zero_values(lesser(least[0], least[1]))) break;
  }
  while (count > 0 && fills_vector) {
    count = minus(count, WIDTH);  // so the last vector may overlap the one before
    uint32_t hits = zero_values(values_at(a + count) ^ values_at(b + count) ^ value);
    if (hits) return count + 32 - (size_t)__builtin_clz(hits);
  }
  while (count > 0 && (a[count - 1] ^ b[count - 1]) != value) count--;
  return count;
}

// As many vectors go at once as there are registers for.
#define MATCH(name, Vector, Lane, lesser, zero_lanes)                                  \
  LOOP void name(const Lane *remainder, const uint64_t *parts, const uint16_t *values, \
                 size_t count, const Lane *wanted, Set *found) {                       \
    enum { AT_ONCE = WIDTH == 16 ? 4 : 8, EACH = sizeof(Vector) / sizeof(Lane) };      \
    for (size_t first = 0; first < BLOCK; first += (size_t)AT_ONCE * EACH) {           \
      Vector least[AT_ONCE], sought[AT_ONCE];                                          \
      UNROLLED for (size_t i = 0; i < AT_ONCE; i++) {                                  \
        least[i] = ~(Vector){0};                                                       \
        sought[i] = ((const Vector *)(wanted + first))[i];                             \
      }                                                                                \
      for (size_t k = 0; k < count; k++) {                                             \
        const Vector *other = (const Vector *)(remainder + first - parts[k]);          \
        UNROLLED for (size_t i = 0; i < AT_ONCE; i++) {                                \
          least[i] = lesser(least[i], other[i] ^ (Lane)values[k] ^ sought[i]);         \
        }                                                                              \
      }                                                                                \
      UNROLLED for (size_t i = 0; i < AT_ONCE; i++) {                                  \
        size_t lane = first + i * EACH;                                                \
        found->word[lane / 64] |= (uint64_t)zero_lanes(least[i]) << lane % 64;         \
      }                                                                                \
    }                                                                                  \
  }
MATCH(match, Values, uint16_t, lesser, zero_values)
MATCH(match_bytes, Bytes, uint8_t, lesser_bytes, zero_bytes)

LOOP void narrow(const uint16_t *restrict values, uint8_t *restrict bytes) {
  for (size_t i = 0; i < BLOCK; i++) bytes[i] = (uint8_t)values[i];
}

// Takes WIDTH parts.  Three perfect shuffles transpose 8 by 8 values.
INLINED void transpose_vector(const uint16_t *remainder, const uint64_t *parts, uint16_t *to,
                              size_t stride) {
  Values rows[4][GROUP];
  UNROLLED for (size_t i = 0; i < GROUP; i++) rows[0][i] = eights(remainder, parts + i);
  UNROLLED for (size_t step = 0; step < 3; step++) {
    UNROLLED for (size_t i = 0; i < 4; i++) {
      rows[step + 1][2 * i] = zip_low(rows[step][i], rows[step][i + 4]);
      rows[step + 1][2 * i + 1] = zip_high(rows[step][i], rows[step][i + 4]);
    }
  }
  UNROLLED for (size_t i = 0; i < GROUP; i++) * (Values *)(to + i * stride) = rows[3][i];
}

// The last vector may overlap the one before.
LOOP void transpose(const uint16_t *remainder, const uint64_t *parts, size_t count, uint16_t *to,
                    size_t stride) {
  if (count < WIDTH) {
    for (size_t k = 0; k < count; k++)
      for (size_t i = 0; i < GROUP; i++) to[i * stride + k] = (remainder - parts[k])[i];
    return;
  }
  size_t last = count - WIDTH;
  for (size_t k = 0; k < last; k += WIDTH) transpose_vector(remainder, parts + k, to + k, stride);
  transpose_vector(remainder, parts + last, to + last, stride);
}

LOOP void gather(const uint16_t *remainder, const uint32_t *last, size_t runs, uint16_t *to) {
  for (size_t k = 0; k < runs; k++) {
    UNROLLED for (size_t i = 0; i < RUN; i += WIDTH) {
      *(Values *)(to + k * RUN + i) = values_at(remainder - last[k] + i);
    }
  }
}

// Four places are written at a time, so that few branches depend on the bits.
LOOP size_t list_bits(const uint64_t *bits, size_t words, const uint64_t *choice, uint64_t if_set,
                      uint64_t if_clear, uint16_t *list, size_t most) {
  size_t count = 0;
  for (size_t first = 0; first < words; first += 64) {
    _Alignas(64) uint64_t chosen[64];
    uint64_t used = 0;
    Words sums = {0};
    for (size_t i = 0; i < MIN(64, words - first); i += WIDTH / 4) {
      Words by = *(const Words *)(choice + first + i);
      Words x = *(const Words *)(bits + first + i) & ((by & if_set) | (~by & if_clear));
      *(Words *)(chosen + i) = x;
      used |= (uint64_t)used_words(x) << i;
      sums += sum_bytes(bits_of_bytes(x));
    }
    uint16_t *next = list + MIN(count, most);
    count += sum_words(sums);
    for (; used && count <= most; used &= used - 1) {
      size_t k = (size_t)__builtin_ctzll(used);
      for (uint64_t word = chosen[k]; word;) {
        UNROLLED for (size_t i = 0; i < 4; i++) {
          *next = (uint16_t)(64 * (first + k) + (size_t)__builtin_ctzll(word | UINT64_C(1) << 63));
          next += word != 0, word &= word - 1;
        }
      }
    }
  }
  return count;
}

LOOP inline uint64_t four_options(const uint16_t *a, const uint16_t *b) {
  uint64_t x, y;
  memcpy(&x, a, sizeof x), memcpy(&y, b, sizeof y);
  return x ^ y;
}

// Some processors let no load pass a store whose place is not known.  So each four options are read
// well before they are stored.  The last 32 may overlap those before.
LOOP void mark(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits, size_t words) {
  _Alignas(64) uint8_t marks[VALUES];
  memset(marks, 0, 64 * words);
  uint64_t fours[8];
  UNROLLED for (size_t i = 0; i < 8; i++) fours[i] = four_options(a + 4 * i, b + 4 * i);
  for (size_t next = 32; next < count + 32; next += 32) {
    size_t at = MIN(next, count - 32);
    UNROLLED for (size_t i = 0; i < 8; i++) {
      uint32_t low = (uint32_t)fours[i], high = (uint32_t)(fours[i] >> 32);
      fours[i] = four_options(a + at + 4 * i, b + at + 4 * i);
      marks[(uint16_t)low] = marks[low >> 16] = marks[(uint16_t)high] = marks[high >> 16] = 1;
    }
  }
  for (size_t k = 0; k < words; k++) {
    uint64_t unmarked = 0;
    UNROLLED for (size_t i = 0; i < 64; i += sizeof(Bytes)) {
      unmarked |= (uint64_t)zero_bytes(*(const Bytes *)(marks + 64 * k + i)) << i;
    }
    bits[k] &= unmarked;
  }
}

#ifdef HAS_LOOK_UP
// Eight values are sought at once.  Each hexadecimal digit of an option is looked up in a table
// that has a bit for each of the eight with that digit.  A bit that all the tables give is a value
// found. This takes one or two eights, and returns a bit for each value that it finds.
INLINED uint64_t find_eights(const Bytes *digit, const Bytes *end, size_t digits,
                             const uint16_t *list, size_t eights) {
  static const uint8_t one_hot[32] = {[16] = 1};
  Bytes table[2][4] = {0}, seen[2] = {0};
  UNROLLED for (size_t e = 0; e < eights; e++) {
    UNROLLED for (size_t k = 1; k <= 8; k++) {
      UNROLLED for (size_t d = 0; d < digits; d++) {
        size_t place = ~(size_t)list[8 * e + 8 - k] >> 4 * d & 15;
        table[e][d] += table[e][d] + sixteens(one_hot + 1 + place);
      }
    }
  }
#pragma GCC unroll 2
  for (; digit < end; digit += digits) {
    UNROLLED for (size_t e = 0; e < eights; e++) {
      Bytes equal = look_up(table[e][0], digit[0]);
      UNROLLED for (size_t d = 1; d < digits; d++) equal &= look_up(table[e][d], digit[d]);
      seen[e] |= equal;
    }
  }
  Values x = (Values)seen[0], y = (Values)seen[1];
  Words both = (Words)(((x | x >> 8) & 0xff) | ((y | y << 8) & 0xff00));
  uint64_t any = 0;
  for (size_t i = 0; i < WIDTH / 4; i++) any |= both[i];
  any |= any >> 32;
  return (uint16_t)(any | any >> 16);
}

// With three digits, the values are below 0xf00 and the third stands for all larger ones.
INLINED void find_by_digits(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits,
                            const uint16_t *list, size_t values, size_t digits) {
  _Alignas(64) Bytes options[4 * CHUNK / sizeof(Bytes)], *end = options;
#pragma GCC unroll 2
  for (size_t done = 0; done < count; done += 2 * WIDTH) {
    size_t at = MIN(done, count - 2 * WIDTH);
    Values x = values_at(a + at) ^ values_at(b + at),
           y = values_at(a + at + WIDTH) ^ values_at(b + at + WIDTH);
    Values low = (x & 0xff) | y << 8, high = x >> 8 | (y & 0xff00);
    end[0] = (Bytes)(low & 0x0f0f), end[1] = (Bytes)(low >> 4 & 0x0f0f);
    if (digits == 3)
      end[2] = lesser_bytes((Bytes)high, (Bytes){0} + 15);
    else
      end[2] = (Bytes)(high & 0x0f0f), end[3] = (Bytes)(high >> 4 & 0x0f0f);
    end += digits;
  }
  for (; values > 0; list += 64, values = minus(values, 64)) {
    uint64_t found = 0;
    for (size_t k = 0; k < MIN(values, 64); k += 16)
      found |= (k + 8 < values ? find_eights(options, end, digits, list + k, 2)
                               : find_eights(options, end, digits, list + k, 1))
               << k;
    for (found &= UINT64_MAX >> minus(64, values); found; found &= found - 1) {
      unsigned value = list[__builtin_ctzll(found)];
      bits[value / 64] &= ~(UINT64_C(1) << value % 64);
    }
  }
}

LOOP void batch_find(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits,
                     const uint16_t *list, size_t values) {
  if (list[values - 1] < 0xf00)
    find_by_digits(a, b, count, bits, list, values, 3);
  else
    find_by_digits(a, b, count, bits, list, values, 4);
}
#endif

LOOP size_t strike(const uint16_t *values, uint16_t value, Set *set, uint64_t *used) {
  size_t count = 0;
  uint64_t still = 0;
  for (uint64_t left = *used; left; left &= left - 1) {
    size_t k = (size_t)__builtin_ctzll(left);
    uint64_t equal = 0, word = set->word[k];
    UNROLLED for (size_t i = 0; i < 64; i += WIDTH) {
      equal |= (uint64_t)zero_values(values_at(values + 64 * k + i) ^ value) << i;
    }
    count += (size_t)__builtin_popcountll(word & equal);
    set->word[k] = word &= ~equal;
    still |= (uint64_t)(word != 0) << k;
  }
  *used = still;
  return count;
}

// Makes `set` the heaps of a block whose value has none of some bits.
LOOP inline void slice(const uint16_t *values, uint16_t bits, Set *set) {
  UNROLLED for (size_t i = 0; i < BLOCK; i += WIDTH) {
    uint32_t without = zero_values(values_at(values + i) & bits);
    memcpy((uint8_t *)set + i / 8, &without, WIDTH / 8);
  }
}

LOOP void make_planes(const uint16_t *values, const uint16_t *chosen, size_t count, Set *planes,
                      size_t stride) {
  size_t all = 15, bits = 4;
  for (size_t k = 0; k < count; k++) all |= chosen[k];
  while (all >> bits) bits++;
  Set without[12], small;
  for (size_t bit = 0; bit < bits; bit++) slice(values, (uint16_t)(1 << bit), &without[bit]);
  slice(values, (uint16_t)(0xffff << bits), &small);
  for (size_t i = 0; i < SET; i++) {
    Words low[16], high[1 << 8];  // by the last four bits, and by the others
    low[0] = ~(Words){0}, high[0] = ((const Words *)&small)[i];
    for (size_t bit = 0; bit < bits; bit++) {
      Words *by = bit < 4 ? low : high, clear = ((const Words *)&without[bit])[i];
      for (size_t half = (size_t)1 << (bit < 4 ? bit : bit - 4), u = 0; u < half; u++) {
        by[half + u] = by[u] & ~clear;
        by[u] &= clear;
      }
    }
    for (size_t k = 0; k < count; k++)
      ((Words *)&planes[k * stride])[i] = low[chosen[k] % 16] & high[chosen[k] / 16];
  }
}

LOOP void either(const uint64_t *a, const uint64_t *b, uint64_t *to, size_t words) {
  for (size_t i = 0; i < words; i += WIDTH / 4)
    *(Words *)(to + i) = *(const Words *)(a + i) | *(const Words *)(b + i);
}

LOOP void both(const uint64_t *a, const uint64_t *b, uint64_t *to, size_t words) {
  for (size_t i = 0; i < words; i += WIDTH / 4)
    *(Words *)(to + i) = *(const Words *)(a + i) & *(const Words *)(b + i);
}

// Rows that need the same shift are joined first, and shifted once.
LOOP uint64_t join(const uint8_t *bits, const uint32_t *rows, const uint32_t *ends,
                   const Set *given, uint64_t also, Set *joined) {
  _Alignas(64) uint8_t by_shift[8][sizeof(Set) + 64];
  uint64_t shifts[8], used = 0;
  size_t count = 0;
  for (uint32_t shift = 0, first = 0; shift < 8; first = ends[shift++]) {
    if (first == ends[shift]) continue;
    for (size_t at = 0; at < sizeof(Set); at += 8 * sizeof(Words)) {
      Words hit[8] = {0};
      uint8_t next = 0;
      for (const uint32_t *row = rows + first; row < rows + ends[shift]; row++) {
        const uint8_t *from = bits + *row / 8 + at;
        UNROLLED for (size_t i = 0; i < 8; i++) hit[i] |= words_at(from + i * sizeof *hit);
        next |= from[sizeof hit];
      }
      UNROLLED for (size_t i = 0; i < 8; i++)((Words *)(by_shift[count] + at))[i] = hit[i];
      by_shift[count][at + sizeof hit] = next;
    }
    shifts[count++] = shift;
  }
  for (size_t at = 0; at < SET; at += 8) {
    Words all[8];
    UNROLLED for (size_t i = 0; i < 8; i++) all[i] = ((const Words *)given)[at + i] | also;
    for (size_t k = 0; k < count; k++) {
      UNROLLED for (size_t i = 0; i < 8; i++) {
        all[i] |= shifted(by_shift[k] + (at + i) * sizeof *all, shifts[k]);
      }
    }
    UNROLLED for (size_t i = 0; i < 8; i++) {
      ((Words *)joined)[at + i] = all[i];
      used |= (uint64_t)used_words(~all[i]) << (at + i) * WIDTH / 4;
    }
  }
  return used;
}

LOOP uint64_t gain(const uint8_t *bits, uint64_t row, const Set *sets, size_t count) {
  Words sums = {0};
  for (size_t i = 0; i < count * SET; i += 8) {
    Words bytes = {0};
    UNROLLED for (size_t j = i; j < i + 8; j++) {
      bytes += bits_of_bytes(~((const Words *)sets)[j] &
                             shifted(bits + row / 8 + j * sizeof bytes, row % 8));
    }
    sums += sum_bytes(bytes);
  }
  return sum_words(sums);
}

LOOP uint64_t count_bits(const uint64_t *bits, size_t words, uint64_t among) {
  Words sums = {0};
  for (const Words *at = (const Words *)bits; at < (const Words *)(bits + words); at += 8) {
    Words bytes = {0};
    UNROLLED for (size_t i = 0; i < 8; i++) bytes += bits_of_bytes(at[i] & among);
    sums += sum_bytes(bytes);
  }
  return sum_words(sums);
}

// The place of the lowest bit that is clear, by way of a float's exponent; a huge number if none
// is.
LOOP inline Indices lowest_clear(Indices bits) {
  typedef int32_t Signed __attribute__((vector_size(sizeof(Indices))));
  typedef float Floats __attribute__((vector_size(sizeof(Indices))));
  Floats lowest = __builtin_convertvector((Signed)(~bits & (bits + 1)), Floats);
  return ((Indices)lowest >> 23 & 0xff) - 127;
}

// The options that the splits of some number of tokens give are found once, for all takes.  Each
// word of a set of options has 32 indices.
LOOP uint32_t replay(const Recurrence *r, uint32_t *ring, size_t words) {
  enum { KEPT = 2 * MAX_TAKE };
  Indices *now = (Indices *)ring, of_split[MOST_WORDS][KEPT], failed = {0};
  ptrdiff_t least = r->split[0], spread = r->splits ? r->split[r->splits - 1] - least : 0;
  const Row *far = r->rows,
            *end = r->rows + (r->splits ? r->count : 0);  // a far row needs no heap of the batch
  while (far < end && far->part + least < BATCH_STEPS) far++;
  for (ptrdiff_t first = -(spread + BATCH_STEPS - 1) / BATCH_STEPS * BATCH_STEPS; first < STEPS;
       first += BATCH_STEPS) {
    for (uint32_t word = 0; word < words; word++) {
      Indices options[BATCH_STEPS] = {0};
      for (const Row *row = far; row < end; row++) {
        const Indices *other = now + (first - least - row->part);
        UNROLLED for (size_t i = 0; i < BATCH_STEPS; i++) options[i] |=
            bit_at(other[i] ^ (row->index ^ 32 * word));
      }
      UNROLLED for (size_t i = 0; i < BATCH_STEPS; i++) of_split[word][(size_t)first % KEPT + i] =
          options[i];
    }
    for (ptrdiff_t n = first; n < first + BATCH_STEPS; n++) {
      Indices index = ~(Indices){0};
      for (uint32_t word = 0; word < words; word++) {
        Indices options = of_split[word][(size_t)n % KEPT];
        for (const Row *row = r->rows; row < far; row++)
          options |= bit_at(now[n - least - row->part] ^ (row->index ^ 32 * word));
        of_split[word][(size_t)n % KEPT] = options;
        if (n < 0) continue;

        for (size_t s = 1; s < r->splits; s++)
          options |= of_split[word][(size_t)(n + least - r->split[s]) % KEPT];
        for (size_t k = 0; k < r->takes; k++) options |= bit_at(now[n - r->take[k]] ^ 32 * word);
        options |= word == 0 && r->has_zero[n % 2];
        index = lesser_indices(index, lowest_clear(options) | 32 * word);
      }
      if (n >= 0) failed |= now[n] = index;
    }
  }
  uint32_t lanes = 0;
  for (size_t i = 0; i < LANES; i++) lanes |= (failed[i] >> 31) << i;
  return lanes;
}

LOOP void unload(const uint32_t *ring, size_t count, uint16_t *to, size_t stride) {
  typedef uint16_t Narrow __attribute__((vector_size(2 * LANES), aligned(2), may_alias));
  _Alignas(64) uint16_t tile[STEPS * LANES + GROUP], spare[GROUP * STEPS];
  uint64_t place[STEPS];
  memset(tile + STEPS * LANES, 0, GROUP * sizeof *tile);
  for (size_t n = 0; n < STEPS; n++) {
    *(Narrow *)(tile + n * LANES) = __builtin_convertvector(((const Indices *)ring)[n], Narrow);
    place[n] = (STEPS - 1 - n) * LANES;
  }
  size_t i = 0;
  for (; i + GROUP <= count; i += GROUP)
    transpose(tile + (STEPS - 1) * LANES + i, place, STEPS, to + i * stride, stride);
  if (i < count) transpose(tile + (STEPS - 1) * LANES + i, place, STEPS, spare, STEPS);
  for (; i < count; i++) memcpy(to + i * stride, spare + i % GROUP * STEPS, STEPS * sizeof *to);
}

LOOP void expand(uint16_t *values, size_t count, uint16_t mask, const uint16_t *odd) {
  uint16_t bit = mask & (uint16_t)-mask, below = bit - 1;
  Values wanted;
  for (size_t i = 0; i < WIDTH; i++) wanted[i] = odd[i % 2];
  for (size_t i = 0; i < count; i += WIDTH) {
    Values index = values_at(values + i), value = index + (index & (uint16_t)~below);
    *(Values *)(values + i) = value | (-(parity(value & mask) ^ wanted) & bit);
  }
}

#define LOOPS(name, batch_find, skim)                                                       \
  {                                                                                         \
    name, LANES, reverse, classify, find, match, match_bytes, narrow, transpose, gather,    \
        list_bits, mark, strike, make_planes, either, both, join, gain, count_bits, replay, \
        unload, expand, batch_find, skim                                                    \
  }
