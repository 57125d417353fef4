/* An input is a tail file followed by a manifest.  Their closing hashes are put right, so that a
 * change reaches the fields behind them.  It is also read as a b-file.  Writes to the working
 * directory. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "job/record_json.h"
#include "store/folder.h"
#include "store/foreign.h"

enum { GENERATION_OFFSET = 88, PIECE = 64 };

unsigned fuzz_opened;

static void write_rehashed(const char *path, const uint8_t *data, size_t size) {
  size_t hashed = size < HASH_SIZE ? 0 : size - HASH_SIZE;
  struct hash hash = hash_bytes(data, hashed);
  FILE *file = fopen(path, "wb");
  if (!file) abort();
  fwrite(data, 1, hashed, file);
  fwrite(hash.byte, 1, HASH_SIZE, file);
  if (fclose(file) != 0) abort();
}

static void use_table(struct store *store) {
  struct failure failure;
  const struct store_facts *facts = store_facts(store);
  uint16_t values[PIECE];
  uint64_t far = facts->period.period ? UINT64_C(1) << 63 : facts->heaps - facts->heaps / 4096;
  period_read(facts->period, store_source(store), far, far + PIECE, values, &failure);
  struct tally tally;
  if (store_tally_at(store, facts->heaps - (facts->heaps > 0), (struct stop){0}, &tally, &failure))
    tally_free(&tally);
  struct record record;
  if (record_load(store, &record, &failure))
    summary_of_table(store, &record, &(struct summary){0}, &failure);
  record_unverified(&record, facts->heaps);
  record_free(&record);
}

static void read_as_table(const uint8_t *data, size_t size) {
  const uint8_t *manifest = memmem(data, size, "OCTABMAN", SIGNATURE_SIZE);
  if (!manifest) return;
  struct cursor header = {manifest, data + size, false};
  cursor_bytes(&header, GENERATION_OFFSET);
  struct path tail = tail_path(".", cursor_number(&header, 8));
  write_rehashed(tail.text, data, (size_t)(manifest - data));
  write_rehashed(MANIFEST, manifest, (size_t)(data + size - manifest));
  struct failure failure;
  struct store *store = store_open(".", &failure);
  fuzz_opened += store != NULL;
  if (store) use_table(store);
  store_close(store);
  remove(tail.text);
  remove(MANIFEST);
}

static void read_as_bfile(const uint8_t *data, size_t size) {
  struct foreign file = {fmemopen((void *)data, size, "r"), "input", true, 0, 0};
  if (!file.stream) abort();
  struct failure failure;
  uint16_t values[2];
  for (size_t count = 1; count && foreign_read(&file, values, 2, &count, &failure);) continue;
  fclose(file.stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  read_as_table(data, size);
  read_as_bfile(data, size);
  return 0;
}
