// The loops for any processor, and the list of the sets that this one can run.
#define VECTOR_BYTES 16
#include "vectors/types.h"

#define LOOP static

LOOP inline Values lesser(Values a, Values b) {
  for (size_t i = 0; i < 8; i++) a[i] = MIN(a[i], b[i]);
  return a;
}

LOOP inline uint32_t zero_values(Values a) {
  Words bits = (Words)((Values)(a == 0) & (Values){1, 2, 4, 8, 16, 32, 64, 128});
  return (uint32_t)((bits[0] | bits[1]) * 0x0001000100010001 >> 48);
}

LOOP inline Bytes lesser_bytes(Bytes a, Bytes b) {
  for (size_t i = 0; i < 16; i++) a[i] = MIN(a[i], b[i]);
  return a;
}

LOOP inline uint32_t zero_bytes(Bytes a) {
  Words bits = ((Words)(a == 0) & 0x8040201008040201) * 0x0101010101010101 >> 56;
  return (uint32_t)(bits[0] | bits[1] << 8);
}

LOOP inline uint32_t used_words(Words a) { return (a[0] ? 1U : 0U) | (a[1] ? 2U : 0U); }

LOOP inline Words bits_of_bytes(Words a) {
  a -= a >> 1 & 0x5555555555555555;
  a = (a & 0x3333333333333333) + (a >> 2 & 0x3333333333333333);
  return (a + (a >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

LOOP inline Words sum_bytes(Words a) {
  return (Words)(((Values)a & 0xff) + ((Values)a >> 8)) * 0x0001000100010001 >> 48;
}

LOOP inline Indices lesser_indices(Indices a, Indices b) {
  return b ^ ((a ^ b) & (Indices)(a < b));
}

LOOP inline Indices bit_at(Indices x) { return ((Indices)(x < 32) & 1) << (x & 31); }

LOOP inline Values eights(const uint16_t *remainder, const uint64_t *parts) {
  return *(const Values *)(remainder - *parts);
}

LOOP inline Values zip_low(Values a, Values b) {
  return (Values){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
}

LOOP inline Values zip_high(Values a, Values b) {
  return (Values){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}

#include "vectors/loops.h"

const Vectors *usable_vectors(size_t index) {
  static const Vectors plain_vectors = LOOPS("plain", NULL, NULL);
#if defined(__x86_64__)
  bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
              __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
  if (index == 1 && avx2) return &avx2_vectors;
  if (index == 2 && avx512) return &avx512_vectors;
  if (index == 3 && avx512 && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("gfni"))
    return &gfni_vectors;
#elif defined(__aarch64__)
  if (index == 1) return &neon_vectors;
#endif
  return index == 0 ? &plain_vectors : NULL;
}
