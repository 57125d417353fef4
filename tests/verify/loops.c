// Each set of the verifier's hot loops that this processor can run, against what vectors.h says of
// it.
// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
// clang-format on
#include <string.h>

#include "model.h"
#include "vectors/vectors.h"

enum { SIZE = 4 * BLOCK };
static uint16_t a[SIZE], b[SIZE], out[MOST_LANES * SIZE];
static uint64_t seed;

static size_t below(size_t limit) { return next_random(&seed) % limit; }
static uint64_t random_word(void) {
  return next_random(&seed) << 33 ^ next_random(&seed) << 2 ^ below(4);
}
static bool bit(const void *bits, size_t i) { return ((const uint8_t *)bits)[i / 8] >> i % 8 & 1; }

// Values of a width that the round picks.
static unsigned fill(int round) {
  unsigned limit = 2U << round % 16;
  for (size_t i = 0; i < SIZE; i++) a[i] = (uint16_t)below(limit), b[i] = (uint16_t)below(limit);
  return limit;
}

static void pairs(const Vectors *v, int round) {
  unsigned limit = fill(round);
  size_t count = below(round % 2 ? 700 : BLOCK), last = count;
  uint16_t value = (uint16_t)below(limit);
  while (last > 0 && (a[last] ^ b[last - 1]) != value) last--;
  assert_int_equal(v->find(a + 1, b, count, value), last);
  v->reverse(a, count, out);
  for (size_t i = 0; i < count; i++) assert_int_equal(out[i], a[count - 1 - i]);
}

// One option has the value, at each place of each short length, or just outside it.
static void tails(const Vectors *v, int round) {
  enum { BEFORE = WIDEST / 16, VALUE = 0x1234 };
  memset(a, 0, sizeof a), memset(b, 0, sizeof b);
  for (size_t count = (size_t)round; count < 10 * BEFORE; count += 16)
    for (size_t place = 0; place < count + 2 * BEFORE; place++) {
      a[place] = VALUE;
      size_t wanted = place < count + BEFORE ? minus(place + 1, BEFORE) : 0;
      assert_int_equal(v->find(a + BEFORE, b + BEFORE, count, VALUE), wanted);
      a[place] = 0;
    }
}

// The arrays have options past those that count, and options that differ from a listed value in
// just one hexadecimal digit.
static void marks(const Vectors *v, int round) {
  static uint64_t bits[VALUES / 64], by_mark[VALUES / 64], by_batch[VALUES / 64];
  for (int trial = 0; trial < 20; trial++) {
    unsigned limit = fill(round),
             most = trial % 4 ? (unsigned)below(limit) : 0xeffU + (trial % 8 == 4);
    size_t count = trial % 3 ? 64 + below(200) : CHUNK - below(2), values = 0;
    uint16_t list[MOST_LISTED + 8];
    for (size_t i = 0; i < MOST_LISTED + 8; i++) list[i] = a[i + 1] ^ b[i];
    for (size_t value = 0, wanted = 1 + below(trial % 2 ? 20 : MOST_LISTED); value <= most; value++)
      if (value == most || below(most - value) < wanted - 1 - values)
        list[values++] = (uint16_t)value;
    for (size_t i = count - 40; i < count + 40; i++)
      a[i + 1] = (uint16_t)(b[i] ^ list[below(values)] ^ (i % 2 ? 0 : below(16) << 4 * below(4)));

    memset(by_mark, 0xff, sizeof bits), memset(by_batch, 0xff, sizeof bits);
    for (size_t i = 0; i < count; i++) {
      uint16_t option = a[i + 1] ^ b[i];
      if (option / 64 <= most / 64) by_mark[option / 64] &= ~(UINT64_C(1) << option % 64);
    }
    for (size_t k = 0; k < values; k++)
      by_batch[list[k] / 64] ^= (uint64_t)!bit(by_mark, list[k]) << list[k] % 64;
    memset(bits, 0xff, sizeof bits);
    v->mark(a + 1, b, count, bits, most / 64 + 1);
    assert_memory_equal(bits, by_mark, sizeof bits);
    if (!v->batch_find) continue;
    memset(bits, 0xff, sizeof bits);
    v->batch_find(a + 1, b, count, bits, list, values);
    assert_memory_equal(bits, by_batch, sizeof bits);
  }
}

