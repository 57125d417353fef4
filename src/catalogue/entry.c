#include "catalogue/entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "catalogue/list_file.h"
#include "text/yaml.h"

enum { LARGEST_SHIFT = 1000 };

/* The figures follow these. */
enum key {
  KEY_GAME,
  KEY_SOURCE,
  KEY_CREDIT,
  KEY_SECOND_HAND,
  KEY_LEAST,
  KEY_HEAPS,
  KEY_FURTHEST,
  KEY_SAME_AS,
  KEY_SHIFT,
  KEY_DIGEST,
  KEY_HISTOGRAM,
  KEY_RARE_HEAPS,
  KEY_DEPTH,
  KEY_FIGURES
};

static const char *key_name(int key) {
  static const char *const NAMES[KEY_FIGURES] = {
      "game",    "source", "credit", "second_hand", "least",      "heaps", "furthest",
      "same_as", "shift",  "digest", "histogram",   "rare_heaps", "depth"};
  if (key < KEY_FIGURES) return NAMES[key];
  return key < KEY_FIGURES + FIGURE_COUNT ? FIGURE_KEYS[key - KEY_FIGURES] : NULL;
}

static bool parse_count(const char *text, uint64_t *count, struct failure *failure) {
  struct maybe number;
  bool parsed = figure_parse(FIGURE_RARE_COUNT, text, &number, failure);
  *count = number.value;
  return parsed;
}

static bool is_truth_value(const char *text, struct failure *failure) {
  return strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0 ||
         fail(failure, STATUS_USAGE, "'%.60s' is neither true nor false", text);
}

static bool parse_shift(const char *text, int *shift, struct failure *failure) {
  char *end = NULL;
  long number = strtol(text, &end, 10);
  *shift = (int)number;
  return (!*end && number >= -LARGEST_SHIFT && number <= LARGEST_SHIFT) ||
         fail(failure, STATUS_USAGE, "'%.60s' is not a whole number from -1,000 to 1,000", text);
}

static bool parse_digest(const char *text, char digest[HASH_TEXT_SIZE], struct failure *failure) {
  int length = 0;
  for (; length < HASH_TEXT_SIZE - 1 && isxdigit((unsigned char)text[length]); length++)
    digest[length] = (char)tolower((unsigned char)text[length]);
  return (length == HASH_TEXT_SIZE - 1 && !text[length]) ||
         fail(failure, STATUS_USAGE, "'%.60s' is not 32 hexadecimal digits", text);
}

/* A catalogue's files are found from its own folder. */
static bool name_file(struct reader *reader, bool in_job, const char *name, const char **path) {
  const char *slash = strrchr(reader->name, '/');
  *path = reader_expand(reader->pool, name, in_job, reader->failure);
  if (*path && **path != '/' && !in_job && slash)
    *path = pool_print(reader->pool, reader->failure, "%.*s/%s", (int)(slash - reader->name),
                       reader->name, name);
  return *path;
}

static bool parse_value(struct reader *reader, bool in_job, int key, const char *text,
                        struct entry *entry) {
  struct row *row = &entry->row;
  struct failure *failure = reader->failure;
  switch (key) {
  case KEY_GAME:
    return game_parse(text, &entry->game, failure) &&
           (row->game = pool_print(reader->pool, failure, "%s", entry->game.name));
  case KEY_SOURCE:
    return (row->source = pool_print(reader->pool, failure, "%s", text));
  case KEY_CREDIT:
    return (row->credit = pool_print(reader->pool, failure, "%s", text));
  case KEY_SECOND_HAND:
    row->second_hand = strcasecmp(text, "true") == 0;
    return is_truth_value(text, failure);
  case KEY_LEAST:
    row->not_least = strcasecmp(text, "false") == 0;
    return is_truth_value(text, failure);
  case KEY_HEAPS:
    return parse_count(text, &row->heaps, failure);
  case KEY_DEPTH:
    return figure_parse(FIGURE_RARE_COUNT, text, &row->depth, failure);
  case KEY_FURTHEST:
    return parse_count(text, &entry->furthest, failure);
  case KEY_SAME_AS:
    return game_parse(text, &entry->same_as, failure);
  case KEY_SHIFT:
    return parse_shift(text, &entry->shift, failure);
  case KEY_DIGEST:
    return parse_digest(text, row->digest, failure);
  case KEY_HISTOGRAM:
    return name_file(reader, in_job, text, &entry->histogram_file);
  case KEY_RARE_HEAPS:
    return name_file(reader, in_job, text, &entry->rare_file);
  default:
    return figure_parse((enum figure)(key - KEY_FIGURES), text, &row->figure[key - KEY_FIGURES],
                        failure);
  }
}

static bool read_list(struct reader *reader, int key, struct list *list) {
  uint64_t *item = NULL;
  for (size_t count = 0; reader_next(reader); count++) {
    item = pool_grow(reader->pool, item, count, sizeof *item, reader->failure);
    if (!item) return false;
    if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
      *list = list_of(item, count);
      return true;
    }
    const char *text = reader_scalar(reader, key_name(key));
    if (!text) return false;
    if (!parse_count(text, &item[count], reader->failure))
      return reader_blame(reader, key_name(key));
    if (key == KEY_HISTOGRAM && count == VALUE_LIMIT)
      return reader_fail(reader, reader_line(reader), "histogram: a value is at most 65,535");
    if (key == KEY_RARE_HEAPS && count && item[count] <= item[count - 1])
      return reader_fail(reader, reader_line(reader), "rare_heaps: the heaps must rise");
  }
  return false;
}

