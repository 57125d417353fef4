#include "read/legs.h"

#include "core/replay.h"
#include "read/parallel.h"

// Four times what a certificate of the largest table needs.
#define LONGEST_LEG (MAX_HEAPS / 256)

static noreturn void bad_waypoint(const Table *table, const char *problem) {
  damaged(table->waypoint_log.path, problem);
}

// Reads the waypoint at found->offset.
static void load(const Table *table, Waypoint *found, uint16_t *values, Tally *tally) {
  const Manifest *m = &table->manifest;
  uint8_t start[16] = {0};
  uint64_t left = m->waypoint_bytes - found->offset;
  read_log(&table->waypoint_log, found->offset, start, MIN(left, sizeof start));
  found->size = waypoint_size(start);
  if (found->size > left) bad_waypoint(table, "a waypoint is cut short");
  if (found->size > settings.memory / 4)
    finish(ERROR, "A waypoint of " U64 " bytes needs more --memory.", found->size);
  uint8_t *bytes = allocate(found->size, 1), hash[HASH];
  memcpy(hash, found->hash, HASH);
  read_log(&table->waypoint_log, found->offset, bytes, found->size);
  StoredTally stored;
  const char *problem = parse_waypoint(bytes, found, &stored);
  if (!problem && (values || tally) && memcmp(hash, found->hash, HASH) != 0)
    problem = "it has changed since it was first read";
  if (!problem && values) problem = unpack_waypoint(bytes, values);
  if (problem) bad_waypoint(table, problem);
  if (tally) load_tally(&stored, tally);
  release(bytes);
}

void read_waypoint(const Table *table, const Waypoint *waypoint, uint16_t *values, Tally *tally) {
  Waypoint again = *waypoint;
  load(table, &again, values, tally);
}

