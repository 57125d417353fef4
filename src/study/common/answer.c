#include "study/common/answer.h"

#include <inttypes.h>
#include <stdarg.h>

#include "base/arithmetic.h"
#include "base/progress.h"
#include "cli/output.h"
#include "study/common/memory.h"

enum { LABEL_WIDTH = 44 };

bool answer_is_json;

/* In text, one-line facts follow one another directly, and a block has a blank line on each side.
 */
static enum part { NOTHING, FACT, BLOCK } last_written;

struct column {
  int width;
  bool to_right;
};

/* JSON rows are printed as they come.  Text rows are kept until the widths are known. */
static struct table {
  const char *name; /* its key or label; NULL if no table is being printed */
  size_t rows;
  LIST(struct column) columns;
  char_list cells; /* the headings and then the rows, with a '\0' after each cell */
} table;

json_t *counts_json(const unsigned *counts, size_t length) {
  json_t *array = json_array();
  for (size_t i = 0; i < length; i++) json_array_append_new(array, count_json(counts[i]));
  return array;
}

json_t *wide_counts_json(const uint64_t *counts, size_t length) {
  json_t *array = json_array();
  for (size_t i = 0; i < length; i++) json_array_append_new(array, count_json(counts[i]));
  return array;
}

/* Appends the value as readable text. */
static void spell(char_list *text, json_t *value) {
  if (json_is_array(value)) {
    if (json_array_size(value) == 0) append(text, "none");
    for (size_t i = 0; i < json_array_size(value); i++) {
      if (i) append(text, json_is_array(json_array_get(value, i)) ? " | " : " ");
      spell(text, json_array_get(value, i));
    }
  } else if (json_is_string(value)) {
    append(text, "%s", json_string_value(value));
  } else if (json_is_integer(value)) {
    append(text, "%" PRIu64, (uint64_t)json_integer_value(value));
  } else if (json_is_real(value)) {
    append(text, "%.2f", json_real_value(value));
  } else {
    append(text, json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "-");
  }
}

/* The value as text, which is valid until the next call. */
static const char *spelled(json_t *value) {
  static char_list text;
  text.count = 0;
  spell(&text, value);
  return text.item;
}

/* Jansson's integers are signed, so it would print a count of 2^63 as a negative number. */
static void dump(json_t *value) {
  if (json_is_integer(value)) {
    printf("%" PRIu64, (uint64_t)json_integer_value(value));
  } else if (json_is_array(value)) {
    putchar('[');
    for (size_t i = 0; i < json_array_size(value); i++) {
      if (i) printf(", ");
      dump(json_array_get(value, i));
    }
    putchar(']');
  } else if (json_is_object(value)) {
    putchar('{');
    const char *key = NULL, *comma = "";
    json_t *item = NULL;
    json_object_foreach(value, key, item) {
      printf("%s\"%s\": ", comma, key);
      dump(item);
      comma = ", ";
    }
    putchar('}');
  } else {
    (void)json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
  }
}

static void end_table(void);

static void begin(enum part part) {
  end_table();
  progress_clear();
  if (answer_is_json)
    printf("%c\n  ", last_written == NOTHING ? '{' : ',');
  else if (last_written == BLOCK || (last_written == FACT && part == BLOCK))
    putchar('\n');
  last_written = part;
}

void answer(const char *key, const char *label, json_t *value) {
  if (json_is_object(json_array_get(value, 0))) {
    answer_table(key, label);
    for (size_t i = 0; i < json_array_size(value); i++)
      answer_row(json_incref(json_array_get(value, i)));
  } else if (answer_is_json && key) {
    begin(FACT);
    printf("\"%s\": ", key);
    dump(value);
  } else if (!answer_is_json && label) {
    begin(FACT);
    printf("%-*s  %s\n", LABEL_WIDTH, label, spelled(value));
  }
  json_decref(value);
}

void answer_count(const char *key, const char *label, uint64_t count) {
  answer(key, label, count_json(count));
}

