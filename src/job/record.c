#include "job/record.h"

#include "job/catalogue.h"
#include "job/json.h"

static void lower_to(json_t *object, const char *key, uint64_t heaps) {
  if (get_count(object, key) > heaps) set_count(object, key, heaps);
}

/* Going back clears a failure, unless the heap at fault is still there: that heap is then all that
 * is left to check. */
static void strike_failure(json_t *record, uint64_t heaps) {
  json_t *failed = record_failure(record);
  if (get_count(failed, "heaps") <= heaps) return;
  uint64_t heap = get_count(failed, "heap");
  if (!json_is_integer(json_object_get(failed, "heap")) || heap >= heaps ||
      text_is(failed, "level", "invariants")) {
    record_mend(record);
    return;
  }
  json_object_update_new(failed, json_pack("{ss ss so s[]}", "check", "resume", "level", "full",
                                           "heaps", count_json(heaps), "published"));
}

json_t *record_of(struct store *store) {
  json_t *record = store_record(store);
  uint64_t heaps = store_facts(store)->heaps;
  json_object_update_missing_new(record, json_pack("{s[] s[]}", "checks", "runs"));
  json_t *checks = record_checks(record);
  for (size_t i = json_array_size(checks); i-- > 0;) {
    const json_t *check = json_array_get(checks, i);
    if (text_is(check, "result", "passed") && get_count(check, "heaps") > heaps)
      json_array_remove(checks, i);
  }
  strike_failure(record, heaps);
  lower_to(record, "imported", heaps);
  lower_to(record, "period_tried", heaps);
  return record;
}

json_t *record_checks(const json_t *record) { return json_object_get(record, "checks"); }

json_t *record_rows(const json_t *record) {
  json_t *rows = json_array();
  for (size_t i = 0; i < json_array_size(record_checks(record)); i++) {
    const json_t *check = json_array_get(record_checks(record), i);
    if (!text_is(check, "result", "passed")) continue;
    const json_t *published = json_object_get(check, "published");
    for (size_t j = 0; j < json_array_size(published); j++)
      rows_insert(rows, json_array_get(published, j));
  }
  return rows;
}

json_t *record_failure(const json_t *record) { return json_object_get(record, "failed"); }

void record_add_check(json_t *record, json_t *check) {
  if (!text_is(check, "result", "passed"))
    json_object_set_new(record, "failed", json_deep_copy(check));
  json_array_append_new(record_checks(record), check);
}

void record_mend(json_t *record) { json_object_del(record, "failed"); }

void record_import(json_t *record, uint64_t heaps) { set_count(record, "imported", heaps); }

bool record_unverified(const json_t *record, uint64_t heaps) {
  uint64_t covered = 0;
  for (size_t i = 0; i < json_array_size(record_checks(record)); i++) {
    const json_t *check = json_array_get(record_checks(record), i);
    if (text_is(check, "result", "passed") && text_is(check, "level", "full") &&
        get_count(check, "from") <= covered && get_count(check, "to") > covered)
      covered = get_count(check, "to");
  }
  return covered < heaps && covered < get_count(record, "imported");
}
