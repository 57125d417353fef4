#include "text/cells.h"

#include <stdbool.h>

const char *cells_separators(const char *line) {
  const char *separators = " ";
  for (bool quoted = false; *line; line++) {
    quoted ^= *line == '"';
    if (!quoted && (*line == ';' || *line == '\t')) return ";\t";
    if (!quoted && *line == ',') separators = ",";
  }
  return separators;
}

static char *skip_spaces(char *at) {
  while (*at == ' ') at++;
  return at;
}

static void add_cell(struct cells *cells, char *start, char *end) {
  while (end > start && end[-1] == ' ') end--;
  *end = '\0';
  cells->cell[++cells->count] = skip_spaces(start);
  if (*cells->cell[cells->count]) cells->filled = cells->count;
}

void cells_split(struct cells *cells, char *line, const char *separators) {
  char one = separators[0], other = separators[1];
  cells->count = cells->filled = 0;
  for (char *at = skip_spaces(line);;) {
    char *start = at, *end = at;
    for (bool quoted = false; *at && (quoted || (*at != one && *at != other)); at++)
      if (*at == '"')
        quoted = !quoted;
      else
        *end++ = *at;
    bool last = !*at++;
    add_cell(cells, start, end);
    if (last) return;
    at = skip_spaces(at);
    if (one == ' ' && !*at) return;
  }
}
