/* The lookup for processors without VBMI2, such as Skylake and Cascade Lake.  They have no quick
 * way to list many options, so new sets are begun by scattering. */
#include "kernel/isa/avx512_lookup.h"

#include <string.h>

#include "kernel/isa/avx2_lookup.h"
#include "kernel/isa/avx2_scatter.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#define LOOKUPS AVX512
#include "kernel/isa/avx512_lookups.h"

static INLINE LOOKUPS __m512i shift_down(__m512i words, __m512i counts) {
  return _mm512_srlv_epi16(words, counts & all(15));
}

static INLINE LOOKUPS size_t lookup_block(const struct block *block, const struct lanes *lanes,
                                          unsigned registers, bool many) {
  (void)many;
  return lookup_few(block, lanes, registers);
}

LOOKUPS void avx512_lookup(struct rows rows, const uint16_t *remainder, struct sets sets) {
  /* One empty word is sign enough that the sets are new. */
  struct rows first = rows_part(rows, 0, sets.bits[0] ? 0 : 2 * sets.bound);
  if (first.count)
    (sets.bound <= SCATTER_BOUND ? avx2_scatter : portable_mark)(first, remainder, sets);
  lookup(rows_part(rows, first.count, SIZE_MAX), remainder, sets);
}

static INLINE LOOKUPS void lack_runs(struct runs runs, const uint64_t *restrict set, unsigned end,
                                     uint16_t *restrict options, uint32_t *restrict bits,
                                     unsigned registers) {
  for (size_t run = 0; run < runs.count; run++)
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
      __m512i some = _mm512_loadu_si512(runs.small + 64 * run + 32 * half) ^
                     _mm512_loadu_si512(runs.large + 64 * run + 32 * half);
      _mm512_storeu_si512(options + 64 * run + 32 * half, some);
      __mmask32 mask = lacked(some, set, 0x10001 * end, registers);
      memcpy(bits + 2 * run + half, &mask, sizeof mask);
    }
}

LOOKUPS void avx512_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                            uint64_t *lacked) {
  unsigned pairs = (end + 1023) / 1024;
  if (end <= 512)
    lack_runs(runs, set, end, options, (uint32_t *)lacked, 1);
  else if (pairs == 1)
    lack_runs(runs, set, end, options, (uint32_t *)lacked, 2);
  else if (pairs == 2)
    lack_runs(runs, set, end, options, (uint32_t *)lacked, 4);
  else if (pairs == 3)
    lack_runs(runs, set, end, options, (uint32_t *)lacked, 6);
  else if (pairs == 4)
    lack_runs(runs, set, end, options, (uint32_t *)lacked, LOOKUP_REGISTERS);
  else
    avx2_lacking(runs, set, end, options, lacked);
}
#endif
