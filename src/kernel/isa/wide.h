/* The loops of the stream on indices that are too wide for a byte, compiled once for each
 * instruction set. */
#ifndef OCTAB_WIDE_LOOPS_H
#define OCTAB_WIDE_LOOPS_H

#include "kernel/isa/stream_loops.h"
#include "kernel/isa/vectors.h"

static TARGET void unite(const uint64_t *sets, size_t count, size_t lanes, const uint8_t *shift,
                         unsigned shifts, uint64_t *into, uint16_t *least) {
  for (size_t lane = 0; lane < lanes; lane++, sets += count, into += count) {
    size_t open = count; /* the first word that is not full */
    for (size_t word = count; word > 0;) {
      word -= VECTOR_WORDS;
      words all = load_words(sets + shift[0] * count + word);
      for (unsigned i = 1; i < shifts; i++) all |= load_words(sets + shift[i] * count + word);
      *(words *)(into + word) = all;
      uint64_t lacking = nonzero(~all);
      open = lacking ? word + (size_t)__builtin_ctzll(lacking) : open;
    }
    least[lane] = (uint16_t)(64 * open + (open < count ? (size_t)__builtin_ctzll(~into[open]) : 0));
  }
}

static TARGET size_t first_given(const struct near_piece *pieces, size_t piece_count,
                                 const uint16_t *labels, size_t count) {
  for (size_t heap = 0; heap < count; heap++) {
    shorts own = (shorts){0} + labels[heap], given = {0};
    for (const struct near_piece *piece = pieces; piece < pieces + piece_count; piece++)
#pragma GCC unroll 4
      for (unsigned at = 0; at < PIECE_ROWS; at += VECTOR_SHORTS)
        given |= (shorts)((load_shorts(labels + heap + piece->partner + at) ^
                           load_shorts(piece->label + at)) == own);
    if (nonzero((words)given)) return heap;
  }
  return count;
}

#endif
