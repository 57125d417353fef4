/* The log and the progress of long work, on stderr: a bar on a terminal, dated lines elsewhere. */
#ifndef OCTAB_PROGRESS_H
#define OCTAB_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Writes one line, in place of the bar if one is showing.  The newline is added. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

struct progress {
  const char *label, *unit; /* "survey", "games" */
  uint64_t total;
  double slowing; /* how many times longer a unit will take than it has since `older`; at first 1 */
  double shown_at;
  struct {
    double at;
    uint64_t done;
  } older, newer; /* two recent readings; the rate is measured from the older one */
};

/* Shows nothing yet, so that quick work stays silent. */
struct progress progress_start(const char *label, const char *unit, uint64_t done, uint64_t total);

struct outlook {
  double rate, seconds_left; /* both 0 while nothing has been done */
};

/* Notes that `done` units are done at time `now`, and estimates the rate and the time left. */
struct outlook progress_outlook(struct progress *progress, double now, uint64_t done);

/* Whether progress_show() would write now; lets the caller skip working out a note. */
bool progress_due(const struct progress *progress);

/* Shows the share done, the rate, `note` (may be NULL) and the time left, if that is due. */
void progress_show(struct progress *progress, uint64_t done, const char *note);

/* Takes the bar off the terminal; the next progress_show() draws it again. */
void progress_clear(void);

#endif
