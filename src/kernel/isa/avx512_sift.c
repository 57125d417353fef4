/* The sift for processors without VBMI2, such as Skylake and Cascade Lake.  They have no quick way
 * to list many options, so new sets are begun by scattering. */
#include "kernel/isa/avx512_sift.h"

#include "kernel/isa/avx2_scatter.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#define SIFTING AVX512
#include "kernel/isa/avx512_sifting.h"

static INLINE SIFTING __m512i shift_down(__m512i words, __m512i counts) {
  return _mm512_srlv_epi16(words, counts & all(15));
}

static INLINE SIFTING size_t sift_block(const struct block *block, const struct lanes *lanes,
                                        unsigned registers, bool many) {
  (void)many;
  return sift_few(block, lanes, registers);
}

SIFTING void avx512_sift(struct rows rows, const uint16_t *rest, struct sets sets) {
  /* One empty word is sign enough that the sets are new. */
  struct rows first = rows_part(rows, 0, sets.bits[0] ? 0 : 3 * sets.bound);
  if (first.count) (sets.bound <= SCATTER_BOUND ? avx2_scatter : portable_mark)(first, rest, sets);
  sift(rows_part(rows, first.count, SIZE_MAX), rest, sets);
}
#endif
