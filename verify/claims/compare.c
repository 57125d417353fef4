#include "claims/compare.h"

#include "claims/digest.h"
#include "claims/established.h"
#include "read/legs.h"
#include "read/open.h"

static noreturn void cannot_compare(const Table *table, uint64_t first) {
  finish(ERROR, "Heaps from " U64 " on cannot be compared: %s has dropped them.", first,
         table->path);
}

static noreturn void differ_in(uint64_t from, uint64_t to) {
  finish(FAILED, "The tables first differ in the dropped heaps " U64 ".." U64 ".", from, to - 1);
}

// An unlisted leg has only its leg hash, which the other table must be able to give too.
static void compare_leg(const Table *table, const Leg *leg, const Table *other, uint64_t heaps) {
  if (leg->to > heaps) cannot_compare(table, leg->from);
  Range segments = hashed_by(table, leg->end);
  const Waypoint *twin = waypoint_at(other, leg->to);
  bool has_twin = twin && hashed_by(other, twin).from == segments.from;
  if (!has_twin && !all_listed(other, segments)) cannot_compare(other, leg->from);
  if (has_twin ? memcmp(twin->leg_hash, leg->end->leg_hash, HASH) != 0
               : !gives_hash(other, segments, leg->end->leg_hash))
    differ_in(leg->from, leg->to);
}

// False if the segment was dropped.  Its hash must then serve, and that is of all its heaps.
static bool read_if_kept(const Table *table, Range heaps, uint16_t *values) {
  if (is_dropped(table, heaps.from, heaps.to)) {
    if (heaps.to - heaps.from < SEGMENT) cannot_compare(table, heaps.from);
    return false;
  }
  read_segment(table, heaps.from / SEGMENT, values);
  finish_if_unread();
  return true;
}

// `a` and `b` each have room for a segment.
static void compare_segment(const Table *one, const Table *two, Range heaps, uint16_t *a,
                            uint16_t *b) {
  uint64_t segment = heaps.from / SEGMENT;
  bool has_a = read_if_kept(one, heaps, a), has_b = read_if_kept(two, heaps, b);
  for (uint64_t i = 0; has_a && has_b && i < heaps.to - heaps.from; i++) {
    if (a[i] == b[i]) continue;
    verdict.heap = heaps.from + i;
    finish(FAILED, "The tables first differ at heap " U64 ": %u in %s, %u in %s.", verdict.heap,
           a[i], one->path, b[i], two->path);
  }
  if (!(has_a && has_b) && memcmp(value_hash(one, segment), value_hash(two, segment), HASH) != 0)
    differ_in(heaps.from, heaps.to);
}

void compare_tables(const Table *one, const char *other) {
  Table two;
  open_table(&two, other);
  if (strcmp(one->manifest.game.name, two.manifest.game.name) != 0)
    finish(FAILED, "%s is a table of %s, but %s is of %s.", one->path, one->manifest.game.name,
           other, two.manifest.game.name);
  if (settings.heaps != NONE && settings.heaps > two.manifest.heaps)
    finish(ERROR, "%s has only " U64 " heaps.", other, two.manifest.heaps);
  uint64_t heaps = verdict.to = verdict.heaps = MIN(verdict.heaps, two.manifest.heaps);
  verdict.from = 0;
  uint16_t *a = allocate(SEGMENT, sizeof *a), *b = allocate(SEGMENT, sizeof *b);
  uint64_t work = kept_heaps(one, 0, heaps) + kept_heaps(&two, 0, heaps);
  for (uint64_t first = 0; first < heaps; first += SEGMENT) {
    stop_if_asked();
    uint64_t worked = kept_heaps(one, 0, first) + kept_heaps(&two, 0, first);
    progress("compare", (double)worked / (double)MAX(work, 1));
    const Table *unlisted = is_listed(one, first / SEGMENT) ? &two : one;
    if (is_listed(unlisted, first / SEGMENT)) {
      compare_segment(one, &two, (Range){first, MIN(first + SEGMENT, heaps)}, a, b);
    } else {
      compare_leg(unlisted, leg_of(unlisted, first), unlisted == one ? &two : one, heaps);
      first = leg_of(unlisted, first)->to - SEGMENT;
    }
  }
  established.trusted = is_dropped(one, 0, heaps) || is_dropped(&two, 0, heaps);
  if (one->manifest.heaps != heaps || two.manifest.heaps != heaps)
    note("%s has " U64 " heaps and %s has " U64 "; the rest were not compared.", one->path,
         one->manifest.heaps, other, two.manifest.heaps);
  table_digest(one, heaps, verdict.digest);
  pass(text("The tables are identical in their first " U64 " heaps.", heaps));
}
