#include <stdio.h>

#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/listing.h"
#include "explore/position.h"
#include "results/summary.h"

static const struct usage usage = {
    "TABLE [--format FORMAT] [--from A] [--to B] [--shift K] [LISTING]",
    "Prints heaps A to B-1 of a stored table, or one listing of them.  Once a period is\n"
    "proved, the range may run past the table, up to heap 2^63.\n\n"
    "Formats: text is \"n G(n)\" per line; bfile is an OEIS b-file, in which the heaps of a\n"
    "listing are numbered from 1; csv has a header; u16 is raw little-endian values.",
    "octab export checkpoints/0.6 --format bfile --from 1 --to 10001 > b.txt", 1, 1};

struct given {
  const char *format, *from, *to, *shift, *mask, *class, *subject[SUBJECTS];
};

static bool choose_subject(const struct given *given, struct listing *listing,
                           struct failure *failure) {
  for (enum subject subject = LIST_RARE; subject < SUBJECTS; subject++) {
    if (!given->subject[subject]) continue;
    if (listing->subject != LIST_VALUES)
      return fail(failure, STATUS_USAGE, "give one of --rare, --zeros, --records and --histogram");
    listing->subject = subject;
  }
  if (listing->subject != LIST_VALUES && listing->format == FORMAT_U16)
    return fail(failure, STATUS_USAGE,
                "u16 holds values alone; a listing needs text, bfile or csv");
  if ((given->mask || given->class) && listing->subject != LIST_RARE)
    return fail(failure, STATUS_USAGE, "--mask and --class go with --rare");
  return true;
}

/* The terms start at 0 unless a later heap is asked for. */
static bool choose_shift(const struct given *given, struct listing *listing,
                         struct failure *failure) {
  if (!given->shift) return true;
  if (listing->format > FORMAT_BFILE || listing->subject == LIST_HISTOGRAM)
    return fail(failure, STATUS_USAGE, "--shift renumbers heaps in the format bfile or text");
  if (!flag_offset("shift", given->shift, STORE_MAX_HEAPS, &listing->shift, failure)) return false;
  listing->from = listing->shift < 0 ? 0 : (uint64_t)listing->shift;
  return true;
}

static bool choose_range(const struct given *given, struct listing *listing,
                         struct failure *failure) {
  const struct store_facts *facts = listing->table.facts;
  listing->to = facts->heaps;
  if ((given->from && !flag_count("from", given->from, 0, LARGEST_HEAP, &listing->from, failure)) ||
      (given->to && !flag_count("to", given->to, 0, LARGEST_HEAP + 1, &listing->to, failure)))
    return false;
  if (listing->shift > 0 && listing->from < (uint64_t)listing->shift)
    return fail(failure, STATUS_USAGE, "--from is a heap, and with --shift %s the first is %s",
                count_text((uint64_t)listing->shift).text,
                count_text((uint64_t)listing->shift).text);
  if (!facts->period.period && (listing->from > facts->heaps || listing->to > facts->heaps))
    return fail(failure, STATUS_USAGE,
                "%s holds %s heaps and no period is proved; extend it with 'octab run'",
                facts->folder, count_text(facts->heaps).text);
  if (listing->from <= listing->to) return true;
  return fail(failure, STATUS_USAGE, "%s",
              given->to ? "--from is past --to" : "--from is past the table's end, so give --to");
}

static bool choose_class(const struct given *given, struct listing *listing,
                         struct failure *failure) {
  const struct game *game = &listing->table.facts->game;
  if (!given->mask && given->class) return fail(failure, STATUS_USAGE, "--class needs --mask");
  if (!given->mask) {
    struct summary summary;
    if (!summary_of_table(listing->table.store, &listing->table.record, &summary, failure))
      return false;
    listing->class = figures_class(summary.figure);
    return true;
  }
  struct failure cause;
  if (!mask_parse(given->mask, &listing->class.mask, &cause))
    return fail(failure, cause.status, "--mask: %s", cause.message);
  unsigned kind = 0;
  if (given->class && !flag_choice("class", given->class, CLASS_NAMES, &kind, failure))
    return false;
  listing->class.by_position = kind;
  return !kind || game_has_position_classes(game) ||
         fail(failure, STATUS_USAGE,
              "%s has no position class: that needs splitting takes, all of one parity",
              game->name);
}

/* The warnings come first, so that a reader who closes the pipe gets them too. */
static bool print_with_warnings(const struct listing *listing, struct failure *failure) {
  const struct store_facts *facts = listing->table.facts;
  const struct check *failed = listing->table.record.failed;
  if (failed)
    (void)fprintf(stderr, "octab: warning: %s failed a check, so its values may be wrong: %s\n",
                  facts->folder, failed->message);
  if (record_unverified(&listing->table.record, facts->heaps))
    (void)fprintf(stderr, "octab: warning: %s was imported, and is unverified\n", facts->folder);
  store_show_progress(listing->table.store);
  if (!listing_print(listing, failure) && failure->status != STATUS_DONE) return false;
  return !failed || fail(failure, STATUS_CHECK_FAILED, "%s", "");
}

bool command_export(int argc, char **argv, struct failure *failure) {
  struct given given = {.format = "text"};
  const struct flag flags[] = {
      {"format", "FORMAT", "text (the default), bfile, csv or u16", &given.format},
      {"from", "A", "the first heap (0)", &given.from},
      {"to", "B", "one past the last heap (the table's size)", &given.to},
      {"shift", "K", "a b-file's term n is G(n + K); K may be negative (0)", &given.shift},
      {"rare", NULL, "list the rare heaps", &given.subject[LIST_RARE]},
      {"zeros", NULL, "list the heaps of value 0", &given.subject[LIST_ZEROS]},
      {"records", NULL, "list the heaps worth more than all before", &given.subject[LIST_RECORDS]},
      {"histogram", NULL, "list each value with its count", &given.subject[LIST_HISTOGRAM]},
      {"mask", "M", "for --rare, in hexadecimal (the summary's)", &given.mask},
      {"class", "C", "for --mask: value (the default) or position", &given.class},
      {0}};
  struct operands operands;
  static const char *const FORMATS[] = {"text", "bfile", "csv", "u16", NULL};
  unsigned format;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !flag_choice("format", given.format, FORMATS, &format, failure))
    return false;
  struct listing listing = {.format = format};
  if (!choose_subject(&given, &listing, failure) || !choose_shift(&given, &listing, failure))
    return false;
  bool done = stored_open(&listing.table, operands.word[0], failure) &&
              choose_range(&given, &listing, failure) &&
              (listing.subject != LIST_RARE || choose_class(&given, &listing, failure)) &&
              print_with_warnings(&listing, failure);
  stored_close(&listing.table);
  return done;
}
