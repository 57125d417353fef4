// The digest of a table's first heaps.
#include "read/digest.h"

#include "read/resident.h"

// Adds the value hashes of the first `segments`.  False if a certificate's legs have not given
// them.
static bool add_segments(const Table *table, uint64_t segments, XXH3_state_t *state) {
  const Manifest *m = &table->manifest;
  uint64_t done = m->certificate ? MIN(segments, m->dropped_from / SEGMENT) : segments;
  add_hashes(&table->hashes, 0, done, state);
  for (const Leg *leg = table->leg; done < MIN(segments, m->dropped_to / SEGMENT); leg++) {
    if (!leg->hashed) return false;
    uint64_t count = MIN(segments, leg->to / SEGMENT) - done;
    XXH3_128bits_update(state, leg->hashes, count * HASH);
    done += count;
  }
  add_hashes(&table->hashes, done, segments, state);
  return true;
}

bool table_digest(const Table *table, uint64_t heaps, char *hex) {
  if (heaps > table->manifest.heaps) return false;
  uint64_t part = heaps == table->manifest.heaps ? 0 : heaps % SEGMENT;
  if (part && is_dropped(table, heaps - 1, heaps)) return false;
  uint8_t hash[HASH];
  XXH3_state_t *state = begin_hash();
  bool known = add_segments(table, (heaps - part + SEGMENT - 1) / SEGMENT, state);
  if (known && part) {
    hash_bytes(at(hold(HIGH, heaps - part, heaps), heaps - part), 2 * part, hash);
    XXH3_128bits_update(state, hash, HASH);
  }
  end_hash(state, hash);
  if (known) show_hash(hash, hex);
  return known;
}
