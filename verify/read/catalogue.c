// Published figures: a YAML list of rows.  Parsing stops at the first event that does not fit.
#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <yaml.h>

#include "base/options.h"
#include "base/verdict.h"
#include "read/catalogue.h"
#include "read/notation.h"
#include "read/quantity.h"

enum { HEAPS = FIGURES, PERIOD, PREPERIOD, GAME, SOURCE, CREDIT, KEYS };
static const char *const other_keys[] = {"heaps", "period", "preperiod",
                                         "game",  "source", "credit"};

typedef struct {
  const char *path;
  yaml_parser_t parser;
  yaml_event_t event;
} Reader;

static noreturn void refuse(const Reader *reader, const char *problem, const char *word) {
  finish(USAGE, "%s:%zu: %s%.80s.", reader->path, reader->event.start_mark.line + 1, problem, word);
}

static yaml_event_type_t next(Reader *reader) {
  yaml_parser_t *parser = &reader->parser;
  yaml_event_delete(&reader->event);
  if (!yaml_parser_parse(parser, &reader->event)) {
    if (parser->error == YAML_READER_ERROR)
      finish(USAGE, "%s: byte %zu: %s.", reader->path, parser->problem_offset, parser->problem);
    finish(USAGE, "%s:%zu: %s (YAML is indented with spaces, never tabs).", reader->path,
           parser->problem_mark.line + 1, parser->problem ? parser->problem : "out of memory");
  }
  if (parser->offset > 16 * MIB) refuse(reader, "a catalogue may have 16 MiB at most", "");
  return reader->event.type;
}

static char *scalar(const Reader *reader) {
  if (reader->event.type != YAML_SCALAR_EVENT) refuse(reader, "expected a word or a number", "");
  char *word = (char *)reader->event.data.scalar.value;
  if (*word == '\0' || strlen(word) != reader->event.data.scalar.length)
    refuse(reader, "a value is empty or holds a zero byte", "");
  return word;
}

static int read_key(const Reader *reader) {
  char *word = scalar(reader);
  for (char *dash; (dash = strchr(word, '-'));) *dash = '_';
  for (int key = 0; key < KEYS; key++)
    if (!strcasecmp(word, key < FIGURES ? figure_names[key] : other_keys[key - FIGURES]))
      return key;
  refuse(reader, "unknown key ", word);
}

static uint64_t read_figure(const Reader *reader, int key) {
  char *word = scalar(reader), *end;
  uint64_t number;
  if (key == CLASS) {
    if (strcasecmp(word, "value") != 0 && strcasecmp(word, "position") != 0)
      refuse(reader, "a class is value or position, not ", word);
    return strcasecmp(word, "position") == 0;
  }
  if (key == MASK) {
    number = strtoull(word, &end, 16);
    if (!isxdigit((unsigned char)*word) || *end || number == 0 || number >= VALUES)
      refuse(reader, "a mask is from 0x1 to 0xffff, not ", word);
  } else if (!parse_count(word, &number)) {
    refuse(reader, "expected a whole number, not ", word);
  }
  return number;
}

// Returns whether the row is of `game`.
static bool read_row(Reader *reader, const Game *game, Row *row) {
  uint64_t given[KEYS];
  memset(given, 0xff, sizeof given);
  Game named = {0};
  row->source = NULL;
  if (reader->event.type != YAML_MAPPING_START_EVENT) refuse(reader, "expected a row of keys", "");
  while (next(reader) != YAML_MAPPING_END_EVENT) {
    int key = read_key(reader);
    if (given[key] != NONE) refuse(reader, "a row repeats the key ", scalar(reader));
    next(reader);
    const char *word = scalar(reader);
    given[key] = key < GAME ? read_figure(reader, key) : 0;
    if (key == GAME && !parse_game(word, &named)) refuse(reader, "not a game: ", word);
    if (key == SOURCE) row->source = text("%s", word);
  }
  if (given[GAME] == NONE || given[SOURCE] == NONE)
    refuse(reader, "the row before this point lacks its game or its source", "");
  if ((given[HEAPS] == NONE) == (given[PERIOD] == NONE) || given[HEAPS] == 0 ||
      (given[PERIOD] == NONE) != (given[PREPERIOD] == NONE))
    refuse(reader, "the row before this point needs either heaps, or period with preperiod", "");
  row->heaps = given[HEAPS], row->period = given[PERIOD], row->preperiod = given[PREPERIOD];
  memcpy(row->figure, given, sizeof row->figure);
  return strcmp(named.name, game->name) == 0;
}

static char *shipped_catalogue(void) {
  char *program = realpath("/proc/self/exe", NULL), *folder = dirname(program);
  char *path = text("%s/published.yaml", folder);
  if (access(path, F_OK) != 0) {
    free(path);
    path = text("%s/../share/octab/published.yaml", folder);
  }
  free(program);
  return path;
}

// Gives the rows of `game`, in the file's order.
size_t read_catalogue(const Game *game, Row **rows) {
  enum { MOST_ROWS = 4096 };
  *rows = allocate(MOST_ROWS + 1, sizeof **rows);
  if (strcmp(options.published, "none") == 0) return 0;
  bool shipped = strcmp(options.published, "auto") == 0;
  char *path = shipped ? shipped_catalogue() : text("%s", options.published);
  Reader reader = {.path = path};
  FILE *file = fopen(path, "rbe");
  if (!file || !yaml_parser_initialize(&reader.parser))
    finish(shipped ? ERROR : USAGE, "Cannot read the catalogue %s: %s.", path, strerror(errno));
  yaml_parser_set_input_file(&reader.parser, file);
  next(&reader);
  bool empty = next(&reader) != YAML_DOCUMENT_START_EVENT;
  if (empty || next(&reader) != YAML_SEQUENCE_START_EVENT)
    refuse(&reader, "expected a list of rows, each starting with a dash", "");
  size_t count = 0;
  while (next(&reader) != YAML_SEQUENCE_END_EVENT) {
    if (!read_row(&reader, game, *rows + count))
      free((*rows)[count].source);
    else if (++count > MOST_ROWS)
      refuse(&reader, "a game may have 4,096 rows at most", "");
  }
  next(&reader);
  if (next(&reader) != YAML_STREAM_END_EVENT) refuse(&reader, "expected only one document", "");
  yaml_parser_delete(&reader.parser);
  fclose(file);
  free(path);
  return count;
}
