#include "read/catalogue.h"

#include <ctype.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "read/files.h"
#include "read/notation.h"
#include "read/text.h"
#include "read/tokens.h"

// clang-format off
enum { HEAPS = FIGURES, PERIOD, PREPERIOD, FURTHEST, DEPTH, HISTOGRAM, RARE_HEAPS, DIGEST, GAME,
       SAME_AS, SHIFT, SECOND_HAND, LEAST, SOURCE, CREDIT, KEYS };
static const char *const other_keys[] = {
    "heaps", "period", "preperiod", "furthest", "depth", "histogram", "rare_heaps", "digest",
    "game", "same_as", "shift", "second_hand", "least", "source", "credit"};
// clang-format on
enum { MOST_ROWS = 4096, MOST_FAULTS = 10 };

typedef struct {
  const char *path, *words;
  const Token *token;
  jmp_buf next_row;  // a malformed row jumps here, so that later ones are named too
} Reader;

static noreturn void refuse_at(Reader *reader, unsigned line, const char *problem,
                               const char *word) {
  add_problem("%s:%u: %s%.80s.", reader->path, line, problem, word);
  longjmp(reader->next_row, 1);
}

static noreturn void refuse(Reader *reader, const char *problem, const char *word) {
  refuse_at(reader, reader->token->line, problem, word);
}

static TokenKind next(Reader *reader) { return (++reader->token)->kind; }

static const char *scalar(Reader *reader) {
  if (reader->token->kind == EMPTY) refuse(reader, "a value is empty or holds a zero byte", "");
  if (reader->token->kind > EMPTY) refuse(reader, "expected a word or a number", "");
  return reader->words + reader->token->word;
}

static int read_key(Reader *reader) {
  char word[81];
  snprintf(word, sizeof word, "%s", scalar(reader));
  for (char *dash; (dash = strchr(word, '-'));) *dash = '_';
  for (int key = 0; key < KEYS; key++)
    if (!strcasecmp(word, key < FIGURES ? figure_names[key] : other_keys[key - FIGURES]))
      return key;
  refuse(reader, "unknown key ", word);
}