// Two equal options may cancel, so it must find only those that are alone of their value.
static void skims(const Vectors *v, int round) {
  if (!usable_vectors(3)) skip();  // only the set for GFNI has it
  if (!v->skim) return;
  fill(round);
  size_t count = 64 + below(700), times[SKIMMED] = {0};
  unsigned most = round == 15 ? SKIMMED - 1 : (unsigned)below(SKIMMED);
  uint64_t bits[2048 / 64 + 1];
  memset(bits, 0xff, sizeof bits);
  for (size_t i = 0; i < count; i++)
    if ((a[i + 1] ^ b[i]) < SKIMMED) times[a[i + 1] ^ b[i]]++;
  v->skim(a + 1, b, count, bits, most);
  for (size_t value = 0; value <= most; value++)
    if (times[value] < 2) assert_int_equal(bit(bits, value), times[value] == 0);
  for (size_t value = most; value < SKIMMED; value++) assert_true(bit(bits, value) || times[value]);
  assert_int_equal(bits[2048 / 64], UINT64_MAX);
}

static void lists(const Vectors *v, int round) {
  enum { BITS = 19 * WIDEST, MOST = 12 };
  uint64_t bits[BITS / 64] = {0}, choice[BITS / 64], joined[BITS / 64], common[BITS / 64];
  uint64_t if_set = round % 3 ? UINT64_MAX : 0, if_clear = round % 3 == 1 ? 0 : UINT64_MAX;
  uint16_t list[BITS];
  size_t count = 0, near = below(BITS - 30);
  for (size_t i = 0; i < BITS / 64; i++) choice[i] = random_word();
  for (int i = 0; i < 2 * round; i++) {
    size_t value = i % 2 ? below(BITS) : near + below(30);
    bits[value / 64] |= UINT64_C(1) << value % 64;
  }
  for (size_t i = 0; i < BITS; i++)
    if (bit(bits, i) && (bit(choice, i) ? if_set : if_clear)) list[count++] = (uint16_t)i;
  out[MOST + 1] = 12345;
  assert_int_equal(v->list_bits(bits, BITS / 64, choice, if_set, if_clear, out, MOST), count);
  assert_true(count > MOST || memcmp(out, list, 2 * count) == 0);
  assert_int_equal(out[MOST + 1], 12345);

  v->either(bits, choice, joined, BITS / 64);
  v->both(bits, choice, common, BITS / 64);
  for (size_t i = 0; i < BITS / 64; i++)
    assert_true(joined[i] == (bits[i] | choice[i]) && common[i] == (bits[i] & choice[i]));
}

static void parts(const Vectors *v, int round) {
  enum { COUNT = 75 };
  unsigned limit = fill(round);
  const uint16_t *remainder = a + 2 * BLOCK;
  uint64_t part[COUNT];
  uint16_t value[COUNT];
  uint32_t last[COUNT];
  for (size_t k = 0; k < COUNT; k++)
    part[k] = last[k] = (uint32_t)below(2 * BLOCK), value[k] = (uint16_t)below(limit);
  Set found = {0}, by_bytes = {0};
  uint8_t bytes[4 * BLOCK];
  for (size_t i = 0; i < 4; i++) v->narrow(i < 3 ? a + i * BLOCK : b, bytes + i * BLOCK);
  v->match(remainder, part, value, COUNT, b, &found);
  v->match_bytes(bytes + (remainder - a), part, value, COUNT, bytes + 3 * (size_t)BLOCK, &by_bytes);
  for (size_t i = 0; i < BLOCK; i++) {
    bool hit = false, in_last_byte = false;
    for (size_t k = 0; k < COUNT; k++) {
      unsigned difference = (remainder - part[k])[i] ^ value[k] ^ b[i];
      hit |= difference == 0, in_last_byte |= difference % 256 == 0;
    }
    assert_int_equal(bit(&found, i), hit);
    assert_int_equal(bit(&by_bytes, i), in_last_byte);
  }
  for (size_t count = 0; count <= COUNT; count++) {
    for (size_t i = 0; i < GROUP; i++) memset(out + i * SIZE, 0, (COUNT + 1) * sizeof *out);
    v->transpose(remainder, part, count, out, SIZE);
    for (size_t i = 0; i < GROUP; i++)
      for (size_t k = 0; k <= count; k++)
        assert_int_equal(out[i * SIZE + k], k < count ? (remainder - part[k])[i] : 0);
  }
  v->gather(remainder, last, COUNT, out);
  for (size_t k = 0; k < COUNT; k++)
    assert_memory_equal(out + k * RUN, remainder - last[k], RUN * sizeof *out);
}

