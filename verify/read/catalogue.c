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
#include "read/input.h"
#include "read/notation.h"
#include "read/quantity.h"

enum { HEAPS = FIGURES, PERIOD, PREPERIOD, GAME, SOURCE, CREDIT, KEYS };
static const char *const other_keys[] = {"heaps", "period", "preperiod",
                                         "game",  "source", "credit"};

enum { MOST_BYTES = 16 << 20 };

typedef struct {
  const char *path;
  uint8_t *bytes;
  size_t size;
  yaml_parser_t parser;
  yaml_event_t event;
} Reader;

static noreturn void refuse_at(const Reader *reader, size_t line, const char *problem,
                               const char *word) {
  finish(USAGE, "%s:%zu: %s%.80s.", reader->path, line + 1, problem, word);
}

static noreturn void refuse(const Reader *reader, const char *problem, const char *word) {
  refuse_at(reader, reader->event.start_mark.line, problem, word);
}

// Counts the line ends before a byte, and says whether a tab is part of that line's indentation.
static size_t line_of(const Reader *reader, size_t offset, size_t line, bool *tabbed) {
  size_t lines = 0;
  bool wide = reader->parser.encoding != YAML_UTF8_ENCODING, indenting = true;
  for (size_t i = reader->parser.encoding == YAML_UTF16BE_ENCODING, last = 0; i < offset;
       last = reader->bytes[i], i += 1 + wide) {
    uint8_t c = reader->bytes[i];
    lines += c == '\r' || (c == '\n' && last != '\r');
    indenting = c == '\r' || c == '\n' || (indenting && (c == ' ' || c == '\t' || c == '-'));
    *tabbed |= lines == line && indenting && c == '\t';
  }
  return lines;
}

static yaml_event_type_t next(Reader *reader) {
  yaml_parser_t *parser = &reader->parser;
  yaml_event_delete(&reader->event);
  if (yaml_parser_parse(parser, &reader->event)) return reader->event.type;
  if (!parser->problem) finish(ERROR, "Out of memory.");
  bool tabbed = false;
  if (parser->error == YAML_READER_ERROR)
    refuse_at(reader, line_of(reader, parser->problem_offset, SIZE_MAX, &tabbed), parser->problem,
              "; save the file as UTF-8");
  line_of(reader, reader->size, parser->problem_mark.line, &tabbed);
  refuse_at(reader, parser->problem_mark.line, parser->problem,
            tabbed ? " (YAML is indented with spaces, never tabs)" : "");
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
  size_t line = reader->event.start_mark.line;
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
    refuse_at(reader, line, "the row lacks its game or its source", "");
  if ((given[HEAPS] == NONE) == (given[PERIOD] == NONE) || given[HEAPS] == 0 ||
      given[PERIOD] == 0 || (given[PERIOD] == NONE) != (given[PREPERIOD] == NONE))
    refuse_at(reader, line, "the row needs either heaps, or period with preperiod, from 1 up", "");
  bool has_figure = given[PERIOD] != NONE;
  for (int figure = RARE_COUNT; figure < FIGURES; figure++) has_figure |= given[figure] != NONE;
  if (!has_figure) refuse_at(reader, line, "the row gives no figure to compare", "");
  row->heaps = given[HEAPS], row->period = given[PERIOD], row->preperiod = given[PREPERIOD];
  memcpy(row->figure, given, sizeof row->figure);
  return strcmp(named.name, game->name) == 0;
}

static char *shipped_catalogue(void) {
  char *program = realpath("/proc/self/exe", NULL);
  if (!program) finish(ERROR, "Cannot find the shipped catalogue: %s.", strerror(errno));
  const char *folder = dirname(program);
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
  Reader reader = {.path = path, .bytes = allocate(MOST_BYTES + 1, 1)};
  int file = open_input(path, "the catalogue", shipped ? ERROR : USAGE);
  reader.size = read_input(file, path, reader.bytes, MOST_BYTES + 1);
  close(file);
  if (reader.size > MOST_BYTES) finish(USAGE, "%s: a catalogue may have 16 MiB at most.", path);
  if (!yaml_parser_initialize(&reader.parser)) finish(ERROR, "Out of memory.");
  yaml_parser_set_input_string(&reader.parser, reader.bytes, reader.size);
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
  free(reader.bytes);
  free(path);
  return count;
}
