#ifndef VERIFY_LEGS_H
#define VERIFY_LEGS_H

#include "read/table.h"

void open_legs(Table *table);
// `heap` is at or past the head's end, and within the table.
const Leg *leg_of(const Table *table, uint64_t heap);

const Waypoint *waypoint_at(const Table *table, uint64_t heap);  // or NULL
// Gives its `length` values, and the tally of the heaps before it.  Either may be NULL.
void read_waypoint(const Table *table, const Waypoint *waypoint, uint16_t *values, Tally *tally);
// The hash of the closing hashes of those up to `heaps`.  False if there are none.
bool hash_waypoints(const Table *table, uint64_t heaps, uint8_t *hash);

// The tally that is claimed for 0..heaps-1: by one entry of the manifest, or by any or a waypoint.
bool manifest_tally(const Table *table, uint64_t index, uint64_t heaps, Tally *tally);
bool stored_tally(const Table *table, uint64_t heaps, Tally *tally);
// The least size from `least` on that has one, or NONE.
uint64_t next_tally(const Table *table, uint64_t least);

// Whether a replayed segment's value hash is the stored one.  A certificate has only leg hashes, so
// give a leg's segments in order from its start, on one thread at a time: the last one gets the
// answer.
bool accept_segment(const Table *table, uint64_t segment, const uint8_t *hash);
// Makes these the value hashes of a certificate's leg, if they give its leg hash.
bool accept_hashes(Leg *leg, uint8_t *hashes);

#endif
