/* Which engine goes next, where either could.  The one that was faster does, and the other is tried
 * again now and then.  Nothing here can change a value. */
#ifndef OCTAB_CHOICE_H
#define OCTAB_CHOICE_H

#include <stdbool.h>
#include <stdint.h>

enum engine { ENGINE_AUTO, ENGINE_TILED, ENGINE_STREAM, ENGINES };

/* Starts as {0}. */
struct choice {
  struct {
    uint64_t heaps;        /* that its last turn added */
    double began, seconds; /* that turn, on the clock of all turns */
  } turn[ENGINES];
  double seconds, lasts; /* of all turns; of this one at most, or 0 */
  bool trial;
  uint64_t pause, calm_from;
};

/* Begins a turn at this size of the table, and sets *end to where it ends at the latest.
 * `last_rare` is the last rare heap.  The stream is chosen only if `may_stream`; `wanted` may force
 * the choice. */
enum engine choice_next(struct choice *choice, enum engine wanted, bool may_stream, uint64_t heaps,
                        uint64_t last_rare, uint64_t *end);

/* Notes work done in the turn.  False once it has had its time. */
bool choice_note(struct choice *choice, enum engine engine, uint64_t heaps, double seconds);

/* The stream has refused this heap. */
void choice_refused(struct choice *choice, uint64_t heap);

#endif