static bool read_value(struct reader *reader, bool in_job, int key, struct entry *entry) {
  if (reader->event.type == YAML_SEQUENCE_START_EVENT &&
      (key == KEY_HISTOGRAM || key == KEY_RARE_HEAPS))
    return read_list(reader, key,
                     key == KEY_HISTOGRAM ? &entry->row.histogram : &entry->row.rare_heaps);
  const char *text =
      (key == KEY_GAME || key == KEY_SAME_AS ? reader_game : reader_scalar)(reader, key_name(key));
  return text &&
         (parse_value(reader, in_job, key, text, entry) || reader_blame(reader, key_name(key)));
}

static bool has(uint32_t seen, int key) { return seen >> key & 1; }

static const char *fault_of(const struct entry *entry, uint32_t seen, bool in_job) {
  const struct row *row = &entry->row;
  bool period = row->figure[FIGURE_PERIOD].known, figures = seen >> KEY_DIGEST;
  bool gates = !has(seen, KEY_FURTHEST) && !has(seen, KEY_SAME_AS);
  if (!in_job && !has(seen, KEY_GAME)) return "a row needs a game";
  if (!in_job && !has(seen, KEY_SOURCE)) return "a row needs a source";
  if (has(seen, KEY_SHIFT) && !has(seen, KEY_SAME_AS)) return "shift goes with same_as";
  if (has(seen, KEY_LEAST) && !period) return "least goes with period and preperiod";
  if (!gates && in_job) return "furthest and same_as gate nothing, so they belong in a catalogue";
  if (!gates &&
      (figures || has(seen, KEY_HEAPS) || has(seen, KEY_FURTHEST) == has(seen, KEY_SAME_AS)))
    return "furthest and same_as each need a row of their own, with no heaps and no figure";
  if (has(seen, KEY_FURTHEST) && !entry->furthest) return "furthest must be at least 1";
  if (!gates) return NULL;
  if (has(seen, KEY_HEAPS) == period || period != row->figure[FIGURE_PREPERIOD].known)
    return "a row needs either heaps, or period with preperiod";
  if (!row->heaps && !row->figure[FIGURE_PERIOD].value)
    return "a row's heaps or period must be at least 1";
  if (!figures) return "a row needs a figure to compare, such as max_value or rare_count";
  if (period && (has(seen, KEY_HISTOGRAM) || has(seen, KEY_DIGEST)))
    return "a histogram or a digest needs heaps, not a period";
  return NULL;
}

static bool lists_fit(const struct entry *entry, struct failure *failure) {
  const struct row *row = &entry->row;
  uint64_t sum = 0;
  for (size_t i = 0; i < row->histogram.count && sum <= INT64_MAX; i++)
    sum += row->histogram.item[i];
  if (row->histogram.given && sum != row->heaps)
    return fail(failure, STATUS_USAGE,
                "%s: the histogram sums to %s, but heaps is %s; heap 0 counts", entry->place,
                count_text(sum).text, count_text(row->heaps).text);
  return !row->rare_heaps.count || row->rare_heaps.last < row_limit(row) ||
         fail(failure, STATUS_USAGE, "%s: the rare heap %s is not among the row's %s heaps",
              entry->place, count_text(row->rare_heaps.last).text, count_text(row->heaps).text);
}

bool entry_read(struct reader *reader, bool in_job, struct entry *entry) {
  size_t line = reader_line(reader);
  if (reader->event.type != YAML_MAPPING_START_EVENT)
    return reader_fail(reader, line, "a row is a mapping of keys to values");
  *entry = (struct entry){.row = {.game = "", .source = "the job", .credit = "", .cousin = ""}};
  struct keys keys = {.name = key_name};
  for (int key = 0; key != END_OF_MAPPING;)
    if (!reader_key(reader, &keys, &key) ||
        (key != END_OF_MAPPING && !read_value(reader, in_job, key, entry)))
      return false;
  const char *fault = fault_of(entry, keys.seen, in_job);
  if (fault) return reader_fail(reader, line, "%s", fault);
  entry->cousin_key = cousin_key_of(&entry->game);
  entry->place = pool_print(reader->pool, reader->failure, "%s:%zu", reader->name, line);
  return entry->place && lists_fit(entry, reader->failure);
}

bool entry_complete(struct entry *entry, struct pool *pool, struct failure *failure) {
  struct row *row = &entry->row;
  if ((entry->histogram_file &&
       !histogram_load(entry->histogram_file, pool, &row->histogram, failure)) ||
      (entry->rare_file && !rare_heaps_load(entry->rare_file, pool, &row->rare_heaps, failure)))
    return false;
  entry->histogram_file = entry->rare_file = NULL;
  return lists_fit(entry, failure);
}
