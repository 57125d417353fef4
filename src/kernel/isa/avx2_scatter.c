/* Marks sets that lack most of what the rows give, where looking up would only add work.  Each
 * option is stored to a cell of its own, with no load to wait for, and the cells are then packed
 * into bits. A cell has 32 bits, since some processors take twice as long over a narrower store. */
#include "kernel/isa/avx2_scatter.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#include <stdalign.h>
#include <string.h>

enum { MAP_LANES = 8, OPTION_ROWS = 32 };

/* Adds the cells to the set, and clears them. */
static INLINE AVX2 void pack(uint32_t *map, unsigned bound, uint64_t *set) {
  for (unsigned at = 0; at < bound; at += 16) {
    __m256 *cells = (__m256 *)(map + at);
    uint64_t bits = (unsigned)(_mm256_movemask_ps(cells[0]) | _mm256_movemask_ps(cells[1]) << 8);
    set[at / 64] |= bits << at % 64;
    cells[0] = cells[1] = _mm256_setzero_ps();
  }
}

AVX2 void avx2_scatter(struct rows rows, const uint16_t *remainder, struct sets sets) {
  /* Options past the bound land on a spare cell. */
  alignas(32) uint32_t maps[MAP_LANES * (SCATTER_BOUND + 8)];
  unsigned size = sets.bound + 8;
  memset(maps, 0, MAP_LANES * size * sizeof *maps);
  const __m128i spare = _mm_set1_epi16((short)sets.bound);
  const __m128i start =
      _mm_mullo_epi16(_mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7), _mm_set1_epi16((short)size));
  for (unsigned lane = 0; lane < sets.lanes; lane += MAP_LANES) {
    for (size_t first = 0; first < rows.count; first += OPTION_ROWS) {
      struct rows some = rows_part(rows, first, OPTION_ROWS);
      alignas(16) uint16_t place[OPTION_ROWS][MAP_LANES];
      for (size_t row = 0; row < some.count; row++) {
        __m128i options = _mm_loadu_si128((const __m128i *)(remainder + lane - some.back[row])) ^
                          _mm_set1_epi16((short)some.label[row]);
        _mm_store_si128((__m128i *)place[row], _mm_add_epi16(_mm_min_epu16(options, spare), start));
      }
#pragma GCC unroll 2
      for (size_t row = 0; row < some.count; row++)
        for (unsigned i = 0; i < MAP_LANES; i++) maps[place[row][i]] = UINT32_MAX;
    }
    for (unsigned i = 0; i < MAP_LANES; i++)
      pack(maps + i * size, sets.bound, sets.bits + (lane + i) * sets.stride);
  }
}
#endif
