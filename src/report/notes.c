#include "report/notes.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "results/folder.h"
#include "text/text.h"

enum { MOST_MEBIBYTES = 1 };

/* Takes the marks off `code`, **bold**, *italics* and [a link](with its target), in place.  A star
 * within a word or before a digit stays, since it may be a product or a nimber: 2*n, *3. */
static char *strip_marks(char *text) {
  char *out = text;
  const char *closing = NULL; /* the mark that ends the link or emphasis being copied */
  bool code = false;
  for (const char *at = text; *at; at++) {
    bool starts_word = out == text || !isalnum((unsigned char)out[-1]);
    const char *end = *at == '[' ? strchr(at, ']') : *at == '*' ? strchr(at + 1, '*') : NULL;
    if (at == closing) {
      if (*at == ']') at = strchr(at, ')');
    } else if (*at == '`') {
      code = !code;
    } else if (!code && *at == '*' && at[1] == '*') {
      at++;
    } else if (!code && end &&
               (*at == '[' ? end[1] == '(' && strchr(end, ')')
                           : starts_word && isalpha((unsigned char)at[1]))) {
      closing = end;
    } else {
      *out++ = *at;
    }
  }
  while (out > text && out[-1] == ' ') out--;
  *out = '\0';
  return text + strspn(text, " ");
}

static bool starts_with(const char *line, const char *mark) {
  return line && strncmp(line + strspn(line, " \t"), mark, strlen(mark)) == 0;
}

static bool is_item(const char *line) { return starts_with(line, "- ") || starts_with(line, "* "); }

static bool ends_paragraph(const char *line) {
  return !line || !*line || starts_with(line, "\n") || *line == '#' || *line == '|' ||
         starts_with(line, "```") || is_item(line);
}

/* Each of the next three takes the lines of one block off *rest, which is NULL after the last. */

static void put_code(struct document *document, char **rest) {
  strsep(rest, "\n");
  char *code = *rest;
  while (*rest && !starts_with(*rest, "```")) {
    strsep(rest, "\n");
    if (*rest && !starts_with(*rest, "```")) (*rest)[-1] = '\n';
  }
  if (code != *rest) document_commands(document, code);
  strsep(rest, "\n");
}

static void put_paragraph(struct document *document, char **rest) {
  enum block block = is_item(*rest) ? BLOCK_ITEM : BLOCK_PARAGRAPH;
  char *text = strsep(rest, "\n");
  for (; !ends_paragraph(*rest); strsep(rest, "\n")) (*rest)[-1] = ' ';
  if (block == BLOCK_ITEM) text += strspn(text, " \t") + 1;
  document_text(document_start(document, block), "%s", strip_marks(text));
}

/* The second line, such as |---|--:|, gives the columns and their alignment. */
static void put_table(struct document *document, char **rest) {
  char *row = strsep(rest, "\n"), *rule = strsep(rest, "\n") + 1;
  unsigned columns = 0, numeric = 0;
  for (const char *cell; columns < MOST_TABLE_COLUMNS && (cell = strsep(&rule, "|"));)
    if (strchr(cell, '-')) numeric |= (unsigned)(strstr(cell, "-:") != NULL) << columns++;
  document_table_begin(document, "", columns, numeric);
  for (; row; row = *rest && **rest == '|' ? strsep(rest, "\n") : NULL) {
    row++;
    for (unsigned i = 0; i < columns; i++)
      document_cell(document, "%s", row ? strip_marks(strsep(&row, "|")) : "");
  }
}

static bool is_table(const char *line) {
  const char *next = strchr(line, '\n');
  return *line == '|' && next && next[1] == '|' && next[1 + strspn(next + 1, "|: ")] == '-';
}

static void put_note(struct document *document, const char *name, char *rest) {
  document_heading(document, 4, "Note");
  document_paragraph(document, "This is the text of %s.  The checks below do not cover it.", name);
  while (rest && *rest) {
    int hashes = (int)strspn(rest, "#");
    if (starts_with(rest, "\n"))
      strsep(&rest, "\n");
    else if (starts_with(rest, "```"))
      put_code(document, &rest);
    else if (hashes)
      document_heading(document, hashes > 1 ? 6 : 5, strip_marks(strsep(&rest, "\n") + hashes));
    else if (is_table(rest))
      put_table(document, &rest);
    else
      put_paragraph(document, &rest);
  }
}

static bool is_markdown(const char *path) { return fnmatch("*.md", path, 0) == 0; }

bool notes_write(struct document *document, const char *folder, const char *game,
                 struct failure *failure) {
  struct pool pool = {0};
  struct texts paths = {0};
  bool done = folder_list(folder, is_markdown, &paths, &pool, failure);
  for (size_t i = 0; done && i < paths.count; i++) {
    const char *name = strrchr(paths.text[i], '/') + 1;
    if (strncmp(name, game, strlen(game)) != 0 || name[strlen(game)] != '-') continue;
    struct text text;
    done = text_load(paths.text[i], MOST_MEBIBYTES, &pool, &text, failure);
    if (done) put_note(document, name, text.bytes);
  }
  pool_free(&pool);
  return done;
}
