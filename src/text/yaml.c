#include "text/yaml.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "text/aliases.h"

/* libyaml slows down steeply with nesting, and no file of ours nests deeper than this. */
enum { LONGEST_KEY = 40, DEEPEST = 8 };

size_t reader_line(const struct reader *reader) { return reader->event.start_mark.line + 1; }

void reader_complain(struct reader *reader, size_t line, const char *format, ...) {
  char cause[sizeof reader->failure->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  failure_set(reader->failure, STATUS_USAGE, "%s:%zu: %s", reader->name, line, cause);
}

bool reader_blame(struct reader *reader, const char *key) {
  if (reader->failure->status != STATUS_USAGE) return false;
  return reader_fail(reader, reader_line(reader), "%s: %s", key, reader->failure->message);
}

/* A mark counts characters, and so not the later bytes of one. */
static bool is_at_tab(const struct reader *reader, yaml_mark_t mark) {
  const char *at = reader->text.bytes;
  for (size_t line = 0; *at && line < mark.line; at++) line += *at == '\n';
  for (size_t column = 0; *at && column < mark.column;) column += (*++at & 0xc0) != 0x80;
  return *at == '\t';
}

static bool explain_syntax(struct reader *reader) {
  const yaml_parser_t *parser = &reader->parser;
  if (parser->error == YAML_MEMORY_ERROR)
    return fail(reader->failure, STATUS_RESOURCES, "out of memory while reading %s", reader->name);
  if (parser->error == YAML_READER_ERROR)
    return reader_fail(reader, text_line(reader->text, parser->problem_offset),
                       "%s; save the file as UTF-8 text", parser->problem);
  size_t line = parser->problem_mark.line + 1;
  if (is_at_tab(reader, parser->problem_mark))
    return reader_fail(reader, line, "YAML does not allow a tab here; use spaces");
  if (parser->context && parser->context_mark.line + 1 != line)
    return reader_fail(reader, line, "not YAML: %s %s that starts on line %zu", parser->problem,
                       parser->context, parser->context_mark.line + 1);
  return reader_fail(reader, line, "not YAML: %s; a line should read 'key: value'",
                     parser->problem);
}

bool reader_next(struct reader *reader) {
  const yaml_event_t *event = &reader->event;
  const char *fault = NULL;
  if (!aliases_next(reader->aliases, &reader->parser, &reader->event, &fault, reader->failure)) {
    reader->depth = SIZE_MAX;
    if (fault) return reader_fail(reader, reader_line(reader), "%s", fault);
    return reader->parser.error && explain_syntax(reader);
  }
  reader->depth += (size_t)event_nesting(event);
  if (event->type != YAML_SCALAR_EVENT) return true;
  if (event->data.scalar.length > MAX_SCALAR_BYTES)
    return reader_fail(reader, reader_line(reader), "this text is too long; the limit is %d bytes",
                       MAX_SCALAR_BYTES);
  if (event->data.scalar.length != strlen((const char *)event->data.scalar.value))
    return reader_fail(reader, reader_line(reader), "this text holds a NUL character");
  return true;
}

bool reader_skip_to(struct reader *reader, size_t depth) {
  while (reader->depth > depth)
    if (reader->depth > DEEPEST || !reader_next(reader)) return false;
  return true;
}

static int fold(char letter) { return letter == '-' ? '_' : tolower((unsigned char)letter); }

/* Levenshtein's distance, blind to what does not matter in a key. */
static size_t distance(const char *typed, const char *key) {
  size_t length = strlen(key);
  size_t row[LONGEST_KEY + 1] = {0};
  for (size_t j = 0; j <= length; j++) row[j] = j;
  for (; *typed; typed++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replaced = diagonal + (fold(*typed) != key[j - 1]);
      size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = replaced < shifted ? replaced : shifted;
    }
  }
  return row[length];
}

