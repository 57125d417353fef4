#include "cli/commands.h"

static const struct subcommand commands[] = {
    /* Tables */
    {"run", command_run, "extend a table, have it checked, and write the results"},
    {"status", command_status, "show how far each table has come, and its checks"},
    {"export", command_export, "print values, rare heaps, zeros, records or the histogram"},
    {"import", command_import, "store another program's table, to continue it"},
    {"certify", command_certify, "write a thin copy of a table, which anyone can check in full"},

    /* Questions */
    {"about", command_about, "say what is known of a game, and what a run would need"},
    {"targets", command_targets, "rank the open games by how far a run would take each"},
    {"values", command_values, "print the first values of a game, storing nothing"},
    {"move", command_move, "say who wins a position, and how"},
    {"survey", command_survey, "compare all short codes, to pick a game to attack"},
    {"table", command_table, "print rows of figures to publish, or compare them with your own"},
    {"report", command_report, "write a page on tables, with plots and checks"},

    /* This machine */
    {"bench", command_bench, "time the kernel beside the plain rare/common method"},
    {"self-test", command_self_test, "check each kernel against known answers"},

    {0},
};

int main(int argc, char **argv) {
  static const struct program octab = {
      "octab", "Extends tables of Grundy values for octal games, and has them checked.",
      "Exit status: 0 done and checked, 1 a check failed, 2 bad usage, 3 storage or\n"
      "resources, 75 stopped early and saved.\n\n"
      "Example:\n  octab run --game 0.6 --heaps 2^22",
      commands};
  return program_main(&octab, argc, argv);
}
