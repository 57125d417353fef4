// An open table, and its segments.  A segment is checked against its hash each time it is read.
#ifndef VERIFY_TABLE_H
#define VERIFY_TABLE_H

#include "read/files.h"
#include "read/hashes.h"

typedef struct {
  uint64_t from, to;
  const Waypoint *start, *end;  // NULL at the head, and at the table's end if none is there
  bool unlisted;                // some of its value hashes are not listed
  bool hashed;                  // a replay has given those, and they give the leg hash
  bool saved;                   // they have been saved beside the receipts
} Leg;
typedef struct {
  const char *path;
  Manifest manifest;
  uint8_t *hashes;  // the value hash of each segment; an unlisted one once its leg is replayed
  int *files;       // of the kept segments, in order; -1 for one that is not held open
  // Another program's table has one file of raw values instead, and `files` is NULL.
  int raw_file;
  bool high_byte_first;
  Log waypoint_log;
  Waypoint *waypoint;
  // Only if heaps were dropped:
  Tally up_to_kept;  // as claimed, of the heaps up to the end of the dropped ones
  Leg *leg;          // from the head's end to the table's
  uint64_t legs;
  uint64_t longest_waypoint;  // the most values of one that ends a leg
} Table;

// Opens the files of the kept segments, as many as the system allows, so that a run cannot take
// them away.  False if one is missing.
bool open_segments(Table *table);
void close_segments(Table *table);
static inline uint8_t *value_hash(const Table *table, uint64_t segment) {
  return table->hashes + segment * HASH;
}
static inline bool is_listed(const Table *table, uint64_t segment) {
  return segment < table->manifest.unlisted.from || segment >= table->manifest.unlisted.to;
}
bool is_dropped(const Table *table, uint64_t from, uint64_t to);  // any of those heaps
uint64_t kept_heaps(const Table *table, uint64_t from, uint64_t to);
uint64_t kept_segment(const Table *table, uint64_t place);  // the one at that place among the kept
uint64_t segment_size(const Table *table, uint64_t segment);

// Any thread may read.  A failure is only remembered, so that the first bad segment is the one
// named whatever the order of the threads.  So call finish_if_unread() before relying on the
// values.
void read_segment(const Table *table, uint64_t segment, uint16_t *values);
void finish_if_unread(void);

#endif