static bool find_key(struct reader *reader, const struct keys *keys, int *index) {
  const char *typed = (const char *)reader->event.data.scalar.value;
  for (*index = 0; keys->name(*index); ++*index)
    if (strcmp(typed, keys->name(*index)) == 0) return true;
  size_t least = SIZE_MAX;
  char all[512] = "";
  for (int i = 0; keys->name(i); i++) {
    size_t apart = distance(typed, keys->name(i));
    if (apart < least) {
      least = apart;
      *index = i;
    }
    size_t used = strlen(all);
    (void)snprintf(all + used, sizeof all - used, "%s%s", i ? ", " : "", keys->name(i));
  }
  if (least == 0) return true;
  if (strchr(typed, ':'))
    return reader_fail(reader, reader_line(reader), "'%.60s' needs a space after its colon", typed);
  if (isdigit((unsigned char)*typed))
    return reader_fail(reader, reader_line(reader),
                       "'%.60s' is not a key; between { and }, a count with commas needs quotes",
                       typed);
  if (2 * least <= strlen(keys->name(*index)))
    return reader_fail(reader, reader_line(reader), "unknown key '%.60s'; did you mean '%s'?",
                       typed, keys->name(*index));
  return reader_fail(reader, reader_line(reader), "unknown key '%.60s'; the keys are %s", typed,
                     all);
}

static bool is_null(const yaml_event_t *event) {
  if (event->type != YAML_SCALAR_EVENT) return false;
  const char *text = (const char *)event->data.scalar.value;
  return event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
         (strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
}

bool reader_key(struct reader *reader, struct keys *keys, int *index) {
  do {
    *index = END_OF_MAPPING;
    if (!reader_next(reader)) return false;
    if (reader->event.type == YAML_MAPPING_END_EVENT) return true;
    if (reader->event.type != YAML_SCALAR_EVENT)
      return reader_fail(reader, reader_line(reader),
                         "a key must be a word, not a nested structure");
    if (!find_key(reader, keys, index)) return false;
    if ((keys->seen | keys->null) >> *index & 1)
      return reader_fail(reader, reader_line(reader), "duplicate key '%s'", keys->name(*index));
    if (!reader_next(reader)) return false;
    *(is_null(&reader->event) ? &keys->null : &keys->seen) |= UINT32_C(1) << *index;
  } while (keys->null >> *index & 1);
  return true;
}

const char *reader_scalar(struct reader *reader, const char *key) {
  if (reader->event.type != YAML_SCALAR_EVENT)
    reader_complain(reader, reader_line(reader), "%s takes one value, not a nested list or mapping",
                    key);
  else if (!reader->event.data.scalar.length || is_null(&reader->event))
    reader_complain(reader, reader_line(reader), "%s has no value", key);
  else
    return (const char *)reader->event.data.scalar.value;
  return NULL;
}

const char *reader_game(struct reader *reader, const char *key) {
  if (reader->event.type != YAML_MAPPING_START_EVENT) return reader_scalar(reader, key);
  char members[MAX_SCALAR_BYTES] = "";
  for (bool is_member = true; reader_next(reader); is_member = !is_member) {
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_MAPPING_END_EVENT)
      return pool_print(reader->pool, reader->failure, "{%s}", members);
    if (event->type != YAML_SCALAR_EVENT || (!is_member && event->data.scalar.length)) {
      reader_complain(reader, reader_line(reader), "%s takes one value, not a nested mapping", key);
      break;
    }
    size_t used = strlen(members);
    if (is_member)
      (void)snprintf(members + used, sizeof members - used, "%s%s", used ? "," : "",
                     (const char *)event->data.scalar.value);
  }
  return NULL;
}

/* `*text` is at a dollar sign, and moves past the variable. */
static const char *take_variable(struct pool *pool, const char **text, struct failure *failure) {
  bool braced = (*text)[1] == '{';
  const char *start = *text + 1 + braced, *end = start;
  while (isalnum((unsigned char)*end) || *end == '_') end++;
  if (end == start || (braced && *end != '}')) {
    *text += (*text)[1] == '$' ? 2 : 1;
    if (!braced) return "$";
    failure_set(failure, STATUS_USAGE, "write a variable as $NAME or ${NAME}");
    return NULL;
  }
  *text = end + braced;
  const char *name = pool_print(pool, failure, "%.*s", (int)(end - start), start);
  const char *value = name ? getenv(name) : NULL;
  if (value && *value) return value;
  if (name)
    failure_set(failure, STATUS_USAGE,
                "the variable %.60s is not set; export it, or write $$ for a dollar sign", name);
  return NULL;
}

