/* Lists the heaps that lose for the player to move, by way of liboctab.
 *
 *   cc zeros.c $(pkg-config --cflags --libs octab) -o zeros
 *   ./zeros 0.07 100              computes 100 heaps
 *   ./zeros checkpoints/0.04      reads a stored table
 */
#include <inttypes.h>
#include <octab/octab.h>
#include <stdio.h>
#include <stdlib.h>

enum { PIECE = 4096 };

static void print_zeros(const uint16_t *values, uint64_t from, uint64_t to) {
  for (uint64_t heap = from; heap < to; heap++)
    if (values[heap - from] == 0) printf("%" PRIu64 "\n", heap);
}

static bool from_code(const char *code, uint64_t heaps, struct octab_error *error) {
  uint16_t *values = calloc(heaps, sizeof *values);
  if (!values) {
    *error = (struct octab_error){OCTAB_RESOURCES, "out of memory"};
    return false;
  }
  struct octab_game *game = octab_game_parse(code, error);
  bool done = game && octab_compute(game, heaps, 2, values, error);
  if (done) print_zeros(values, 0, heaps);
  octab_game_free(game);
  free(values);
  return done;
}

static bool from_table(const char *folder, struct octab_error *error) {
  struct octab_table *table = octab_table_open(folder, error);
  if (!table) return false;
  uint64_t heaps = octab_table_heaps(table);
  fprintf(stderr, "%s, %" PRIu64 " heaps\n", octab_game_name(octab_table_game(table)), heaps);
  bool done = true;
  for (uint64_t from = 0; done && from < heaps; from += PIECE) {
    uint16_t values[PIECE];
    uint64_t to = heaps - from < PIECE ? heaps : from + PIECE;
    done = octab_table_read(table, from, to, values, error);
    if (done) print_zeros(values, from, to);
  }
  octab_table_close(table);
  return done;
}

int main(int argc, char **argv) {
  struct octab_error error = {OCTAB_BAD_INPUT, "usage: zeros GAME HEAPS | zeros TABLE"};
  if (argc == 2 && from_table(argv[1], &error)) return 0;
  if (argc == 3 && from_code(argv[1], strtoull(argv[2], NULL, 10), &error)) return 0;
  fprintf(stderr, "zeros: %s\n", error.message);
  return (int)error.status;
}
