#include "base/arithmetic.h"
#include "base/machine.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/pairs.h"
#include "kernel/sequence.h"

static const struct usage usage = {
    "GAME --heaps N",
    "Prints \"n G(n)\" for heaps 0 to N-1, as they are computed.  It touches no disk and\n"
    "verifies nothing; for a large table use 'octab run'.",
    "octab values 0.77 --heaps 100", 1, 1};

enum { FIRST_STEP = 1 << 10, LARGEST_STEP = 1 << 20, PIECE = 1 << 12 };

/* Prints what the sequence has of heaps from..to-1. */
static bool print_values(const struct sequence *sequence, uint64_t from, uint64_t to,
                         struct failure *failure) {
  uint16_t values[PIECE];
  struct pairs pairs;
  pairs_begin(&pairs, FORMAT_TEXT, "");
  if (!sequence->period.period) to = least(to, sequence->heaps);
  for (uint64_t count; from < to; from += count) {
    count = least(to - from, PIECE);
    if (!sequence_read(sequence, from, from + count, values, failure) ||
        !pairs_add_values(&pairs, from, values, count, failure))
      return false;
  }
  return pairs_flush(&pairs, failure);
}

/* Steps grow with the table, so the first lines come at once and a closed pipe is soon noticed. */
static bool print_in_steps(struct sequence *sequence, struct failure *failure) {
  for (uint64_t from = 0, to; from < sequence->most_heaps; from = to) {
    to = least(sequence->most_heaps, from + least(most(from, FIRST_STEP), LARGEST_STEP));
    bool extended = sequence_extend(sequence, to, failure);
    if (!print_values(sequence, from, to, failure) || !extended) return false;
  }
  return true;
}

bool command_values(int argc, char **argv, struct failure *failure) {
  const char *heaps = NULL;
  const struct flag flags[] = {{"heaps", "N", "how many values: 1000, 2^20, 1e6", &heaps}, {0}};
  struct operands operands;
  struct game game;
  struct sequence sequence = {&game, .threads = machine_threads()};
  bool done = flags_parse(&usage, flags, argc, argv, &operands, failure) &&
              game_parse(operands.word[0], &game, failure) &&
              flag_count("heaps", heaps, 1, UINT64_C(1) << 40, &sequence.most_heaps, failure) &&
              print_in_steps(&sequence, failure);
  kernel_free(sequence.kernel);
  return done;
}