const char *reader_expand(struct pool *pool, const char *text, bool variables,
                          struct failure *failure) {
  const char *home = *text == '~' && (!text[1] || text[1] == '/') ? getenv("HOME") : NULL;
  char expanded[2 * MAX_SCALAR_BYTES];
  size_t size = (size_t)snprintf(expanded, sizeof expanded, "%s", home ? home : "");
  for (text += home != NULL; *text && size < sizeof expanded;) {
    char letter[] = {*text, '\0'};
    const char *piece = variables && *text == '$' ? take_variable(pool, &text, failure) : letter;
    if (!piece) return NULL;
    if (piece == letter) text++;
    size += (size_t)snprintf(expanded + size, sizeof expanded - size, "%s", piece);
  }
  return pool_print(pool, failure, "%s", expanded);
}

static bool skip_two(struct reader *reader) {
  bool first = reader_next(reader);
  return first && reader_next(reader);
}

static bool read_document(struct reader *reader, bool (*read)(struct reader *, void *),
                          void *context) {
  if (!skip_two(reader)) return false;
  if (reader->event.type == YAML_STREAM_END_EVENT)
    return reader_fail(reader, 1, "the file is empty");
  if (!reader_next(reader) || !read(reader, context) || !skip_two(reader)) return false;
  if (reader->event.type == YAML_STREAM_END_EVENT) return true;
  return reader_fail(reader, reader_line(reader),
                     "a second document starts here; a file holds one (several jobs go in a list "
                     "under 'jobs')");
}

/* Looks for what comes along when a job is pasted from a web page.  YAML misreads such text, so the
 * first message is about something else, often on another line.  This replaces it, and is false. */
static bool explain_pasting(struct reader *reader) {
  static const struct {
    const char *bytes, *cause;
  } SIGNS[] = {
      {":\xc2\xa0", "a no-break space follows the colon; type a plain space"},
      {"-\xc2\xa0", "a no-break space follows the dash; type a plain space"},
      {"\n\xc2\xa0", "this line is indented with no-break spaces; type plain ones"},
      {"```", "this is a Markdown fence; remove it"},
  };
  const struct text text = reader->text;
  bool in_comment = false;
  for (size_t at = 0; reader->failure->status == STATUS_USAGE && at < text.size; at++) {
    in_comment = text.bytes[at] != '\n' && (in_comment || text.bytes[at] == '#');
    for (size_t i = 0; !in_comment && i < sizeof SIGNS / sizeof *SIGNS; i++)
      if (strncmp(text.bytes + at, SIGNS[i].bytes, strlen(SIGNS[i].bytes)) == 0)
        return reader_fail(reader, text_line(text, at + 1), "%s", SIGNS[i].cause);
  }
  return false;
}

bool reader_run(const char *name, const char *text, bool (*read)(struct reader *, void *context),
                void *context, struct pool *pool, struct failure *failure) {
  struct aliases aliases = {0};
  struct reader reader = {.name = name, .aliases = &aliases, .pool = pool, .failure = failure};
  struct pool scratch = {0};
  if (text) reader.text = (struct text){(char *)text, strlen(text)};
  bool done = (text || text_load(name, MAX_YAML_MEBIBYTES, &scratch, &reader.text, failure)) &&
              (yaml_parser_initialize(&reader.parser) ||
               fail(failure, STATUS_RESOURCES, "out of memory while reading %s", name));
  if (done) {
    yaml_parser_set_input_string(&reader.parser, (unsigned char *)reader.text.bytes,
                                 reader.text.size);
    done = read_document(&reader, read, context) || explain_pasting(&reader);
  }
  aliases_free(&aliases);
  yaml_parser_delete(&reader.parser);
  pool_free(&scratch);
  return done;
}
