#include "job/catalogue.h"

#include <strings.h>

#include "base/machine.h"
#include "base/quantity.h"
#include "job/json.h"
#include "job/reader.h"

static json_t *parse_text(const char *text, struct failure *failure) {
  json_t *value = json_string(text);
  if (!value) failure_set(failure, STATUS_USAGE, "this is not UTF-8 text");
  return value;
}

static json_t *parse_game(const char *text, struct failure *failure) {
  struct game game;
  return game_parse(text, &game, failure) ? json_string(game.name) : NULL;
}

static json_t *parse_count(const char *text, struct failure *failure) {
  uint64_t count = 0;
  if (!count_parse(text, &count, failure)) return NULL;
  if (count <= INT64_MAX) return count_json(count);
  failure_set(failure, STATUS_USAGE, "'%.60s' is too large", text);
  return NULL;
}

static json_t *parse_mask(const char *text, struct failure *failure) {
  unsigned mask = 0;
  return mask_parse(text, &mask, failure) ? json_sprintf("0x%x", mask) : NULL;
}

static json_t *parse_class(const char *text, struct failure *failure) {
  if (strcasecmp(text, "value") == 0) return json_string("value");
  if (strcasecmp(text, "position") == 0) return json_string("position");
  failure_set(failure, STATUS_USAGE, "'%.60s' is neither value nor position", text);
  return NULL;
}

static const struct field {
  const char *key;
  json_t *(*parse)(const char *text, struct failure *failure);
} FIELDS[] = {
    {"game", parse_game},        {"source", parse_text},     {"credit", parse_text},
    {"heaps", parse_count},      {"period", parse_count},    {"preperiod", parse_count},
    {"mask", parse_mask},        {"class", parse_class},     {"rare_count", parse_count},
    {"last_rare", parse_count},  {"max_value", parse_count}, {"max_index", parse_count},
    {"zero_count", parse_count}, {"last_zero", parse_count}, {NULL, NULL},
};

static const char *field_name(int index) { return FIELDS[index].key; }

static bool read_fields(struct reader *reader, json_t *row) {
  struct keys keys = {.name = field_name};
  int index = 0;
  while (reader_key(reader, &keys, &index)) {
    if (index == END_OF_MAPPING) return true;
    const char *key = FIELDS[index].key;
    const char *text = reader_scalar(reader, key);
    if (!text) return false;
    if (json_object_set_new(row, key, FIELDS[index].parse(text, reader->failure)))
      return reader_blame(reader, key);
  }
  return false;
}

static const char *row_fault(const json_t *row, bool in_job) {
  bool limited = json_object_get(row, "heaps");
  bool period = json_object_get(row, "period");
  bool preperiod = json_object_get(row, "preperiod");
  if (!in_job && !json_object_get(row, "game")) return "a row needs a game";
  if (!in_job && !json_object_get(row, "source")) return "a row needs a source";
  if (limited == period || period != preperiod)
    return "a row needs either heaps, or period with preperiod";
  if (!get_count(row, limited ? "heaps" : "period"))
    return "a row's heaps or period must be at least 1";
  return NULL;
}

json_t *row_read(struct reader *reader, bool in_job) {
  size_t line = reader_line(reader);
  json_auto_t *row = json_object();
  const char *fault = "a row is a mapping of keys to values";
  if (reader->event.type == YAML_MAPPING_START_EVENT) {
    if (!read_fields(reader, row)) return NULL;
    fault = row_fault(row, in_job);
  }
  if (!fault) return json_incref(row);
  reader_complain(reader, line, "%s", fault);
  return NULL;
}

static bool read_rows(struct reader *reader, void *rows) {
  if (reader->event.type != YAML_SEQUENCE_START_EVENT)
    return reader_fail(reader, reader_line(reader),
                       "a catalogue is a list of rows, each starting with '- '");
  while (reader_next(reader)) {
    if (reader->event.type == YAML_SEQUENCE_END_EVENT) return true;
    if (json_array_append_new(rows, row_read(reader, false))) return false;
  }
  return false;
}

json_t *catalogue_load(const char *path, struct failure *failure) {
  char shipped[PATH_MAX];
  if (!path && !machine_find_beside("published.yaml", shipped) &&
      !machine_find_beside("../share/octab/published.yaml", shipped)) {
    failure_set(failure, STATUS_RESOURCES,
                "cannot find the catalogue published.yaml beside this program or in "
                "../share/octab; name one with --published");
    return NULL;
  }
  json_auto_t *rows = json_array();
  return reader_run(path ? path : shipped, NULL, read_rows, rows, failure) ? json_incref(rows)
                                                                           : NULL;
}

json_t *catalogue_rows(const json_t *catalogue, const struct game *game) {
  json_t *rows = json_array();
  for (size_t i = 0; i < json_array_size(catalogue); i++) {
    json_t *row = json_array_get(catalogue, i);
    if (text_is(row, "game", game->name)) rows_insert(rows, row);
  }
  return rows;
}

uint64_t row_limit(const json_t *row) {
  return json_object_get(row, "heaps") ? get_count(row, "heaps") : UINT64_MAX;
}

void rows_insert(json_t *rows, json_t *row) {
  size_t place = 0;
  for (; place < json_array_size(rows); place++) {
    const json_t *other = json_array_get(rows, place);
    if (json_equal(other, row)) return;
    if (row_limit(other) > row_limit(row)) break;
  }
  json_array_insert(rows, place, row);
}

json_t *rows_within(const json_t *rows, uint64_t heaps, bool period_proved) {
  json_t *within = json_array();
  for (size_t i = 0; i < json_array_size(rows); i++) {
    json_t *row = json_array_get(rows, i);
    if (row_limit(row) == UINT64_MAX ? period_proved : row_limit(row) <= heaps)
      json_array_append(within, row);
  }
  return within;
}

uint64_t rows_last_limit(const json_t *rows, uint64_t heaps) {
  for (size_t i = json_array_size(rows); i-- > 0;)
    if (row_limit(json_array_get(rows, i)) < heaps) return row_limit(json_array_get(rows, i));
  return 0;
}

uint64_t rows_next_limit(const json_t *rows, uint64_t heaps) {
  for (size_t i = 0; i < json_array_size(rows); i++)
    if (row_limit(json_array_get(rows, i)) > heaps) return row_limit(json_array_get(rows, i));
  return UINT64_MAX;
}
