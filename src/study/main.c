/* octab-study: sets up the threads, and hands the command line to one of the studies. */
#include <omp.h>

#include "base/interrupt.h"
#include "base/machine.h"
#include "base/team.h"
#include "study/studies.h"

static const struct subcommand commands[] = {
    {"genus", study_genus, "misere genus symbols of heaps and sums in octal games"},
    {"quotient", study_quotient, "misere quotients of octal games, and who wins a sum"},
    {"sylver", study_sylver, "who wins positions of Sylver Coinage"},
    {"saltus", study_saltus, "arithmetic periodicity of hexadecimal games, with proofs"},
    {"lasker", study_lasker, "Lasker's Nim with its splits restricted"},
    {0},
};

int main(int argc, char **argv) {
  static const struct program study = {
      "octab-study", "Answers five questions that lie next to the tables of octal games.",
      "Each prints a table, or with --json one object.  OMP_NUM_THREADS limits the cores used.\n\n"
      "Exit status: 0 answered, 2 bad usage or past a limit, 3 out of resources, 75 stopped.\n\n"
      "Example:\n  octab-study saltus 0.209 --heaps 160 --prove",
      commands};
  interrupt_quit();
  omp_set_num_threads((int)team_size(machine_threads()));
  return program_main(&study, argc, argv);
}
