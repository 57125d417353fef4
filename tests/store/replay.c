/* Gives the fuzz target the tables of version-1/, as they are and with seeded changes. */
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"
#include "tables.h"

enum { ROUNDS = 400 };

static struct content seed_of(const char *tail, const char *manifest) {
  struct content first = load_file(tail), second = load_file(manifest);
  struct content seed = {malloc(first.size + second.size), first.size + second.size};
  memcpy(mempcpy(seed.data, first.data, first.size), second.data, second.size);
  free(first.data);
  free(second.data);
  return seed;
}

static void replay(struct content seed) {
  fuzz_opened = 0;
  LLVMFuzzerTestOneInput(seed.data, seed.size);
  assert_int_equal(fuzz_opened, 1);
  for (int round = 0; round < ROUNDS; round++) {
    size_t place = (size_t)rand() % seed.size;
    uint8_t byte = seed.data[place];
    seed.data[place] = (uint8_t)rand();
    LLVMFuzzerTestOneInput(seed.data, round % 16 ? seed.size : place + 1);
    seed.data[place] = byte;
  }
  /* Both sound and damaged tables came of it. */
  assert_in_range(fuzz_opened, 2, ROUNDS - 1);
  free(seed.data);
}

static void changed_tables_are_read_or_refused(void **state) {
  (void)state;
  replay(seed_of("version-1/0.04/tail-0000000006", "version-1/0.04/manifest"));
  replay(seed_of("version-1/0.77/tail-0000000007", "version-1/0.77/manifest"));
}

/* Run from the top of the source tree. */
static int begin(void **state) {
  char *fixtures = realpath("tests/store/version-1", NULL);
  int status = fixtures && tables_begin(state) == 0 ? symlink(fixtures, "version-1") : -1;
  free(fixtures);
  return status;
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(changed_tables_are_read_or_refused)};
  return cmocka_run_group_tests(tests, begin, tables_end);
}
