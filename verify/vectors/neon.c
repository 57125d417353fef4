// The loops for NEON, which every 64-bit ARM processor has.
#define VECTOR_BYTES 16
#include "vectors/types.h"

#ifdef __aarch64__
#include <arm_neon.h>

#define LOOP static

LOOP inline Values lesser(Values a, Values b) {
  return (Values)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
}

LOOP inline uint32_t zero_values(Values a) {
  return vaddvq_u16(vceqzq_u16((uint16x8_t)a) & (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128});
}

LOOP inline Bytes lesser_bytes(Bytes a, Bytes b) {
  return (Bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
}

LOOP inline uint32_t zero_bytes(Bytes a) {
  uint8x16_t bits = vceqzq_u8((uint8x16_t)a) & (uint8x16_t)vdupq_n_u64(0x8040201008040201);
  return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

LOOP inline uint32_t used_words(Words a) {
  return (uint32_t)vaddvq_u64(vtstq_u64((uint64x2_t)a, (uint64x2_t)a) & (uint64x2_t){1, 2});
}

LOOP inline Words bits_of_bytes(Words a) { return (Words)vcntq_u8((uint8x16_t)a); }
LOOP inline Words sum_bytes(Words a) {
  return (Words)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)a)));
}

LOOP inline Indices lesser_indices(Indices a, Indices b) {
  return (Indices)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

// The shift is a signed byte, so from 128 to 255 it goes right, which also gives 0.
LOOP inline Indices bit_at(Indices x) { return (Indices)vshlq_u32(vdupq_n_u32(1), (int32x4_t)x); }

LOOP inline Values eights(const uint16_t *remainder, const uint64_t *parts) {
  return *(const Values *)(remainder - *parts);
}
LOOP inline Values zip_low(Values a, Values b) {
  return (Values)vzip1q_u16((uint16x8_t)a, (uint16x8_t)b);
}
LOOP inline Values zip_high(Values a, Values b) {
  return (Values)vzip2q_u16((uint16x8_t)a, (uint16x8_t)b);
}

#define HAS_LOOK_UP
LOOP inline Bytes sixteens(const uint8_t *bytes) { return *(const Bytes *)bytes; }
LOOP inline Bytes look_up(Bytes table, Bytes places) {
  return (Bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)places);
}

#include "vectors/loops.h"

const Vectors neon_vectors = LOOPS("neon", batch_find, NULL);
#endif
