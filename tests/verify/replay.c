// Runs the fuzz target briefly, on seeded mutations of sound files, with any compiler.
// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
// clang-format on
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "model.h"

enum { HEAPS = 300, MUTATIONS = 4000 };

// Some mutations must be accepted and some refused, or the replay reaches nothing.
static void mutate(Bytes file, const uint64_t *accepted) {
  uint64_t state = file.size, before = *accepted;
  LLVMFuzzerTestOneInput(file.bytes, file.size);
  assert_int_equal(*accepted, before + 1);
  uint8_t *copy = malloc(file.size);
  assert_non_null(copy);
  for (int i = 0; i < MUTATIONS; i++) {
    memcpy(copy, file.bytes, file.size);
    for (uint64_t changes = 1 + next_random(&state) % 3; changes > 0; changes--) {
      uint64_t within = next_random(&state) % 2 && file.size > 200 ? 200 : file.size;
      uint64_t at = next_random(&state) % within, byte = next_random(&state);
      copy[at] = (uint8_t)(byte % 4 ? byte >> 8 : 0xff);
    }
    LLVMFuzzerTestOneInput(copy, i % 8 ? file.size : next_random(&state) % file.size);
  }
  assert_in_range(*accepted - before, 2, MUTATIONS / 2);
  free(copy);
  free(file.bytes);
}

static void mutated_manifests(void **state) {
  (void)state;
  uint16_t values[HEAPS];
  compute("0.77", values, 0, HEAPS);
  Claims claims = {.game = "0.77",
                   .values = values,
                   .counted = values,
                   .version = 1,
                   .heaps = HEAPS,
                   .period = 12,
                   .preperiod = 71,
                   .proved = 200,
                   .tally_at = 100};
  mutate(manifest_file(&claims), &manifests_accepted);
}

static void mutated_segments(void **state) {
  (void)state;
  uint16_t values[HEAPS];
  compute("0.007", values, 0, HEAPS);
  mutate(segment_file(values, 0, HEAPS), &segments_accepted);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(mutated_manifests),
                                     cmocka_unit_test(mutated_segments)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