static void strikes(const Vectors *v, int round) {
  uint16_t value = (uint16_t)below(fill(round));
  Set set, wanted;
  uint64_t used = random_word(), still = 0;
  size_t count = 0;
  for (size_t k = 0; k < WORDS; k++)
    wanted.word[k] = set.word[k] = k % 2 ? random_word() : UINT64_C(1) << below(64);
  for (size_t i = 0; i < BLOCK; i++) {
    if (!bit(&used, i / 64) || !bit(&set, i)) continue;
    if (a[i + 1] == value)
      wanted.word[i / 64] ^= UINT64_C(1) << i % 64, count++;
    else
      still |= UINT64_C(1) << i / 64;
  }
  assert_int_equal(v->strike(a + 1, value, &set, &used), count);
  assert_memory_equal(&set, &wanted, sizeof set);
  assert_int_equal(used, still);
}

static void planes(const Vectors *v, int round) {
  enum { COUNT = 6 };
  unsigned limit = fill(round), most = 0;
  uint16_t chosen[COUNT], mask = (uint16_t)below(VALUES);
  Set sets[COUNT], even, given, joined;
  for (size_t k = 0; k < COUNT; k++) chosen[k] = (uint16_t)below(MIN(limit, 1U << (4 + round % 9)));
  v->make_planes(a, chosen, COUNT, sets, 1);
  for (size_t i = 0; i < BLOCK; i++) most = MAX(most, a[i]);
  assert_int_equal(v->classify(a, mask, &even), most);
  for (size_t i = 0; i < BLOCK; i++) {
    assert_int_equal(bit(&even, i), !__builtin_parity(a[i] & mask));
    for (size_t k = 0; k < COUNT; k++) assert_int_equal(bit(&sets[k], i), a[i] == chosen[k]);
  }

  uint32_t rows[24], ends[8], count = 0;
  for (uint32_t shift = 0; shift < 8; ends[shift++] = count)
    for (size_t k = below(3); k > 0; k--) rows[count++] = (uint32_t)(8 * below(BLOCK / 2) + shift);
  for (size_t i = 0; i < WORDS; i++) given.word[i] = i % 3 ? random_word() : UINT64_MAX;
  uint64_t also = random_word(), row = below(BLOCK), open = 0, gain = 0, among = 0;
  uint64_t said = v->join((const uint8_t *)sets, rows, ends, &given, also, &joined);
  for (size_t i = 0; i < BLOCK; i++) {
    bool hit = bit(&given, i) || bit(&also, i % 64);
    for (size_t k = 0; k < count; k++) hit |= bit(sets, rows[k] + i);
    assert_int_equal(bit(&joined, i), hit);
    open |= (uint64_t)!hit << i / 64;
    gain += !bit(&given, i) && bit(sets, row + i);
    among += bit(&given, i) && bit(&also, i % 64);
  }
  assert_int_equal(said, open);
  assert_int_equal(v->gain((const uint8_t *)sets, row, &given, 1), gain);
  assert_int_equal(v->count_bits(given.word, WORDS, also), among);
}

