#include "store/foreign/csv.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_LINE = 4000 };

struct line {
  char text[LONGEST_LINE + 1];
  char *cell[LONGEST_LINE + 2]; /* from 1 */
  size_t cells, filled;         /* with and without the empty ones at the end */
};

static const char *separators_of(const char *text) {
  const char *separators = " ";
  for (bool quoted = false; *text; text++) {
    quoted ^= *text == '"';
    if (!quoted && (*text == ';' || *text == '\t')) return ";\t";
    if (!quoted && *text == ',') separators = ",";
  }
  return separators;
}

static void add_cell(struct line *line, char *start, char *end) {
  while (end > start && end[-1] == ' ') end--;
  *end = '\0';
  line->cell[++line->cells] = start + strspn(start, " ");
  if (*line->cell[line->cells]) line->filled = line->cells;
}

static void split(struct line *line) {
  const char *separators = separators_of(line->text);
  const char *skipped = *separators == ' ' ? " " : "";
  line->cells = line->filled = 0;
  for (char *at = line->text + strspn(line->text, skipped);; at += strspn(at, skipped)) {
    char *start = at, *end = at;
    for (bool quoted = false; *at && (quoted || !strchr(separators, *at)); at++)
      if (*at == '"')
        quoted = !quoted;
      else
        *end++ = *at;
    bool last = !*at++;
    add_cell(line, start, end);
    if (last || (*skipped && !at[strspn(at, skipped)])) return;
  }
}

static bool count_in(struct line *line, size_t column, uint64_t *count) {
  return column <= line->filled && letters_count(line->cell[column], count);
}

static size_t column_named(const struct line *line, const char *const *names) {
  for (size_t column = 1; column <= line->filled; column++)
    for (const char *const *name = names; *name; name++)
      if (strcasecmp(line->cell[column], *name) == 0) return column;
  return 0;
}

/* Sets `begun` if the data begin with this line, and learns what it can from a heading. */
static void seek_start(struct csv *csv, struct line *line) {
  static const char *const HEAP[] = {"heap", "n", NULL};
  static const char *const VALUE[] = {"value", "g", "g(n)", "a(n)", NULL};
  uint64_t heap = 0, value = 0;
  if (csv->heading_size) {
    /* R gives the column of row names no heading. */
    size_t shift = line->filled == csv->heading_size + 1;
    if (count_in(line, csv->heap + shift, &heap))
      *csv = (struct csv){csv->heap + shift, csv->value + shift, csv->heading_size, true};
  } else if (column_named(line, HEAP) && column_named(line, VALUE)) {
    *csv = (struct csv){column_named(line, HEAP), column_named(line, VALUE), line->cells, false};
  } else if (count_in(line, line->filled, &value) &&
             (line->filled == 1 || count_in(line, line->filled - 1, &heap))) {
    /* G(0) is never 1, so "0,1" is how pandas heads two columns that have no names. */
    bool numbers_columns = line->filled > 1 && heap == 0 && value == 1;
    *csv = (struct csv){line->filled - 1, line->filled, 0, !numbers_columns};
  }
}

static bool take_term(const struct csv *csv, struct line *line, const struct letters *letters,
                      struct term *term, struct failure *failure) {
  if (!csv->heading_size && csv->value > 3)
    return letters_refuse(letters,
                          "which of these columns are meant? Head them 'heap' and 'value'; values "
                          "in a row need --format list",
                          failure);
  if (!csv->heading_size && line->filled > csv->value)
    return letters_refuse(letters, "this line has more cells than the first", failure);
  term->found = true;
  term->numbered = csv->heap;
  if (csv->heap && !count_in(line, csv->heap, &term->heap))
    return letters_refuse(letters, "the heap is missing, or is not a whole number", failure);
  return count_in(line, csv->value, &term->value) ||
         letters_refuse(letters, "the value is missing, or is not a whole number", failure);
}

bool csv_next(struct csv *csv, struct letters *letters, struct term *term,
              struct failure *failure) {
  struct line line;
  for (bool ended = false; !ended;) {
    if (!letters_line(letters, line.text, sizeof line.text, &ended, failure)) return false;
    split(&line);
    if (!line.filled) continue;
    if (!csv->begun) seek_start(csv, &line);
    if (csv->begun) return take_term(csv, &line, letters, term, failure);
  }
  return true;
}
