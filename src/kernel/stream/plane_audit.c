#include "kernel/stream/plane_audit.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

struct audit audit_begin(const struct game *game, const struct table *table, unsigned indices,
                         uint64_t reach, size_t heaps) {
  /* The spare line keeps planes from sharing cache sets, and a shifted slice reads into it. */
  return (struct audit){game,    table, &table->primitives->stream,
                        indices, reach, .stride = (reach + heaps) / 8 + 64};
}

void audit_end(struct audit *audit) {
  for (unsigned rare = 0; rare < RARE_INDICES; rare++) free(audit->bits[rare]);
  *audit = (struct audit){0};
}

/* Both parts are common, and the part is under half of any heap audited, so the two differ. */
bool audit_slice(const struct audit *audit, unsigned rare, uint64_t part, unsigned take,
                 int32_t *bit) {
  if (!part || part + take >= least(audit->reach, audit->table->heaps / 2) ||
      take > audit->game->largest_take || !(audit->game->digit[take] & LEAVES_TWO))
    return false;
  const uint16_t *label = table_view(audit->table, part, part + 1);
  if (!label || (*label ^ COMMON ^ rare) >= audit->indices) return false;
  *bit = (int32_t)((*label ^ COMMON ^ rare) * audit->stride * 8) - (int32_t)(part + take);
  return true;
}

bool audit_add_row(struct audit *audit, unsigned rare, uint64_t part, unsigned take) {
  struct plane_rows *rows = &audit->rows[rare];
  int32_t bit, *bits;
  if (!audit_slice(audit, rare, part, take, &bit) ||
      !(bits = realloc(audit->bits[rare], (rows->count + 1) * sizeof *bits)))
    return false;
  rows->bit = audit->bits[rare] = bits;
  /* In rising order among their kind, so that neighbours share cache lines. */
  size_t place = bit % 8 ? rows->count : rows->whole++, first = bit % 8 ? rows->whole : 0;
  while (place > first && bits[place - 1] > bit) place--;
  memmove(bits + place + 1, bits + place, (rows->count++ - place) * sizeof *bits);
  bits[place] = bit;
  audit->deepest_row = most(audit->deepest_row, part);
  return true;
}

size_t audit_planes_size(const struct audit *audit) { return audit->indices * audit->stride; }

/* The loop takes as many indices at a time as a byte holds. */
static void make_planes(const struct audit *audit, const uint16_t *labels, size_t heaps,
                        uint8_t *planes) {
  for (unsigned from = 0; from < audit->indices; from += NO_INDEX)
    audit->loops->make_planes(labels, heaps, planes + from * audit->stride, audit->stride, from,
                              (unsigned)least(NO_INDEX, audit->indices - from));
}

const uint8_t *audit_fill(const struct audit *audit, uint8_t *planes, uint64_t from, uint64_t to) {
  uint64_t first = from - from % STRIP_HEAPS - audit->reach, whole = to - to % STRIP_HEAPS;
  const uint16_t *labels = table_tail(audit->table, first);
  make_planes(audit, labels, whole - first, planes);
  if (whole < to) {
    uint16_t last[STRIP_HEAPS] = {0};
    memcpy(last, labels + (whole - first), (to - whole) * sizeof *last);
    make_planes(audit, last, STRIP_HEAPS, planes + (whole - first) / 8);
  }
  return planes + audit->reach / 8;
}

bool audit_needs(const struct audit *audit, const uint8_t *strip, unsigned rare,
                 struct needs *needs) {
  struct coding coding = audit->table->coding;
  for (unsigned odd = 0; odd <= coding.by_position; odd++) {
    unsigned swap = coding_swap(coding, odd), value = coding_value(coding, rare, swap);
    uint8_t parity = !coding.by_position ? 0xff : odd ? 0xaa : 0x55;
    for (; needs->added[odd] < audit->indices; needs->added[odd]++) {
      unsigned index = audit->indices - 1 - needs->added[odd];
      if (coding_value(coding, index, !swap) < value) break;
      audit->loops->add_plane(strip + index * audit->stride, parity, needs->heaps);
    }
  }
  return needs->added[0] || needs->added[1];
}

/* Moves result->sound_to back to the first heap among `left` that has no witness. */
static void search_left(const struct audit *audit, uint64_t first, uint64_t from, unsigned rare,
                        const uint64_t *left, uint64_t any, struct search_state *search,
                        struct audit_result *result) {
  for (; any; any &= any - 1) {
    unsigned word = (unsigned)__builtin_ctzll(any);
    for (uint64_t bits = left[word]; bits; bits &= bits - 1) {
      uint64_t heap = first + 64 * word + (unsigned)__builtin_ctzll(bits);
      if (heap >= result->sound_to) return;
      if (heap >= from) audit_search(audit->game, audit->table, heap, rare, search, result);
    }
  }
}

static uint64_t word_at(const uint8_t *plane, size_t word) {
  uint64_t bits;
  memcpy(&bits, plane + 8 * word, sizeof bits);
  return bits;
}

static void count_chunk(const struct audit *audit, const uint8_t *planes, uint64_t first,
                        struct tally *tally) {
  struct coding coding = audit->table->coding;
  memset(tally->entry, 0, tally->span * sizeof *tally->entry);
  for (unsigned index = 0; index < audit->indices; index++) {
    const uint8_t *plane = planes + index * audit->stride;
    uint64_t counts[2] = {0};
    audit->loops->count_plane(plane, CHUNK_HEAPS / STRIP_HEAPS, counts);
    for (unsigned odd = 0; odd < 2; odd++) {
      if (!counts[odd]) continue;
      uint64_t parity = UINT64_MAX / 3 << odd, low = 0, high = CHUNK_HEAPS / 64 - 1;
      while (!(word_at(plane, low) & parity)) low++;
      while (!(word_at(plane, high) & parity)) high--;
      tally->entry[coding_value(coding, index, !coding_swap(coding, odd))][odd] =
          (struct tally_entry){
              counts[odd],
              first + 64 * low + (unsigned)__builtin_ctzll(word_at(plane, low) & parity),
              first + 64 * high + 63 - (unsigned)__builtin_clzll(word_at(plane, high) & parity)};
    }
  }
  tally->to = first + CHUNK_HEAPS;
}

void audit_run(const struct audit *audit, uint8_t *planes, uint64_t from, uint64_t to,
               struct search_state *search, struct audit_result *result) {
  const uint8_t *start = audit_fill(audit, planes, from, to), *strip = start;
  result->depth = audit->deepest_row;
  unsigned top =
      (unsigned)least((audit->indices - 1) | audit->table->coding.below, RARE_INDICES - 1);
  for (uint64_t first = from - from % STRIP_HEAPS; first < result->sound_to;
       first += STRIP_HEAPS, strip += STRIP_BYTES) {
    struct needs needs = {0};
    for (unsigned rare = top + 1; rare-- > 0;) {
      uint64_t left[STRIP_WORDS];
      /* Endless ones give every heap the value 0, whose index that is. */
      if (audit_needs(audit, strip, rare, &needs) && (rare || !audit->game->endless_ones))
        search_left(audit, first, from, rare, left,
                    audit->loops->uncovered(audit->rows[rare], strip, needs.heaps, left), search,
                    result);
    }
  }
  if (result->sound_to - from == CHUNK_HEAPS) count_chunk(audit, start, from, &result->tally);
}