void answer_table(const char *key, const char *label) {
  end_table();
  if (answer_is_json && key) {
    begin(BLOCK);
    printf("\"%s\": [", key);
  }
  table.name = answer_is_json ? key : label;
}

/* Starts a column for each key of the row. */
static void keep_headings(json_t *row) {
  const char *key = NULL;
  json_t *cell = NULL;
  json_object_foreach(row, key, cell) {
    PUSH(table.columns, (struct column){.width = (int)strlen(key)});
    for (const char *at = key; *at; at++) PUSH(table.cells, *at == '_' ? (char)' ' : *at);
    PUSH(table.cells, '\0');
  }
}

static void keep_row(json_t *row) {
  struct column *column = table.columns.item;
  const char *key = NULL;
  json_t *cell = NULL;
  json_object_foreach(row, key, cell) {
    size_t start = table.cells.count;
    spell(&table.cells, cell);
    column->width = (int)most((size_t)column->width, table.cells.count - start);
    column->to_right |= json_is_number(cell);
    column++;
    PUSH(table.cells, '\0');
  }
}

void answer_row(json_t *row) {
  if (table.name && answer_is_json) {
    printf("%s\n    ", table.rows++ ? "," : "");
    dump(row);
  } else if (table.name) {
    if (table.rows++ == 0) keep_headings(row);
    keep_row(row);
  }
  json_decref(row);
}

static void print_table(const struct table *kept) {
  begin(BLOCK);
  printf("%s:\n", kept->name);
  const char *cell = kept->cells.item;
  for (size_t line = 0; line <= kept->rows && !ferror(stdout); line++) {
    for (size_t i = 0; i < kept->columns.count; i++, cell += strlen(cell) + 1) {
      struct column column = kept->columns.item[i];
      bool last = i + 1 == kept->columns.count;
      printf("  %*s", column.to_right ? column.width : last ? 0 : -column.width, cell);
    }
    putchar('\n');
  }
}

static void end_table(void) {
  if (!table.name) return;
  struct table ended = table;
  table = (struct table){0};
  if (answer_is_json)
    printf("%s]", ended.rows ? "\n  " : "");
  else if (ended.rows)
    print_table(&ended);
  else
    answer(NULL, ended.name, json_array());
  free(ended.columns.item);
  free(ended.cells.item);
}

void answer_series(const char *key, const char *label, json_t *values, size_t columns) {
  size_t count = json_array_size(values), width = 0;
  if (!answer_is_json) {
    for (size_t i = 0; i < count; i++)
      width = most(width, strlen(spelled(json_array_get(values, i))));
    begin(BLOCK);
    printf("%s:", label);
    for (size_t i = 0; i < count; i++) {
      if (i % columns == 0) printf("\n%7zu |", i);
      printf(" %*s", (int)width + 1, spelled(json_array_get(values, i)));
    }
    putchar('\n');
  }
  answer(key, NULL, values);
}

void answer_note(const char *format, ...) {
  if (answer_is_json) return;
  begin(BLOCK);
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  putchar('\n');
}

void answer_winner(bool first) {
  answer("winner", NULL, json_string(first ? "first" : "second"));
  answer(NULL, "The player to move", json_string(first ? "wins" : "loses"));
}

void answer_move(struct heap_move move) {
  if (!move.heap) {
    answer("move", NULL, json_null());
    return;
  }
  uint64_t take = move.heap - move.smaller - move.larger;
  json_t *leaves = json_array();
  if (move.smaller) json_array_append_new(leaves, count_json(move.smaller));
  if (move.larger) json_array_append_new(leaves, count_json(move.larger));
  answer("move", NULL,
         json_pack("{so so sO}", "heap", count_json(move.heap), "take", count_json(take), "leaves",
                   leaves));
  answer_count(NULL, "Winning move: in the heap of", move.heap);
  answer_count(NULL, "  take", take);
  answer(NULL, "  and leave the heaps", leaves);
}

bool answer_end(struct failure *failure) {
  end_table();
  if (answer_is_json) puts("\n}");
  return output_flush(failure);
}