static uint64_t read_figure(Reader *reader, int key) {
  const char *word = scalar(reader);
  char *end;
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

// To YAML a subtraction set without quotes is a mapping, of members to nothing.
static void read_game(Reader *reader, Game *game) {
  char set[LINE] = "";
  bool is_set = reader->token->kind == MAPPING_START;
  for (size_t length = 0; is_set && next(reader) != END;) {
    length +=
        (size_t)snprintf(set + length, 32, "%c%.20s}", length ? ',' : '{', scalar(reader)) - 1;
    if ((next(reader) != EMPTY && reader->token->kind != NOTHING) || length > LINE - 32)
      refuse(reader, "write a subtraction set as {2,5,7}", "");
  }
  const char *word = is_set ? set : scalar(reader);
  if (!parse_game(word, game)) refuse(reader, "not a game: ", word);
}

// Reads a list of counts, or returns the path of the file that is named instead.
static char *read_list(Reader *reader, Numbers *numbers) {
  if (reader->token->kind != LIST_START) {
    const char *name = scalar(reader), *home = getenv("HOME"), *slash = strrchr(reader->path, '/');
    if (home && strncmp(name, "~/", 2) == 0) return text("%s%s", home, name + 1);
    return text("%.*s%s", slash && *name != '/' ? (int)(slash + 1 - reader->path) : 0, reader->path,
                name);
  }
  while (next(reader) != END) append(numbers, read_figure(reader, HEAPS));
  return NULL;
}

static bool read_truth(Reader *reader, int key) {
  const char *word = scalar(reader);
  if (strcasecmp(word, "true") != 0 && strcasecmp(word, "false") != 0)
    refuse(reader, text("%s is true or false, not ", other_keys[key - FIGURES]), word);
  return strcasecmp(word, "true") == 0;
}

// The keys whose value is one word, but for the figures and the games.
static void read_word(Reader *reader, int key, PublishedRow *row) {
  const char *word = scalar(reader);
  uint64_t size;
  if (key == SOURCE) row->source = text("%s", word);
  if (key == SHIFT && (!parse_count(word + (*word == '-' || *word == '+'), &size) || size > 1000))
    refuse(reader, "a shift is from -1,000 to 1,000, not ", word);
  if (key == SECOND_HAND) read_truth(reader, key);
  if (key == LEAST) row->preperiod_is_bound = !read_truth(reader, key);
  if (key != DIGEST) return;
  if (strlen(word) != HEX - 1 || word[strspn(word, "0123456789abcdefABCDEF")])
    refuse(reader, "a digest has 32 hexadecimal digits, unlike ", word);
  for (int i = 0; i < HEX; i++) row->digest[i] = (char)tolower((unsigned char)word[i]);
}

// What is wrong with a row that has these keys, or NULL.
static const char *check_keys(const uint64_t *given) {
  bool has[KEYS], has_figure = false;
  for (int key = 0; key < KEYS; key++) has[key] = given[key] != NONE;
  for (int key = 0; key <= DIGEST; key++) has_figure |= has[key] && (key < FIGURES || key >= DEPTH);
  if (!has[GAME] || !has[SOURCE]) return "the row lacks its game or its source";
  if (has[HEAPS] + has[PERIOD] + has[FURTHEST] + has[SAME_AS] != 1 ||
      has[PERIOD] != has[PREPERIOD] || has[SHIFT] > has[SAME_AS])
    return "the row needs either heaps, or period with preperiod, or furthest, or same_as";
  if (has[LEAST] && !has[PERIOD]) return "least needs a row with period and preperiod";
  if (given[HEAPS] == 0 || given[PERIOD] == 0 || given[FURTHEST] == 0)
    return "the row's heaps, period or furthest must be at least 1";
  if (has[HEAPS] && !has_figure) return "the row gives no figure to compare";
  if ((has[FURTHEST] || has[SAME_AS]) && has_figure)
    return "a row with furthest or same_as is never compared, so takes no figure";
  return (has[HISTOGRAM] || has[DIGEST]) && !has[HEAPS] ? "a histogram or a digest needs heaps"
                                                        : NULL;
}

static const char *check_lists(const PublishedRow *row, bool has_histogram) {
  const Numbers *rare = &row->rare_heaps;
  uint64_t sum = 0;
  for (size_t i = 0; i < row->histogram.count; i++)
    if (__builtin_add_overflow(sum, row->histogram.at[i], &sum)) sum = NONE;
  if (row->histogram.count > VALUES) return "a histogram has values up to 65,535";
  if (has_histogram && sum != row->heaps)
    return text("the histogram sums to " U64 ", not to the row's " U64 " heaps; heap 0 counts", sum,
                row->heaps);
  if (rare->count > MOST_LISTED) return "a list has 2^20 rare heaps at most";
  for (size_t i = 0; i < rare->count; i++)
    if ((i > 0 && rare->at[i] <= rare->at[i - 1]) || rare->at[i] >= row->heaps)
      return text("rare heaps must rise, and lie below the row's heaps, unlike " U64, rare->at[i]);
  return NULL;
}

// Returns whether the row is one of `game` to compare.
static bool read_row(Reader *reader, const Game *game, PublishedRow *row) {
  uint64_t given[KEYS];
  memset(given, 0xff, sizeof given);
  Game named = {0}, other;
  char *histogram = NULL, *rare_heaps = NULL;  // files
  *row = (PublishedRow){0};
  bool seen[KEYS] = {0};
  unsigned line = reader->token->line;
  if (reader->token->kind != MAPPING_START) refuse(reader, "expected a row of keys", "");
  while (next(reader) != END) {
    int key = read_key(reader);
    if (seen[key]) refuse(reader, "a row repeats the key ", scalar(reader));
    seen[key] = true;
    if (next(reader) == NOTHING) continue;
    given[key] = key <= DEPTH ? read_figure(reader, key) : 0;
    if (key == HISTOGRAM)
      histogram = read_list(reader, &row->histogram);
    else if (key == RARE_HEAPS)
      rare_heaps = read_list(reader, &row->rare_heaps);
    else if (key == GAME || key == SAME_AS)
      read_game(reader, key == GAME ? &named : &other);
    else
      read_word(reader, key, row);
  }
  const char *problem = check_keys(given);
  if (problem) refuse_at(reader, line, problem, "");
  row->heaps = given[HEAPS], row->period = given[PERIOD], row->preperiod = given[PREPERIOD];
  row->depth = given[DEPTH];
  row->lists_rare_heaps = given[RARE_HEAPS] != NONE;
  memcpy(row->figure, given, sizeof row->figure);
  bool wanted = strcmp(named.name, game->name) == 0 && (row->heaps != NONE || row->period != NONE);
  if (wanted && histogram) row->histogram = read_histogram(histogram);
  if (wanted && rare_heaps) row->rare_heaps = read_rare_heaps(rare_heaps);
  problem = check_lists(row, given[HISTOGRAM] != NONE && (wanted || !histogram));
  if (problem) refuse_at(reader, line, problem, "");
  release(histogram);
  release(rare_heaps);
  return wanted;
}

// Adds the row at reader->token if it is one of `game` to compare.  False if it is malformed.
static bool take_row(Reader *reader, const Game *game, PublishedRow **rows, size_t *count) {
  if (setjmp(reader->next_row)) return false;
  PublishedRow row;
  if (read_row(reader, game, &row)) {
    *rows = grow(*rows, *count, sizeof row);
    (*rows)[(*count)++] = row;
  } else {
    release(row.source), release(row.histogram.at), release(row.rare_heaps.at);
  }
  return true;
}

static char *shipped_catalogue(void) {
  char *path = beside_program("published.yaml");
  return access(path, F_OK) == 0 ? path : beside_program("../share/octab/published.yaml");
}

size_t read_catalogue(const Game *game, PublishedRow **rows) {
  *rows = allocate(1, sizeof **rows);
  if (strcmp(settings.published, "none") == 0) return 0;
  bool shipped = strcmp(settings.published, "auto") == 0;
  const char *path = shipped ? shipped_catalogue() : settings.published;
  Yaml yaml = read_yaml(open_input(path, "the catalogue", shipped ? ERROR : USAGE), path);
  if (yaml.token->kind != LIST_START)
    finish(USAGE, "%s:%u: expected a list of rows, each starting with a dash.", path,
           yaml.token->line);
  size_t count = 0, faults = 0;
  for (const Token *row = yaml.token + 1; row->kind != END && faults < MOST_FAULTS;
       row = skip_node(row)) {
    faults += !take_row(&(Reader){path, yaml.words, .token = row}, game, rows, &count);
    if (count > MOST_ROWS)
      finish(USAGE, "%s:%u: a game may have 4,096 rows at most.", path, row->line);
  }
  finish_if_problems(USAGE);
  release(yaml.token), release(yaml.words);
  return count;
}
