#include "cli/listing.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/progress.h"

enum { PIECE = 1 << 15 };

struct printer {
  const struct listing *listing;
  const struct store_facts *facts;
  struct store *store;
  struct pairs pairs;
  uint64_t listed;              /* heaps so far */
  uint64_t counts[VALUE_LIMIT]; /* the histogram */
  uint64_t weight;              /* what each heap that is scanned adds to it */
};

/* A b-file's indices must be consecutive, so there the heaps are the terms of a sequence. */
static bool print_heap(struct printer *printer, uint64_t heap, unsigned value,
                       struct failure *failure) {
  heap -= (uint64_t)printer->listing->shift;
  if (printer->listing->format == FORMAT_BFILE)
    return pairs_add(&printer->pairs, ++printer->listed, heap, failure);
  return pairs_add(&printer->pairs, heap, value, failure);
}

/* Whether a list of zeros or of rare heaps has this one. */
static bool is_listed(const struct printer *printer, unsigned value, uint64_t heap) {
  if (printer->listing->subject == LIST_ZEROS) return value == 0;
  return class_is_rare(&printer->facts->game, printer->listing->class, value, heap);
}

static bool take_piece(struct printer *printer, uint64_t heap, const uint16_t *values, size_t count,
                       struct failure *failure) {
  const struct listing *listing = printer->listing;
  if (listing->subject == LIST_VALUES)
    return pairs_add_values(&printer->pairs, heap - (uint64_t)listing->shift, values, count,
                            failure);
  if (listing->subject == LIST_HISTOGRAM) {
    for (size_t i = 0; i < count; i++) printer->counts[values[i]] += printer->weight;
    return true;
  }
  for (size_t i = 0; i < count; i++)
    if (is_listed(printer, values[i], heap + i) &&
        !print_heap(printer, heap + i, values[i], failure))
      return false;
  return true;
}

static bool scan(struct printer *printer, uint64_t from, uint64_t to, struct failure *failure) {
  uint16_t values[PIECE];
  uint64_t stored = printer->facts->heaps;
  /* Only a replay is slow enough to need it, and a bar would break up the pairs on a terminal. */
  bool shown = printer->facts->dropped_to && !isatty(STDOUT_FILENO);
  struct progress progress = progress_start(printer->facts->game.name, "heaps", 0, to - from);
  for (size_t count; from < to; from += count) {
    if (shown) progress_show(&progress, progress.total - (to - from), NULL);
    count = least(PIECE, (from < stored ? least(to, stored) : to) - from);
    struct periodicity period = from < stored ? (struct periodicity){0} : printer->facts->period;
    if (!period_read(period, store_source(printer->store), from, from + count, values, failure) ||
        !take_piece(printer, from, values, count, failure))
      return false;
  }
  progress_clear();
  return true;
}

/* The tally tells where the zeros or rare heaps end, which spares reading most of a table. */
static uint64_t end_of_scan(const struct printer *printer) {
  if (printer->listing->subject == LIST_VALUES) return UINT64_MAX;
  const struct tally *tally = store_tally(printer->store);
  uint64_t end = 0;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++)
      if (tally->entry[value][parity].count && is_listed(printer, value, parity))
        end = most(end, tally->entry[value][parity].last + 1);
  struct periodicity period = printer->facts->period;
  return period.period && end > period.preperiod ? UINT64_MAX : end;
}

static uint64_t first_heap_of(const struct tally *tally, unsigned value) {
  const struct tally_entry *entry = tally->entry[value];
  return least(entry[0].count ? entry[0].first : UINT64_MAX,
               entry[1].count ? entry[1].first : UINT64_MAX);
}

/* A value sets a record if it comes before every larger one. */
static bool print_records(struct printer *printer, struct failure *failure) {
  const struct tally *tally = store_tally(printer->store);
  bool is_record[VALUE_LIMIT] = {0};
  uint64_t earliest = UINT64_MAX;
  for (unsigned value = tally->span; value-- > 0;) {
    is_record[value] = first_heap_of(tally, value) < earliest;
    earliest = least(earliest, first_heap_of(tally, value));
  }
  for (unsigned value = 0; value < tally->span; value++) {
    uint64_t heap = first_heap_of(tally, value);
    if (is_record[value] && printer->listing->from <= heap && heap < printer->listing->to &&
        !print_heap(printer, heap, value, failure))
      return false;
  }
  return true;
}

/* Counts each of the first `heaps` heaps `weight` times, modulo 2^64. */
static bool count_first(struct printer *printer, uint64_t heaps, uint64_t weight,
                        struct failure *failure) {
  struct tally tally;
  if (!store_tally_at(printer->store, heaps, &tally, failure)) return false;
  for (unsigned value = 0; value < tally.span; value++)
    printer->counts[value] += weight * (tally.entry[value][0].count + tally.entry[value][1].count);
  tally_free(&tally);
  return true;
}

/* The stored tallies spare a pass over dropped heaps, or over all from heap 0. */
static bool count_stored(struct printer *printer, uint64_t from, uint64_t to, uint64_t weight,
                         struct failure *failure) {
  if (from >= to || !weight) return true;
  printer->weight = weight;
  if (from && most(from, printer->facts->dropped_from) >= least(to, printer->facts->dropped_to))
    return scan(printer, from, to, failure);
  return count_first(printer, from, -weight, failure) && count_first(printer, to, weight, failure);
}

/* Counts heaps past the table: some whole periods, and a remainder that may wrap round. */
static bool count_by_period(struct printer *printer, uint64_t from, uint64_t to,
                            struct failure *failure) {
  if (from >= to) return true;
  struct periodicity proved = printer->facts->period;
  uint64_t first = proved.preperiod, last = first + proved.period;
  uint64_t start = period_reduce(proved, from), end = start + (to - from) % proved.period;
  return count_stored(printer, first, last, (to - from) / proved.period, failure) &&
         count_stored(printer, start, least(end, last), 1, failure) &&
         count_stored(printer, first, most(end, last) - proved.period, 1, failure);
}

static bool print_histogram(struct printer *printer, struct failure *failure) {
  uint64_t from = printer->listing->from, to = printer->listing->to, stored = printer->facts->heaps;
  if (!count_by_period(printer, most(from, stored), to, failure) ||
      !count_stored(printer, from, least(to, stored), 1, failure))
    return false;
  unsigned span = VALUE_LIMIT;
  while (span && !printer->counts[span - 1]) span--;
  for (unsigned value = 0; value < span; value++)
    if ((printer->counts[value] || printer->listing->format == FORMAT_BFILE) &&
        !pairs_add(&printer->pairs, value, printer->counts[value], failure))
      return false;
  return true;
}

static bool print_subject(struct printer *printer, struct failure *failure) {
  const struct listing *listing = printer->listing;
  if (listing->subject == LIST_RECORDS) return print_records(printer, failure);
  if (listing->subject == LIST_HISTOGRAM) return print_histogram(printer, failure);
  return scan(printer, listing->from, least(listing->to, end_of_scan(printer)), failure);
}

bool listing_print(const struct listing *listing, struct failure *failure) {
  struct printer *printer = calloc(1, sizeof *printer);
  if (!printer) return fail(failure, STATUS_RESOURCES, "out of memory");
  printer->listing = listing;
  printer->facts = listing->table.facts;
  printer->store = listing->table.store;
  pairs_begin(&printer->pairs, listing->format,
              listing->subject == LIST_HISTOGRAM ? "value,count" : "heap,value");
  bool done = print_subject(printer, failure) && pairs_flush(&printer->pairs, failure);
  free(printer);
  return done;
}
