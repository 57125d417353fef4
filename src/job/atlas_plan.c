#include "job/atlas_plan.h"

#include "base/quantity.h"
#include "store/store.h"
#include "text/yaml.h"

enum { DIGITS, FURTHER };
enum { MOST_RARE, HEAPS };

static const char *plan_key(int key) { return (const char *[]){"digits", "further", NULL}[key]; }
static const char *tier_key(int key) { return (const char *[]){"most_rare", "heaps", NULL}[key]; }

static bool read_count(struct reader *reader, const char *key, uint64_t least, uint64_t most,
                       uint64_t *count) {
  const char *text = reader_scalar(reader, key);
  return text &&
         (count_within(text, least, most, count, reader->failure) || reader_blame(reader, key));
}

static bool read_tier(struct reader *reader, struct tier *tier) {
  size_t line = reader_line(reader);
  struct keys keys = {.name = tier_key};
  bool is_mapping = reader->event.type == YAML_MAPPING_START_EVENT;
  for (int key = 0; is_mapping;) {
    if (!reader_key(reader, &keys, &key)) return false;
    if (key == END_OF_MAPPING) break;
    if (!read_count(reader, tier_key(key), key == HEAPS ? 1 : 0, STORE_MAX_HEAPS,
                    key == HEAPS ? &tier->heaps : &tier->most_rare))
      return false;
  }
  return keys.seen == (1 << MOST_RARE | 1 << HEAPS) ||
         reader_fail(reader, line, "each entry of further needs most_rare and heaps");
}

static bool read_tiers(struct reader *reader, struct atlas_plan *plan) {
  if (reader->event.type != YAML_SEQUENCE_START_EVENT)
    return reader_fail(reader, reader_line(reader),
                       "further is a list, each entry starting with '- '");
  while (reader_next(reader)) {
    if (reader->event.type == YAML_SEQUENCE_END_EVENT) return true;
    if (plan->tiers == MOST_TIERS)
      return reader_fail(reader, reader_line(reader),
                         "further has too many entries; the limit is %d", MOST_TIERS);
    if (!read_tier(reader, &plan->tier[plan->tiers++])) return false;
  }
  return false;
}

bool atlas_plan_read(struct reader *reader, struct atlas_plan *plan) {
  size_t line = reader_line(reader);
  uint64_t digits = 0;
  struct keys keys = {.name = plan_key};
  bool is_mapping = reader->event.type == YAML_MAPPING_START_EVENT;
  for (int key = 0; is_mapping;) {
    if (!reader_key(reader, &keys, &key)) return false;
    if (key == END_OF_MAPPING) break;
    if (!(key == FURTHER ? read_tiers(reader, plan)
                         : read_count(reader, "digits", 1, SURVEY_MOST_DIGITS, &digits)))
      return false;
  }
  plan->digits = (unsigned)digits;
  return digits ||
         reader_fail(reader, line, "atlas is a mapping that has digits, such as {digits: 3}");
}

uint64_t atlas_plan_target(const struct atlas_plan *plan, uint64_t heaps, uint64_t rare_count) {
  for (unsigned i = 0; i < plan->tiers; i++)
    if (rare_count <= plan->tier[i].most_rare && plan->tier[i].heaps > heaps)
      heaps = plan->tier[i].heaps;
  return heaps;
}
