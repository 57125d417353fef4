#include "store/counts.h"

static size_t entry_count(const struct tally *tally) {
  size_t count = 0;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) count += tally->entry[value][parity].count != 0;
  return count;
}

size_t counts_size(const struct tally *tally) {
  return TALLY_HEADER_SIZE + TALLY_ENTRY_SIZE * entry_count(tally);
}

uint8_t *counts_put(uint8_t *at, const struct tally *tally) {
  at = put_number(at, tally->from, 8);
  at = put_number(at, tally->to, 8);
  at = put_number(at, entry_count(tally), 4);
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      struct tally_entry entry = tally->entry[value][parity];
      if (!entry.count) continue;
      at = put_number(at, value, 2);
      at = put_number(at, parity, 2);
      at = put_number(at, entry.count, 8);
      at = put_number(at, entry.first, 8);
      at = put_number(at, entry.last, 8);
    }
  return at;
}

enum finding counts_take(struct cursor *body, struct tally *tally) {
  tally->from = cursor_number(body, 8);
  tally->to = cursor_number(body, 8);
  if (tally->from > tally->to) return FILE_DAMAGED;
  uint64_t uncounted = tally->to - tally->from;
  unsigned least_key = 0;
  for (uint64_t left = cursor_number(body, 4); left; left--) {
    unsigned value = (unsigned)cursor_number(body, 2), parity = (unsigned)cursor_number(body, 2);
    struct tally_entry entry;
    entry.count = cursor_number(body, 8);
    entry.first = cursor_number(body, 8);
    entry.last = cursor_number(body, 8);
    if (parity > 1 || 2 * value + parity < least_key || !entry.count || entry.count > uncounted ||
        entry.first < tally->from || entry.first > entry.last || entry.last >= tally->to)
      return FILE_DAMAGED;
    struct failure ignored;
    if (!tally_reserve(tally, value, &ignored)) return FILE_REFUSED;
    tally->entry[value][parity] = entry;
    uncounted -= entry.count;
    least_key = 2 * value + parity + 1;
  }
  return uncounted || body->overrun ? FILE_DAMAGED : FILE_SOUND;
}