static uint32_t least_index(const Recurrence *r, const uint32_t *heap, ptrdiff_t lanes,
                            size_t parity) {
  bool given[1024] = {r->has_zero[parity]};
  for (size_t k = 0; k < r->takes; k++) given[heap[-r->take[k] * lanes]] = true;
  for (size_t s = 0; s < r->splits; s++)
    for (const Row *row = r->rows; row < r->rows + r->count; row++)
      given[heap[-(r->split[s] + row->part) * lanes] ^ row->index] = true;
  uint32_t index = 0;
  while (given[index]) index++;
  return index;
}

// Made-up rules.  Rare parts whose indices count up give large values.
static void lanes(const Vectors *v, int round) {
  enum { BACK = 1024 };
  static _Alignas(64) uint32_t ring[(BACK + STEPS) * MOST_LANES],
      wanted[(BACK + STEPS) * MOST_LANES];
  Row rows[300];
  size_t words = 1 + (size_t)round % MOST_WORDS, width = v->lanes;
  Recurrence r = {rows, below(round % 4 ? 30 : 300), below(4), below(3),
                  .has_zero = {below(2), below(2)}};
  for (size_t k = 0; k < r.count; k++)
    rows[k] = (Row){(uint32_t)(1 + 3 * k + below(3)), (uint32_t)(round % 4 ? below(40) : k)};
  for (size_t s = 0; s < r.splits; s++)
    r.split[s] = (ptrdiff_t)(s < 2 ? 3 * s + below(3) : 6 + below(MAX_TAKE - 5));
  for (size_t k = 0; k < r.takes; k++) r.take[k] = (ptrdiff_t)(1 + below(k ? MAX_TAKE : 2));
  for (size_t i = 0; i < BACK * width; i++)
    ring[i] = wanted[i] = (uint32_t)below(1 + i % width * 4);
  uint32_t overflowed = 0;
  for (size_t i = BACK * width; i < (BACK + STEPS) * width; i++) {
    wanted[i] = least_index(&r, wanted + i, (ptrdiff_t)width, i / width % 2);
    if (wanted[i] >= 32 * words) overflowed |= 1U << i % width, wanted[i] = 0;
  }
  assert_int_equal(v->replay(&r, ring + BACK * width, words), overflowed);
  size_t count = 1 + below(width);
  v->unload(ring + BACK * width, count, out, SIZE);
  for (size_t i = 0; i < count * STEPS; i++)
    if (!(overflowed >> i % count & 1))
      assert_int_equal(out[i % count * SIZE + i / count],
                       wanted[(BACK + i / count) * width + i % count]);

  // The index of a value is the number of smaller ones of its class.
  uint16_t mask = (uint16_t)((1 + 2 * below(64)) << round % 10),
           odd[2] = {(uint16_t)below(2), (uint16_t)below(2)};
  for (size_t i = 0; i < 512; i++) out[i] = (uint16_t)(i / 2);
  v->expand(out, 512, mask, odd);
  for (size_t parity = 0; parity < 2; parity++)
    for (unsigned value = 0, index = 0; index < 256; value++)
      if (__builtin_parity(value & mask) == odd[parity])
        assert_int_equal(out[2 * index++ + parity], value);
}

static void in_rounds(void **state) {
  void (*const *test)(const Vectors *, int) = *state;
  for (size_t i = 0; usable_vectors(i); i++) {
    seed = 1;
    for (int round = 0; round < 16; round++) (*test)(usable_vectors(i), round);
  }
}

int main(void) {
#define TEST(name)                                                           \
  {                                                                          \
#name, in_rounds, NULL, NULL, &(void (*)(const Vectors *, int)) { name } \
  }
  const struct CMUnitTest tests[] = {TEST(pairs),   TEST(tails),  TEST(marks),
                                     TEST(lists),   TEST(skims),  TEST(parts),
                                     TEST(strikes), TEST(planes), TEST(lanes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
