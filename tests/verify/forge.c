// forge FOLDER GAME HEAPS [EDIT]...
// Writes a stored table whose checksums are all valid, whatever its edits make it say, and beside
// it the values as FOLDER.u16.  An edit is a word and numbers, joined by colons:
//
//   repeat:N:P   from heap N on, repeat with period P instead of computing
//   plant:N:V    give heap N the value V; heaps computed after it follow from that value
//   miscount:N:V tally heap N as if it had the value V
//   period:P:N:M claim period P and preperiod N, proved at M heaps
//   drop:S:K     drop K segments from segment S on
//   tally:N      store a tally of N heaps too
//   absent:N     print the least values that are no option of heap N, one a line
//   version:V, generation:G, as:GAME (the game that the manifest names)
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "model.h"

enum { SEGMENT = 1 << 20 };

static char **edits;

// Reads the numbers of the edit called `name`, and returns what follows the name, or NULL.
static const char *edit(const char *name, uint64_t *const *numbers) {
  for (char **word = edits; *word; word++) {
    char *at = strchr(*word, ':');
    if (!at || strncmp(*word, name, (size_t)(at - *word)) != 0) continue;
    for (char *end = at; *end == ':' && numbers && *numbers; numbers++)
      **numbers = strtoull(end + 1, &end, 10);
    return at + 1;
  }
  return NULL;
}
#define EDIT(name, ...) edit(name, (uint64_t *const[]){__VA_ARGS__, NULL})

static void save(const char *folder, const char *name, uint64_t number, Bytes file) {
  char path[4096];
  int length = snprintf(path, sizeof path - 32, "%s%s", folder, name);
  if (number != UINT64_MAX) snprintf(path + length, 32, "%010" PRIu64, number);
  FILE *out = fopen(path, "wb");
  if (!out || fwrite(file.bytes, 1, file.size, out) != file.size || fclose(out)) {
    perror(path);
    exit(1);
  }
  free(file.bytes);
}

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  const char *folder = argv[1], *game = argv[2];
  edits = argv + 4;
  Claims c = {.game = game, .version = 1, .generation = 1, .heaps = strtoull(argv[3], NULL, 10)};
  uint64_t computed = c.heaps, period = 0, planted = c.heaps, miscounted = c.heaps, value = 0;
  uint16_t *values = calloc(c.heaps + 1, 2), *counted = calloc(c.heaps + 1, 2);
  if (!values || !counted) abort();
  EDIT("repeat", &computed, &period);
  EDIT("plant", &planted, &value);
  compute(game, values, 0, planted < computed ? planted : computed);
  values[planted] = (uint16_t)value;
  if (planted < computed) compute(game, values, planted + 1, computed);
  for (uint64_t heap = computed; heap < c.heaps; heap++) values[heap] = values[heap - period];
  values[planted] = (uint16_t)value;
  memcpy(counted, values, 2 * c.heaps);
  if (EDIT("miscount", &miscounted, &value)) counted[miscounted] = (uint16_t)value;
  EDIT("period", &c.period, &c.preperiod, &c.proved);
  EDIT("drop", &c.first_dropped, &c.dropped);
  EDIT("tally", &c.tally_at);
  EDIT("version", &c.version);
  EDIT("generation", &c.generation);
  if (edit("as", NULL)) c.game = edit("as", NULL);
  uint64_t asked = 0;
  if (EDIT("absent", &asked)) {
    static uint32_t moves[MODEL_VALUES];
    count_options(game, values, asked, moves);
    for (unsigned i = 0, least = 0; i < 16; i++, least++)
      printf("%u\n", least = first_absent(moves, least));
  }
  c.values = values, c.counted = counted;

  char segments[4096];
  snprintf(segments, sizeof segments, "%s/segments", folder);
  mkdir(folder, 0777), mkdir(segments, 0777);
  for (uint64_t segment = 0; segment < c.heaps / SEGMENT; segment++)
    if (segment - c.first_dropped >= c.dropped)
      save(folder, "/segments/", segment,
           segment_file(values + segment * SEGMENT, segment * SEGMENT, SEGMENT));
  uint64_t tail = c.heaps % SEGMENT, sealed = c.heaps - tail;
  if (tail) save(folder, "/tail-", c.generation, segment_file(values + sealed, sealed, tail));
  save(folder, "/manifest", UINT64_MAX, manifest_file(&c));
  save(folder, ".u16", UINT64_MAX, (Bytes){(uint8_t *)values, 2 * c.heaps});
  free(counted);
  return 0;
}
