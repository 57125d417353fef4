#include "results/record.h"

#include <string.h>

#include "base/arithmetic.h"

const char *const LEVEL_NAMES[] = {"none", "invariants", "rare", "sample", "full", NULL};
const char *const CHECK_NAMES[] = {"gate", "period", "verify", "resume", NULL};

bool texts_add(struct texts *texts, const char *text, struct pool *pool, struct failure *failure) {
  for (size_t i = 0; i < texts->count; i++)
    if (strcmp(texts->text[i], text) == 0) return true;
  const char **all = pool_grow(pool, texts->text, texts->count, sizeof *all, failure);
  if (all) all[texts->count] = pool_print(pool, failure, "%s", text);
  if (!all || !all[texts->count]) return false;
  *texts = (struct texts){all, texts->count + 1};
  return true;
}

void record_free(struct record *record) {
  pool_free(&record->pool);
  json_decref(record->runs);
  *record = (struct record){0};
}

bool record_add_check(struct record *record, const struct check *check, struct failure *failure) {
  struct check *all = pool_grow(&record->pool, record->check, record->checks, sizeof *all, failure);
  if (!all) return false;
  record->check = all;
  for (size_t i = 0; i < record->checks; i++)
    if (all[i].kind == check->kind && all[i].heaps == check->heaps && all[i].level <= check->level)
      all[i].owed = false;
  all[record->checks++] = *check;
  if (check->passed) return true;
  struct check *failed = pool_take(&record->pool, sizeof *failed, failure);
  if (failed) *(record->failed = failed) = *check;
  return failed;
}

bool record_is_sound(const struct record *record, const char *folder, struct failure *failure) {
  return !record->failed ||
         fail(failure, STATUS_CHECK_FAILED, "%s has failed a check, so its values may be wrong: %s",
              folder, record->failed->message);
}

static void forget_passes_beyond(struct record *record, uint64_t heaps) {
  size_t kept = 0;
  for (size_t i = 0; i < record->checks; i++)
    if (!record->check[i].passed || record->check[i].heaps <= heaps)
      record->check[kept++] = record->check[i];
  record->checks = kept;
  record->period_tried = least(record->period_tried, heaps);
}

void record_forget_passes(struct record *record) { forget_passes_beyond(record, 0); }

void record_shorten(struct record *record, uint64_t heaps) {
  forget_passes_beyond(record, heaps);
  record->imported = least(record->imported, heaps);
  record->inherited.heaps = least(record->inherited.heaps, heaps);
}

/* A failure that names no heap leaves in doubt all those past the last check that passed. */
static uint64_t first_in_doubt(const struct record *record) {
  if (record->failed->heap.known) return record->failed->heap.value;
  uint64_t first = 0;
  for (size_t i = 0; i < record->checks; i++)
    if (record->check[i].passed && record->check[i].heaps > first) first = record->check[i].heaps;
  return first;
}

void record_rewind(struct record *record, uint64_t heaps) {
  bool lifted = record->failed && record->failed->heaps > heaps && heaps <= first_in_doubt(record);
  record_shorten(record, heaps);
  for (size_t i = record->checks; lifted && record->failed && i-- > 0;)
    if (!record->check[i].passed) {
      record->check[i].owed = true;
      record->failed = NULL;
    }
}

const struct check *record_owed(const struct record *record) {
  const struct check *first = NULL;
  for (size_t i = 0; i < record->checks; i++)
    if (record->check[i].owed && (!first || record->check[i].heaps < first->heaps))
      first = &record->check[i];
  return first;
}

const struct check *record_matched(const struct record *record, const struct row *row) {
  for (size_t i = record->checks; i-- > 0;)
    if (record->check[i].passed && rows_have(record->check[i].published, row))
      return &record->check[i];
  return NULL;
}

bool record_matched_depth(const struct record *record, const struct row *row) {
  for (const struct check *check = record->check; check < record->check + record->checks; check++)
    if (check->established.depth.known && rows_have(check->published, row) &&
        (row->heaps ? row->heaps == check->heaps : check->established.proved))
      return true;
  return false;
}

bool record_rows(struct record *record, struct published_rows *rows, struct failure *failure) {
  *rows = (struct published_rows){0};
  for (size_t i = 0; i < record->checks; i++) {
    const struct check *check = &record->check[i];
    for (size_t j = 0; check->passed && j < check->published.count; j++)
      if (!rows_insert(rows, &check->published.row[j], &record->pool, failure)) return false;
  }
  return true;
}

uint64_t record_recomputed(const struct record *record) {
  uint64_t covered = 0;
  for (size_t i = 0; i < record->checks; i++) {
    const struct established *known = &record->check[i].established;
    if (known->from <= covered && known->to > covered) covered = known->to;
  }
  return covered;
}

bool record_unverified(const struct record *record, uint64_t heaps) {
  uint64_t covered = record_recomputed(record);
  return covered < heaps && covered < record->imported;
}
