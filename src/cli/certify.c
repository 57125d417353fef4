#include "base/interrupt.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "explore/stored.h"
#include "results/proof.h"
#include "store/copy.h"

static const struct usage usage = {
    "TABLE --output DIR [--legs N]",
    "Writes a certificate: a thin copy of a table, from which octab-verify can replay and\n"
    "check every heap, and the period if one is proved.  DIR must be absent or empty.  It\n"
    "then serves as a TABLE for status, export, move and report, and a run can go on from it.",
    "octab certify checkpoints/0.104 --output results/0.104/certificate", 1, 1};

/* With a period it is of the size that the results describe, so that the digests agree. */
static bool certify(struct store *store, const char *output, uint64_t legs,
                    struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  uint64_t heaps = proof_ending(facts, facts->heaps).heaps;
  struct copied made;
  store_show_progress(store);
  interrupt_catch();
  store_set_stop(store, interrupt_stop(NULL));
  if (!copy_as_certificate(store, heaps, legs, output, &made, failure)) return false;
  log_line("%s: certified %s heaps in %s, with %s waypoints and %s", facts->game.name,
           count_text(heaps).text, output, count_text(made.waypoints).text,
           size_text(made.bytes).text);
  log_line("%s: check it with 'octab-verify %s --level full'", facts->game.name, output);
  return true;
}

bool command_certify(int argc, char **argv, struct failure *failure) {
  const char *output = NULL, *legs_text = NULL;
  uint64_t legs = 0;
  const struct flag flags[] = {
      {"output", "DIR", "the folder to write", &output},
      {"legs", "N", "cut it into at most N legs; more let more cores verify it", &legs_text},
      {0}};
  struct operands operands;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure)) return false;
  if (!output) return fail(failure, STATUS_USAGE, "give --output DIR, the folder to write");
  if (legs_text && !flag_count("legs", legs_text, 1, 1 << 16, &legs, failure)) return false;
  struct stored_table table;
  bool done = stored_open_sound(&table, operands.word[0], failure) &&
              certify(table.store, output, legs, failure);
  stored_close(&table);
  return done;
}
