/* This is the long-input path of the XXH3 specification, for the default secret and seed 0. */
#include "store/digest.h"

#include <string.h>

#define PRIME32_1 UINT64_C(0x9e3779b1)
#define PRIME64_1 UINT64_C(0x9e3779b185ebca87)
#define PRIME64_2 UINT64_C(0xc2b2ae3d27d4eb4f)

static const uint64_t SECRET[] = {
    0xbe4ba423396cfeb8, 0x1cad21f72c81017c, 0xdb979083e96dd4de, 0x1f67b3b7a4a44072,
    0x78e5c0cc4ee679cb, 0x2172ffcc7dd05a82, 0x8e2443f7744608b8, 0x4c263a81e69035e0,
    0xcb00c391bb52283c, 0xa32e531b8b65d088, 0x4ef90da297486471, 0xd8acdea946ef1938,
    0x3f349ce33f76faa8, 0x1d4f0bc7c7bbdcf9, 0x3159b4cd4be0518a, 0x647378d9c97e9fc8,
    0xc3ebd33483acc5ea, 0xeb6313faffa081c5, 0x49daf0b751dd0d17, 0x9e68d429265516d3,
    0xfca1477d58be162b, 0xce31d07ad1b8f88f, 0x280416958f3acb45, 0x7e404bbbcafbd7af};

static const uint64_t FIRST_ACCUMULATORS[ACCUMULATORS] = {
    0xc2b2ae3d,         PRIME64_1,  PRIME64_2,          0x165667b19e3779f9,
    0x85ebca77c2b2ae63, 0x85ebca77, 0x27d4eb2f165667c5, PRIME32_1};

enum { STRIPES_A_BLOCK = DIGEST_BLOCK / DIGEST_STRIPE };

/* Offsets into the secret, in bytes. */
enum { FOR_SCRAMBLE = 128, FOR_LAST_STRIPE = 121, FOR_LOW_HALF = 11, FOR_HIGH_HALF = 117 };

static uint64_t word_at(const void *bytes, size_t offset) {
  uint64_t word;
  memcpy(&word, (const char *)bytes + offset, sizeof word);
  return word;
}

static void add_stripe(uint64_t *accumulator, const struct hash *stripe, size_t secret) {
  for (size_t i = 0; i < ACCUMULATORS; i++) {
    uint64_t word = word_at(stripe, 8 * i), keyed = word ^ word_at(SECRET, secret + 8 * i);
    accumulator[i ^ 1] += word;
    accumulator[i] += (keyed & UINT32_MAX) * (keyed >> 32);
  }
}

/* Adds the first stripes of a block.  After a whole block, it scrambles the accumulators. */
static void add_stripes(uint64_t *accumulator, const struct hash *block, size_t stripes) {
  for (size_t i = 0; i < stripes; i++) add_stripe(accumulator, block + DIGEST_STRIPE * i, 8 * i);
  for (size_t i = 0; stripes == STRIPES_A_BLOCK && i < ACCUMULATORS; i++)
    accumulator[i] =
        (accumulator[i] ^ accumulator[i] >> 47 ^ word_at(SECRET, FOR_SCRAMBLE + 8 * i)) * PRIME32_1;
}

void digest_add(struct digest *digest, struct hash hash) {
  uint64_t *accumulator = digest->accumulator;
  digest->pending[digest->count++] = hash;
  if (digest->count < DIGEST_BLOCK + DIGEST_STRIPE) return;
  if (!digest->absorbed) memcpy(accumulator, FIRST_ACCUMULATORS, sizeof FIRST_ACCUMULATORS);
  add_stripes(accumulator, digest->pending, STRIPES_A_BLOCK);
  memcpy(digest->pending, digest->pending + DIGEST_BLOCK, DIGEST_STRIPE * sizeof hash);
  digest->absorbed += DIGEST_BLOCK;
  digest->count = DIGEST_STRIPE;
}

/* Merges the accumulators into one half of the result, and writes that big-endian. */
static void put_half(const uint64_t *accumulator, size_t secret, uint64_t half, uint8_t *bytes) {
  for (size_t i = 0; i < ACCUMULATORS; i += 2) {
    __extension__ unsigned __int128 product = accumulator[i] ^ word_at(SECRET, secret + 8 * i);
    product *= accumulator[i + 1] ^ word_at(SECRET, secret + 8 * i + 8);
    half += (uint64_t)product ^ (uint64_t)(product >> 64);
  }
  half = (half ^ half >> 37) * 0x165667919e3779f9;
  half ^= half >> 32;
  for (size_t i = 0; i < 8; i++) bytes[i] = (uint8_t)(half >> (56 - 8 * i));
}

struct hash digest_result(struct digest digest, const struct hash *last) {
  if (last) digest_add(&digest, *last);
  if (!digest.absorbed) return hash_bytes(digest.pending, digest.count * sizeof *last);
  uint64_t *accumulator = digest.accumulator, size = digest_length(&digest) * HASH_SIZE;
  /* The last stripe is the last 64 bytes, even where those overlap the stripe before. */
  add_stripes(accumulator, digest.pending, (digest.count - 1) / DIGEST_STRIPE);
  add_stripe(accumulator, digest.pending + digest.count - DIGEST_STRIPE, FOR_LAST_STRIPE);
  struct hash result;
  put_half(accumulator, FOR_HIGH_HALF, ~(size * PRIME64_2), result.byte);
  put_half(accumulator, FOR_LOW_HALF, size * PRIME64_1, result.byte + 8);
  return result;
}
