// Values as text: a b-file, CSV or a plain list.  tests/samples/README.md has the rules.
#include "read/listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/verdict.h"
#include "read/quantity.h"

typedef struct {
  Text *in;
  FILE *out;
  uint64_t heaps;
} Listing;

// G(0) = 0 is supplied if the file starts at heap 1.
static void put(Listing *listing, uint64_t heap, uint64_t value) {
  if (listing->heaps == 0 && heap == 1) listing->heaps += fwrite("\0", 2, 1, listing->out);
  if (heap != listing->heaps)
    refuse_line(listing->in, text("expected heap " U64 ", not " U64, listing->heaps, heap));
  if (value >= VALUES) refuse_line(listing->in, "the value is past 65,535");
  putc_unlocked((int)(value & 0xff), listing->out);
  putc_unlocked((int)(value >> 8), listing->out);
  listing->heaps++;
}

static bool read_digits(char **at, uint64_t *number) {
  *at += strspn(*at, " \t");
  if (!isdigit((unsigned char)**at)) return false;
  *number = strtoull(*at, at, 10);
  return true;
}

void read_bfile(Text *in, FILE *out) {
  Listing listing = {in, out, 0};
  for (char line[LINE + 1], *at; next_line(in, at = line);) {
    uint64_t heap, value;
    if (line[strspn(line, " \t")] == '\0') continue;
    if (!read_digits(&at, &heap) || !read_digits(&at, &value) || at[strspn(at, " \t")] != '\0')
      refuse_line(in, "expected a heap and its value: two whole numbers, a space apart");
    put(&listing, heap, value);
  }
}

// A count, or a whole number that was written with a fixed number of decimals, or with none.
static bool parse_cell(const char *cell, uint64_t *number) {
  char whole[32] = "";
  size_t length = strcspn(cell, ".");
  if (!cell[length] || length >= sizeof whole || cell[length + 1 + strspn(cell + length + 1, "0")])
    return parse_count(cell, number);
  return parse_count(memcpy(whole, cell, length), number);
}

static const char *separators(const char *line) {
  const char *found = " ";
  for (bool quoted = false; *line; line++) {
    quoted ^= *line == '"';
    if (!quoted && (*line == ';' || *line == '\t')) return ";\t";
    if (!quoted && *line == ',') found = ",";
  }
  return found;
}

// Cuts a line into its cells, in place, and counts them up to the last that is not empty.
static int split(char *line, char **cells) {
  const char *between = separators(line);
  int count = 0, filled = 0;
  for (bool more = true; more;) {
    char *cell = line += strspn(line, " "), *end = cell;
    for (bool quoted = false; *line && (quoted || !strchr(between, *line)); line++) {
      quoted ^= *line == '"';
      if (*line != '"' && (*line != ' ' || end > cell)) *end++ = *line;
    }
    more = *line++ != '\0';
    while (end > cell && end[-1] == ' ') end--;
    *end = '\0';
    cells[count++] = cell;
    if (*cell) filled = count;
  }
  cells[count] = NULL;
  return filled;
}

static int column_named(char **cells, int count, const char *const *names) {
  for (; *names; names++)
    for (int i = 0; i < count; i++)
      if (strcasecmp(cells[i], *names) == 0) return i;
  return -1;
}

typedef struct {
  int heap, value, count;  // `heap` is -1 in a single column
  bool named;
} Columns;

// Reads on to the first line of values, and returns its count of cells; 0 if there is none.
static int pass_headings(Text *in, char *line, char **cells, Columns *columns) {
  static const char *const heap_names[] = {"heap", "n", NULL};
  static const char *const value_names[] = {"value", "g", "g(n)", "a(n)", NULL};
  while (next_line(in, line)) {
    int count = split(line, cells);
    if (count == 0) continue;
    uint64_t heap = 1, value;
    if (columns->named) {
      int shift = count == columns->count + 1;  // R heads no column of row names
      if (count <= columns->heap + shift || !parse_cell(cells[columns->heap + shift], &heap))
        continue;
      columns->heap += shift, columns->value += shift;
      return count;
    }
    *columns = (Columns){column_named(cells, count, heap_names),
                         column_named(cells, count, value_names), count, false};
    columns->named = columns->heap >= 0 && columns->value >= 0;
    while (cells[columns->count]) columns->count++;
    if (columns->named || !parse_cell(cells[count - 1], &value) ||
        (count > 1 && !parse_cell(cells[count - 2], &heap)) || (heap == 0 && value == 1))
      continue;  // pandas numbers columns that have no names, and G(0) is never 1
    if (count > 3)
      refuse_line(in,
                  "of over three columns, head two as heap and value; a row of values is --format "
                  "list");
    *columns = (Columns){count - 2, count - 1, count, false};
    return count;
  }
  return 0;
}

void read_csv(Text *in, FILE *out) {
  Listing listing = {in, out, 0};
  Columns columns = {0};
  char line[LINE + 1], *cells[LINE + 2];
  for (int count = pass_headings(in, line, cells, &columns);; count = split(line, cells)) {
    uint64_t heap = listing.heaps, value;
    if (count > 0) {
      if (count <= MAX(columns.heap, columns.value) || (count > columns.count && !columns.named))
        refuse_line(in, count > columns.count
                            ? "there are more cells than on the first line of values"
                            : "a heap or its value is missing");
      const char *bad = !parse_cell(cells[columns.value], &value) ? cells[columns.value] : NULL;
      if (columns.heap >= 0 && !parse_cell(cells[columns.heap], &heap)) bad = cells[columns.heap];
      if (bad) refuse_line(in, text("expected a whole number, not '%.80s'", bad));
      put(&listing, heap, value);
    }
    if (!next_line(in, line)) return;
  }
}

static bool ends_word(int c) { return c == EOF || strchr(" \t\n,;\"'=:()[]{}", c); }

void read_list(Text *in, FILE *out) {
  Listing listing = {in, out, 0};
  bool by_r = false;  // which numbers its lines, from [1]
  for (int c = ' ', before; c != EOF;) {
    before = c, c = next_character(in);
    if (listing.heaps == 0 && isalpha(c))
      while (c != EOF && !strchr("([{=:\n", c)) c = next_character(in);
    if (ends_word(c)) continue;
    char word[81] = "";
    for (size_t length = 0; !ends_word(c) || (c == '=' && strcmp(word, "dtype") == 0);
         c = next_character(in)) {
      if (length + 1 == sizeof word) refuse_line(in, "expected a value, not so long a word");
      word[length++] = (char)c;
    }
    if (strncmp(word, "np.", 3) == 0 || strncmp(word, "dtype=", 6) == 0) continue;
    uint64_t value;
    if (!parse_cell(word, &value))
      refuse_line(in, strcmp(word, "...") == 0
                          ? "'...' stands for values that were not printed; save the whole array"
                          : text("expected a whole number, not '%s'", word));
    by_r |= listing.heaps == 0 && before == '[' && value == 1 && c == ']';
    if (!by_r || before != '[') put(&listing, listing.heaps, value);
  }
}
