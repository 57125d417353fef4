#include "claims/sha256.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

#include "read/legs.h"
#include "read/parallel.h"
#include "read/resident.h"

typedef struct sha256_ctx State;

static Sha256 finish_hash(State *state) {
  uint8_t bytes[SHA256_DIGEST_SIZE];
  Sha256 hash = {""};
  sha256_digest(state, sizeof bytes, bytes);
  base16_encode_update(hash.hex, sizeof bytes, bytes);
  return hash;
}

Sha256 sha256_of_bytes(const void *bytes, size_t size) {
  State state;
  sha256_init(&state);
  sha256_update(&state, size, bytes);
  return finish_hash(&state);
}

// Where a whole segment's hash is kept.  It is empty until it is known.
static Sha256 *known(const Table *table, uint64_t segment) {
  static Sha256 *hashes;
  if (!hashes)
    hashes = allocate(kept_heaps(table, 0, table->manifest.heaps) / SEGMENT, sizeof *hashes);
  return &hashes[kept_heaps(table, 0, segment * SEGMENT) / SEGMENT];
}

Sha256 sha256_of_segment(const Table *table, uint64_t segment, uint64_t to) {
  uint64_t from = segment * SEGMENT, count = MIN(SEGMENT, to - from);
  Sha256 part = {""}, *hash = count == SEGMENT ? known(table, segment) : &part;
  if (!*hash->hex) *hash = sha256_of_bytes(at(hold(HIGH, from, from + count), from), 2 * count);
  return *hash;
}

static void hash_segment(void *hashes, const SegmentValues *read) {
  uint64_t place = kept_heaps(read->table, 0, read->heaps.from) / SEGMENT;
  ((Sha256 *)hashes)[place] = sha256_of_bytes(read->values, 2 * SEGMENT);
}

void sha256_prepare(const Table *table, uint64_t to) {
  static Range whole;  // the heaps of the segments that the last call hashed
  whole = (Range){whole.to, MAX(whole.to, to - to % SEGMENT)};
  allow_resident(table, 0);
  read_segments(table, whole, "receipts", whole.to, hash_segment, known(table, 0));
}

static void add_number(State *state, uint64_t number) {
  sha256_update(state, sizeof number, (const uint8_t *)&number);
}

static State of_head(const Table *table, uint64_t to) {
  const char *game = table->manifest.game.name;
  State state;
  sha256_init(&state);
  sha256_update(&state, strlen(game) + 1, (const uint8_t *)game);
  add_number(&state, to);
  for (uint64_t segment = 0; segment * SEGMENT < to; segment++)
    sha256_update(&state, sizeof(Sha256), (uint8_t *)sha256_of_segment(table, segment, to).hex);
  return state;
}

static State before_legs(const Table *table) {
  const Manifest *m = &table->manifest;
  State state = of_head(table, m->dropped_from);
  add_number(&state, m->class.mask), add_number(&state, m->class.position);
  add_number(&state, m->keep == CERTIFICATE ? m->tallies : 0);
  for (const StoredTally *tally = m->tally; m->keep == CERTIFICATE && tally < m->tally + m->tallies;
       tally++)
    add_number(&state, tally->to), add_number(&state, tally->entries),
        sha256_update(&state, tally->entries * TALLY_ENTRY, tally->bytes);
  return state;
}

// Adds what the table stores of a leg's heaps below `to`.  A segment has no lasting hash until it
// is whole.
static void add_leg(State *state, const Table *table, const Leg *leg, uint64_t to) {
  uint8_t bytes[4096];
  add_number(state, MIN(to, leg->to));
  for (uint64_t segment = leg->from / SEGMENT; segment < MIN(to, leg->to) / SEGMENT; segment++)
    if (is_listed(table, segment)) sha256_update(state, HASH, value_hash(table, segment));
  for (uint64_t done = 0, size; leg->end && leg->to <= to && done < leg->end->size; done += size) {
    size = MIN(sizeof bytes, leg->end->size - done);
    read_log(&table->waypoint_log, leg->end->offset + done, bytes, size);
    sha256_update(state, size, bytes);
  }
}

Sha256 sha256_of_table(const Table *table, uint64_t to) {
  if (table->legs == 0 || to <= table->leg->from) {
    State state = of_head(table, to);
    return finish_hash(&state);
  }
  // The state at the start of each leg is kept, as there may be thousands of receipts.
  static State *starts;
  static uint64_t reached;
  if (!starts) starts = allocate(table->legs, sizeof *starts), *starts = before_legs(table);
  const Leg *last = leg_of(table, to - 1);
  for (; table->leg + reached < last; reached++) {
    starts[reached + 1] = starts[reached];
    add_leg(&starts[reached + 1], table, table->leg + reached, NONE);
  }
  State state = starts[last - table->leg];
  add_leg(&state, table, last, to);
  return finish_hash(&state);
}
