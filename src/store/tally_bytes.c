#include "store/tally_bytes.h"

struct __attribute__((packed)) header {
  uint64_t from, to;
  uint32_t entries;
};

struct __attribute__((packed)) entry {
  uint16_t value, parity;
  uint64_t count, first, last;
};

static uint32_t entry_count(const struct tally *tally) {
  uint32_t count = 0;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) count += tally->entry[value][parity].count != 0;
  return count;
}

size_t tally_encoded_size(const struct tally *tally) {
  return TALLY_HEADER_SIZE + TALLY_ENTRY_SIZE * entry_count(tally);
}

uint8_t *tally_encode(uint8_t *at, const struct tally *tally) {
  struct header header = {tally->from, tally->to, entry_count(tally)};
  at = put_bytes(at, &header, TALLY_HEADER_SIZE);
  for (unsigned value = 0; value < tally->span; value++)
    for (uint16_t parity = 0; parity < 2; parity++) {
      struct tally_entry heaps = tally->entry[value][parity];
      struct entry entry = {(uint16_t)value, parity, heaps.count, heaps.first, heaps.last};
      if (entry.count) at = put_bytes(at, &entry, TALLY_ENTRY_SIZE);
    }
  return at;
}

enum finding tally_decode(struct cursor *body, struct tally *tally, struct failure *failure) {
  struct header header;
  if (!cursor_copy(body, &header, TALLY_HEADER_SIZE) || header.from > header.to)
    return FILE_DAMAGED;
  *tally = (struct tally){.from = header.from, .to = header.to};
  uint64_t uncounted = header.to - header.from;
  int last_key = -1; /* 2 * value + parity must rise */
  for (uint32_t i = 0; i < header.entries; i++) {
    struct entry entry;
    if (!cursor_copy(body, &entry, TALLY_ENTRY_SIZE) || entry.parity > 1 ||
        2 * entry.value + entry.parity <= last_key || !entry.count || entry.count > uncounted ||
        entry.first < header.from || entry.first > entry.last || entry.last >= header.to)
      return FILE_DAMAGED;
    if (!tally_reserve(tally, entry.value, failure)) return FILE_ERROR;
    tally->entry[entry.value][entry.parity] =
        (struct tally_entry){entry.count, entry.first, entry.last};
    uncounted -= entry.count;
    last_key = 2 * entry.value + entry.parity;
  }
  return uncounted ? FILE_DAMAGED : FILE_SOUND;
}
