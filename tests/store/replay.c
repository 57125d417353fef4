/* Gives the fuzz target the tables of version-1/ and version-2/, as they are and with seeded
 * changes. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"
#include "tables.h"

enum { ROUNDS = 80 };

static struct content seed_of(const char *table) {
  char pattern[256];
  (void)snprintf(pattern, sizeof pattern,
                 "fixtures/%s/{hashes,segments/*,tail-*,waypoints,manifest}", table);
  glob_t files;
  assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &files), 0);
  struct content seed = {0};
  for (size_t i = 0; i < files.gl_pathc; i++) {
    struct content file = load_file(files.gl_pathv[i]);
    seed.data = realloc(seed.data, seed.size + file.size);
    memcpy(seed.data + seed.size, file.data, file.size);
    seed.size += file.size;
    free(file.data);
  }
  globfree(&files);
  return seed;
}

static void replay(struct content seed) {
  fuzz_opened = 0;
  LLVMFuzzerTestOneInput(seed.data, seed.size);
  assert_int_equal(fuzz_opened, 1);
  for (int round = 0; seed.size && round < ROUNDS; round++) {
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
  replay(seed_of("version-1/0.04"));
  replay(seed_of("version-1/0.77"));
  replay(seed_of("version-2/0.45"));
  replay(seed_of("version-2/certificate"));
}

/* Run from the top of the source tree. */
static int begin(void **state) {
  char *fixtures = realpath("tests/store", NULL);
  int status = fixtures && tables_begin(state) == 0 ? symlink(fixtures, "fixtures") : -1;
  free(fixtures);
  return status;
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(changed_tables_are_read_or_refused)};
  return cmocka_run_group_tests(tests, begin, tables_end);
}
