/* Counts, for each value, the pairs of heaps in a stored table whose values XOR to it.  A split
 * gives a value only by way of such a pair, so a value with few pairs is one that a heap may lack
 * among its options, and so take as its own.  The two heaps of a pair differ, and neither is 0.
 *
 *   cc pairs.c $(pkg-config --cflags --libs octab) -o pairs
 *   ./pairs checkpoints/0.606 > pairs.csv
 */
#include <inttypes.h>
#include <octab/octab.h>
#include <stdio.h>

enum { PIECE = 1024, VALUES = UINT16_MAX + 1 };

static bool count_heaps(struct octab_table *table, uint64_t *holding, struct octab_error *error) {
  uint64_t heaps = octab_table_heaps(table);
  if (heaps > UINT64_C(1) << 32) {
    *error = (struct octab_error){OCTAB_BAD_INPUT, "past 2^32 heaps the counts need over 64 bits"};
    return false;
  }
  for (uint64_t from = 1; from < heaps; from += PIECE) {
    uint16_t values[PIECE];
    uint64_t to = heaps - from < PIECE ? heaps : from + PIECE;
    if (!octab_table_read(table, from, to, values, error)) return false;
    for (uint64_t i = 0; i < to - from; i++) holding[values[i]]++;
  }
  return true;
}

static void print_pairs(const uint64_t *holding) {
  /* No XOR reaches the power of two above the largest value. */
  unsigned bound = 1;
  for (unsigned value = 1; value < VALUES; value++)
    while (holding[value] && bound <= value) bound *= 2;
  puts("value,heaps,pairs");
  for (unsigned value = 0; value < bound; value++) {
    uint64_t ordered = 0;
    for (unsigned part = 0; part < bound; part++)
      ordered += holding[part] * (holding[part ^ value] - (value == 0));
    printf("%u,%" PRIu64 ",%" PRIu64 "\n", value, holding[value], ordered / 2);
  }
}

int main(int argc, char **argv) {
  static uint64_t holding[VALUES];
  struct octab_error error = {OCTAB_BAD_INPUT, "usage: pairs TABLE"};
  struct octab_table *table = argc == 2 ? octab_table_open(argv[1], &error) : NULL;
  if (!table || !count_heaps(table, holding, &error)) {
    fprintf(stderr, "pairs: %s\n", error.message);
    octab_table_close(table);
    return (int)error.status;
  }
  octab_table_close(table);
  print_pairs(holding);
  return 0;
}