// The place of the first waypoint from `heap` on.
static uint64_t first_waypoint(const Table *table, uint64_t heap) {
  uint64_t low = 0, high = table->manifest.waypoints;
  while (low < high) {
    uint64_t middle = (low + high) / 2;
    if (table->waypoint[middle].heap < heap)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Waypoint *waypoint_at(const Table *table, uint64_t heap) {
  uint64_t i = first_waypoint(table, heap);
  return i < table->manifest.waypoints && table->waypoint[i].heap == heap ? &table->waypoint[i]
                                                                          : NULL;
}

static void list_waypoints(Table *table) {
  const Manifest *m = &table->manifest;
  require_size(&table->waypoint_log, m->waypoint_bytes);
  if (m->waypoints * (sizeof(Waypoint) + sizeof(Leg)) > settings.memory / 4)
    finish(ERROR, "The " U64 " waypoints need more --memory.", m->waypoints);
  table->waypoint = allocate(m->waypoints, sizeof *table->waypoint);
  uint64_t offset = 0, before = 0;
  uint8_t *closing = allocate(m->waypoints, HASH);
  for (Waypoint *w = table->waypoint; w < table->waypoint + m->waypoints; w++) {
    stop_if_asked();
    w->offset = offset;
    load(table, w, NULL, NULL);
    if (w->heap <= before || w->heap > m->heaps) bad_waypoint(table, "a waypoint is out of place");
    memcpy(closing + (w - table->waypoint) * HASH, w->hash, HASH);
    offset += w->size, before = w->heap;
  }
  if (offset != m->waypoint_bytes || !has_hash(closing, m->waypoints * HASH, m->waypoints_hash))
    bad_waypoint(table, "it is not the one that the manifest names");
  if (before < m->unlisted.to * SEGMENT)
    bad_waypoint(table, "no waypoint follows the unlisted segments");
  release(closing);
}

Range hashed_by(const Table *table, const Waypoint *waypoint) {
  return (Range){waypoint > table->waypoint ? waypoint[-1].heap / SEGMENT : 0,
                 waypoint->heap / SEGMENT};
}

bool all_listed(const Table *table, Range segments) {
  return !meets(segments, table->manifest.unlisted);
}

bool gives_hash(const Table *table, Range segments, const uint8_t *hash) {
  return has_hash(value_hash(table, segments.from), (segments.to - segments.from) * HASH, hash);
}

// A replay needs the rare heaps to end within the head and the depth, and waypoints that reach back
// as far as the last of them.  That comes from the stored tally, which the replay itself checks.
static void check_reach(const Table *table) {
  const Manifest *m = &table->manifest;
  uint64_t last_rare = rare_heaps_of(&table->up_to_kept, &m->game, m->class).last;
  uint64_t most = MIN(m->depth, m->dropped_from - 1);
  if (last_rare > most)
    finish(FAILED,
           "By the table's own tally heap " U64 " is rare, but it claims that none past " U64
           " is.",
           last_rare, most);
  for (const Leg *leg = table->leg; leg < table->leg + table->legs; leg++)
    if (leg->start && leg->start->length < m->game.places + last_rare)
      bad_waypoint(table,
                   text("the waypoint at heap " U64 " is too short to go on from", leg->from));
}

void open_legs(Table *table) {
  const Manifest *m = &table->manifest;
  list_waypoints(table);
  if (m->dropped_to == 0) return;
  table->leg = allocate(m->waypoints + 1, sizeof *table->leg);
  Leg leg = {.to = m->dropped_from};
  for (uint64_t i = first_waypoint(table, m->dropped_from + 1); leg.to < m->heaps; i++) {
    const Waypoint *end = i < m->waypoints ? &table->waypoint[i] : NULL;
    leg = (Leg){.from = leg.to, .to = end ? end->heap : m->heaps, .start = leg.end, .end = end};
    leg.unlisted = end && !all_listed(table, hashed_by(table, end));
    if (end) table->longest_waypoint = MAX(table->longest_waypoint, end->length);
    if (leg.unlisted && leg.to - leg.from > LONGEST_LEG)
      finish(ERROR, "%s claims a leg of " U64 " heaps; one of over 2^40 is too long to replay.",
             table->path, leg.to - leg.from);
    table->leg[table->legs++] = leg;
  }
}

void check_legs(Table *table) {
  Manifest *m = &table->manifest;
  for (const Waypoint *w = table->waypoint; w < table->waypoint + m->waypoints; w++)
    if (all_listed(table, hashed_by(table, w)) &&
        !gives_hash(table, hashed_by(table, w), w->leg_hash))
      bad_waypoint(table, text("the leg hash at heap " U64 " is not that of `hashes`", w->heap));
  if (m->dropped_to == 0) return;
  StoredTally *stored = &m->tally[1];
  tally_segments(table, (Range){0, stored->from}, NULL, 0, &stored->head);
  load_tally(stored, &table->up_to_kept);
  // A manifest that names no class claims nothing of its rare heaps.
  if (m->class.mask)
    check_reach(table);
  else
    m->class = sparsest_class(&table->up_to_kept, &m->game);
}

const Leg *leg_of(const Table *table, uint64_t heap) {
  uint64_t in_head = first_waypoint(table, table->manifest.dropped_from + 1);
  return &table->leg[first_waypoint(table, heap + 1) - in_head];
}

uint64_t first_parts(const Table *table) {
  const Manifest *m = &table->manifest;
  return MIN(m->heaps - 1,
             MAX(m->depth, m->depth_from > m->dropped_from ? m->dropped_from - 1 : 0));
}

uint64_t leg_entry(const Table *table, const Leg *leg, uint64_t parts) {
  uint64_t needed = MAX(table->manifest.game.places + parts, table->longest_waypoint);
  uint64_t short_by =
      leg->start && leg->start->length < leg->from ? minus(needed, leg->start->length) : 0;
  return leg->from + (short_by + STRIDE - 1) / STRIDE * STRIDE;
}

const Leg *leg_for(const Table *table, uint64_t heap, uint64_t parts) {
  const Leg *leg = leg_of(table, heap);
  while (leg_entry(table, leg, parts) > heap) leg--;
  return leg;
}

bool stored_tally(const Table *table, uint64_t heaps, Tally *tally) {
  const Waypoint *waypoint = waypoint_at(table, heaps);
  if (waypoint) return read_waypoint(table, waypoint, NULL, tally), true;
  for (uint64_t i = 0; i < table->manifest.tallies; i++)
    if (table->manifest.tally[i].to == heaps)
      return load_tally(&table->manifest.tally[i], tally), true;
  return false;
}

uint64_t next_tally(const Table *table, uint64_t least) {
  const Manifest *m = &table->manifest;
  uint64_t i = first_waypoint(table, least);
  uint64_t next = i < m->waypoints ? table->waypoint[i].heap : NONE;
  for (i = 0; i < m->tallies; i++)
    if (m->tally[i].to >= least) next = MIN(next, m->tally[i].to);
  return next;
}

bool accept_segment(const Table *table, uint64_t segment, const uint8_t *hash) {
  Leg *leg = table->leg + (leg_of(table, segment * SEGMENT) - table->leg);
  if (!leg->hashed && !is_listed(table, segment)) memcpy(value_hash(table, segment), hash, HASH);
  if (memcmp(hash, value_hash(table, segment), HASH) != 0) return false;
  if (!leg->unlisted || leg->hashed || (segment + 1) * SEGMENT < leg->to) return true;
  return leg->hashed = gives_hash(table, hashed_by(table, leg->end), leg->end->leg_hash);
}
