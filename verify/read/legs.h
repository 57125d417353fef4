// Waypoints, the legs between them, and what a table claims of the heaps that it has dropped.
#ifndef VERIFY_LEGS_H
#define VERIFY_LEGS_H

#include "read/table.h"

// Call the first before the hashes are read, and the second after.
void open_legs(Table *table);
void check_legs(Table *table);
// `heap` is at or past the head's end, and within the table.
const Leg *leg_of(const Table *table, uint64_t heap);

// A waypoint may be too short for the witnesses of the heaps just after it.  The entry of a leg is
// the first heap that a replay from its start can check with parts up to `parts`.  The heaps before
// are left to a replay from an earlier start, and leg_for() gives the latest that serves.
uint64_t leg_entry(const Table *table, const Leg *leg, uint64_t parts);
const Leg *leg_for(const Table *table, uint64_t heap, uint64_t parts);
// The parts to try first: the claimed depth, or where none is claimed, at least the head.
uint64_t first_parts(const Table *table);

// The segments whose value hashes make a waypoint's leg hash.
Range hashed_by(const Table *table, const Waypoint *waypoint);
bool all_listed(const Table *table, Range segments);
bool gives_hash(const Table *table, Range segments, const uint8_t *hash);

const Waypoint *waypoint_at(const Table *table, uint64_t heap);  // or NULL
// Gives its `length` values, and the tally of the heaps before it.  Either may be NULL.
void read_waypoint(const Table *table, const Waypoint *waypoint, uint16_t *values, Tally *tally);

// The tally that a waypoint, or else the manifest, claims for 0..heaps-1.
bool stored_tally(const Table *table, uint64_t heaps, Tally *tally);
// The least size from `least` on that has one, or NONE.
uint64_t next_tally(const Table *table, uint64_t least);

// Whether a replayed segment's value hash is the stored one.  Unlisted ones are compared with
// their leg hash at the leg's end, so give a leg's segments in order, on one thread at a time.
bool accept_segment(const Table *table, uint64_t segment, const uint8_t *hash);

#endif
