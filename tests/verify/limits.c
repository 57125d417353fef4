// limits ROOT: prints the cores and the MiB that the cgroups under ROOT leave to the verifier.
#include <stdio.h>

#include "read/machine.h"

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  Machine machine = usable_machine(argv[1]);
  printf(U64 " " U64 "\n", machine.cores, machine.memory / MIB);
  return 0;
}
