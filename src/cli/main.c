/* octab: finds the subcommand, runs it, and turns its failure into a message and a status. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"

static const struct {
  const char *name;
  command *run;
  const char *about;
} commands[] = {
    /* Tables */
    {"export", command_export, "print values, rare heaps, zeros, records or the histogram"},

    /* Questions */
    {"values", command_values, "print the first values of a game, storing nothing"},

    /* This machine */
};

enum { COMMANDS = sizeof commands / sizeof *commands };

static void print_help(FILE *out) {
  (void)fputs(
      "Usage: octab COMMAND [ARGUMENT]...\n\n"
      "Extends tables of Grundy values for octal games, and has them checked.\n\nCommands:\n",
      out);
  for (int i = 0; i < COMMANDS; i++)
    (void)fprintf(out, "  %-10s %s\n", commands[i].name, commands[i].about);
  (void)fputs(
      "\n'octab COMMAND --help' explains one; 'octab --version' gives the version.\n\n"
      "Exit status: 0 done and checked, 1 a check failed, 2 bad usage, 3 storage or\n"
      "resources, 75 stopped early and saved.\n\n"
      "Example:\n  octab run --game 0.6 --heaps 2^22\n",
      out);
}

static bool dispatch(int argc, char **argv, struct failure *failure) {
  if (argc == 0) {
    print_help(stderr);
    return fail(failure, STATUS_USAGE, "%s", "");
  }
  const char *name = argv[0];
  if (strcmp(name, "help") == 0 && argc > 1) {
    char help[] = "--help";
    char *asked[] = {argv[1], help, NULL};
    return dispatch(2, asked, failure);
  }
  if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
    print_help(stdout);
    return true;
  }
  if (strcmp(name, "--version") == 0) {
    puts("octab " OCTAB_VERSION);
    return true;
  }
  for (int i = 0; i < COMMANDS; i++)
    if (strcmp(name, commands[i].name) == 0) return commands[i].run(argc, argv, failure);
  return fail(failure, STATUS_USAGE, "unknown command '%.80s'; see 'octab --help'", name);
}

int main(int argc, char **argv) {
  /* A closed pipe and a file size limit then show as errors of write(), which are handled. */
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  struct failure failure = {0};
  if (dispatch(argc - 1, argv + 1, &failure) && output_flush(&failure)) return STATUS_DONE;
  (void)fflush(stdout);
  if (*failure.message) (void)fprintf(stderr, "octab: %s\n", failure.message);
  return (int)failure.status;
}
