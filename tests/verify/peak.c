// peak COMMAND...: runs a command, then prints its largest resident set in KiB.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  pid_t child = fork();
  if (child == 0) {
    execvp(argv[1], argv + 1);
    _exit(127);
  }
  struct rusage usage;
  if (child < 0 || wait4(child, NULL, 0, &usage) != child) return 1;
  printf("%ld\n", usage.ru_maxrss);
  return 0;
}
