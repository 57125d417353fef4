/* An input is a table's files end to end: `hashes`, segments and tails, `waypoints`, and the
 * manifest. It is cut at their signatures, and the closing hashes are put right, so that a change
 * reaches the fields behind them.  It is also read as another program's table.  Writes to the
 * working directory. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "results/record_json.h"
#include "results/summary.h"
#include "store/file.h"
#include "store/folder.h"
#include "text/value_file.h"

#define FOLDER "fuzzed"

enum { GENERATION_OFFSET = 88, WAYPOINTS_HASH_OFFSET = 224, PIECE = 64, POLLS = 3 };

unsigned fuzz_opened;

static void write_file(struct path path, const char *mode, const uint8_t *data, size_t size) {
  FILE *file = fopen(path.text, mode);
  if (!file) abort();
  fwrite(data, 1, size, file);
  if (fclose(file) != 0) abort();
}

static uint64_t field(const uint8_t *start, const uint8_t *end, size_t offset, unsigned size) {
  struct cursor cursor = {start, end};
  uint64_t number = 0;
  return cursor_skip(&cursor, offset) && cursor_copy(&cursor, &number, size) ? number : 0;
}

static void write_table(uint8_t *data, uint8_t *manifest, uint8_t *end) {
  struct hasher closing = {0};
  struct failure failure;
  if (!hasher_start(&closing, &failure)) abort();
  mkdir(FOLDER, 0777);
  mkdir(FOLDER "/" SEGMENTS, 0777);
  uint8_t *start = find_bytes(data, (size_t)(end - data), "OCTAB", 5);
  write_file(path_in(FOLDER, HASHES), "wb", data, (size_t)(start - data));
  write_file(path_in(FOLDER, WAYPOINTS), "wb", data, 0);
  for (uint8_t *next; start < manifest; start = next) {
    next = find_bytes(start + 1, (size_t)(end - start - 1), "OCTAB", 5);
    size_t size = (size_t)(next - start);
    if (size < HASH_SIZE) continue;
    put_closing_hash(next - HASH_SIZE, start);
    if (start[5] == 'W') {
      hasher_add(&closing, next - HASH_SIZE, HASH_SIZE);
      write_file(path_in(FOLDER, WAYPOINTS), "ab", start, size);
    } else if (field(start, next, 12, 4) == SEGMENT_HEAPS) {
      write_file(segment_path(FOLDER, field(start, next, 16, 4) / SEGMENT_HEAPS), "wb", start,
                 size);
    } else {
      write_file(tail_path(FOLDER, field(manifest, end, GENERATION_OFFSET, 4)), "wb", start, size);
    }
  }
  struct hash hash = hasher_result(&closing);
  if (field(manifest, end, 8, 4) > 1 && end - manifest >= WAYPOINTS_HASH_OFFSET + HASH_SIZE)
    memcpy(manifest + WAYPOINTS_HASH_OFFSET, &hash, HASH_SIZE);
  if (end - manifest >= HASH_SIZE) put_closing_hash(end - HASH_SIZE, manifest);
  write_file(path_in(FOLDER, MANIFEST), "wb", manifest, (size_t)(end - manifest));
  hasher_free(&closing);
}

/* A replay is cut short, as a whole leg would take too long. */
static bool soon(void *polls) { return ++*(int *)polls % POLLS == 0; }

static void use_table(struct store *store) {
  struct failure failure;
  const struct store_facts *facts = store_facts(store);
  uint16_t values[PIECE];
  int polls = 0;
  store_set_stop(store, (struct stop){soon, &polls});
  uint64_t far = facts->period.period ? UINT64_C(1) << 63 : facts->heaps - facts->heaps / 4096;
  period_read(facts->period, store_source(store), far, far + PIECE, values, &failure);
  uint64_t middle = (facts->dropped_from + facts->dropped_to) / 2;
  if (middle) store_read(store, middle, middle + PIECE, values, &failure);
  struct tally tally;
  if (store_round_to_tally(store, &middle, &failure) &&
      store_tally_at(store, middle ? middle : facts->heaps / 4096, &tally, &failure))
    tally_free(&tally);
  struct record record;
  struct summary summary;
  if (record_load(store, &record, &failure)) {
    summary_of_table(store, &record, &summary, &failure);
    record_unverified(&record, facts->heaps);
  }
  record_free(&record);
}

static void read_as_table(const uint8_t *input, size_t size) {
  uint8_t *data = malloc(size);
  if (!data) abort();
  uint8_t *manifest = find_bytes(memcpy(data, input, size), size, "OCTABMAN", SIGNATURE_SIZE);
  if (manifest) write_table(data, manifest, data + size);
  free(data);
  if (!manifest) return;
  struct failure failure;
  struct store *store = store_open(FOLDER, &failure);
  fuzz_opened += store != NULL;
  if (store) use_table(store);
  store_close(store);
  folder_prune(FOLDER, (struct saves){0}, NULL, &failure);
}

static void read_as_values(enum value_format format) {
  static struct text_stream stream;
  struct failure failure;
  struct game game;
  if (!game_parse("0.77", &game, &failure) || !stream_open(&stream, "input", &failure)) abort();
  struct value_file file = {.game = &game, .format = format, .stream = &stream};
  uint16_t values[MOST_HEAPS_LACKED + 1];
  for (size_t count = 1; count && value_file_read(&file, values, MOST_HEAPS_LACKED + 1, &count);)
    continue;
  stream_close(&stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  read_as_table(data, size);
  write_file(path_in(".", "input"), "wb", data, size);
  for (enum value_format format = 0; format < VALUE_FORMATS; format++) read_as_values(format);
  return 0;
}
