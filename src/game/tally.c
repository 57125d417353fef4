#include "game/tally.h"

#include <stdlib.h>
#include <string.h>

bool tally_reserve(struct tally *tally, unsigned value, struct failure *failure) {
  if (value < tally->span) return true;
  unsigned span = 2;
  while (span <= value) span *= 2;
  struct tally_entry(*entry)[2] = realloc(tally->entry, span * sizeof *entry);
  if (!entry) return fail(failure, STATUS_RESOURCES, "out of memory while counting values");
  memset(entry + tally->span, 0, (span - tally->span) * sizeof *entry);
  tally->entry = entry;
  tally->span = span;
  return true;
}

bool tally_add(struct tally *tally, const uint16_t *values, uint64_t count,
               struct failure *failure) {
  uint16_t bits = 0;
  for (uint64_t i = 0; i < count; i++) bits |= values[i];
  if (!tally_reserve(tally, bits, failure)) return false;
  struct tally_entry(*entries)[2] = tally->entry;
  for (uint64_t i = 0, heap = tally->to; i < count; i++, heap++) {
    struct tally_entry *entry = &entries[values[i]][heap & 1];
    if (!entry->count++) entry->first = heap;
    entry->last = heap;
  }
  tally->to += count;
  return true;
}

bool tally_append(struct tally *tally, const struct tally *next, struct failure *failure) {
  if (next->span && !tally_reserve(tally, next->span - 1, failure)) return false;
  for (unsigned value = 0; value < next->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      const struct tally_entry *added = &next->entry[value][parity];
      struct tally_entry *entry = &tally->entry[value][parity];
      if (!added->count) continue;
      if (!entry->count) entry->first = added->first;
      entry->count += added->count;
      entry->last = added->last;
    }
  if (tally->from == tally->to) tally->from = next->from;
  tally->to = next->to;
  return true;
}

void tally_free(struct tally *tally) {
  free(tally->entry);
  *tally = (struct tally){0};
}

unsigned tally_max_value(const struct tally *tally) {
  for (unsigned value = tally->span; value-- > 0;)
    if (tally->entry[value][0].count || tally->entry[value][1].count) return value;
  return 0;
}

unsigned tally_width(const struct tally *tally) {
  return 32 - (unsigned)__builtin_clz(tally_max_value(tally) | 1);
}
