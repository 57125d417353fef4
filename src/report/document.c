#include "report/document.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* The build turns each of these files into a list of its bytes. */
static const unsigned char STYLE[] = {
#include "page.css.inc"
    0};
static const unsigned char SCRIPT[] = {
#include "page.js.inc"
    0};

static void mark_up(struct document *document, const char *html, const char *markdown) {
  fputs(html, document->html);
  fputs(markdown, document->markdown);
}

static void put_letter(FILE *out, char letter) {
  if (letter == '&')
    fputs("&amp;", out);
  else if (letter == '<')
    fputs("&lt;", out);
  else if (letter == '>')
    fputs("&gt;", out);
  else
    fputc(iscntrl((unsigned char)letter) ? ' ' : letter, out);
}

/* A word that is an absolute path keeps only its last part: a report is sent to others, and says
 * nothing of the folders on the machine that made it. */
static const char *skip_folders(const char *text, const char *at) {
  if (*at != '/' || (at > text && !strchr(" '\"(=", at[-1]))) return at;
  const char *last = at + strcspn(at, " ");
  while (*last != '/') last--;
  return last > at && last[1] ? last + 1 : at;
}

static void put_text(struct document *document, const char *text) {
  for (const char *at = text; *at; at++) {
    at = skip_folders(text, at);
    put_letter(document->html, *at);
    if (strchr("\\`*_[]|~$#", *at) || strncmp(at, "://", 3) == 0) fputc('\\', document->markdown);
    put_letter(document->markdown, *at);
  }
}

void document_text(struct document *document, const char *format, ...) {
  char *text = NULL;
  size_t size;
  va_list arguments;
  va_start(arguments, format);
  FILE *stream = open_memstream(&text, &size);
  bool whole = stream && vfprintf(stream, format, arguments) >= 0;
  va_end(arguments);
  if (stream && fclose(stream) == 0 && whole && text)
    put_text(document, text);
  else
    document->out_of_memory = true;
  free(text);
}

static bool is_numeric(const struct document *document, unsigned column) {
  return document->numeric >> column & 1;
}

static void open_cell(struct document *document) {
  unsigned column = document->cells % document->columns;
  if (!column) mark_up(document, "<tr>", "|");
  fprintf(document->html, "<t%c%s>", document->cells < document->columns ? 'h' : 'd',
          is_numeric(document, column) ? " class=\"number\"" : "");
  fputc(' ', document->markdown);
}

static void close_cell(struct document *document) {
  mark_up(document, document->cells < document->columns ? "</th>" : "</td>", " |");
  if (++document->cells % document->columns) return;
  mark_up(document, "</tr>\n", "\n");
  if (document->cells > document->columns) return;
  for (unsigned i = 0; i < document->columns; i++)
    fputs(is_numeric(document, i) ? "|--:" : "|---", document->markdown);
  mark_up(document, "</thead><tbody>\n", "|\n");
}

struct document *document_start(struct document *document, enum block block) {
  enum block last = document->block;
  document->block = block;
  if (last == BLOCK_CELL)
    close_cell(document);
  else if (last != BLOCK_NONE)
    mark_up(document, last == BLOCK_ITEM ? "</li>\n" : "</p>\n", "\n");
  if (last == BLOCK_CELL && block != BLOCK_CELL) mark_up(document, "</tbody></table></div>\n", "");
  if (last == BLOCK_ITEM && block != BLOCK_ITEM) mark_up(document, "</ul>\n", "");

  if (last != BLOCK_ITEM && block == BLOCK_ITEM) mark_up(document, "<ul>\n", "\n");
  if (block == BLOCK_PARAGRAPH) mark_up(document, "<p>", "\n");
  if (block == BLOCK_WARNING) mark_up(document, "<p class=\"warning\">", "\n> ");
  if (block == BLOCK_ITEM) mark_up(document, "<li>", "- ");
  if (block == BLOCK_CELL) open_cell(document);
  return document;
}

void document_begin(struct document *document, const char *title) {
  fprintf(document->html,
          "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<style>\n%s</style>\n<title>",
          (const char *)STYLE);
  for (const char *letter = title; *letter; letter++) put_letter(document->html, *letter);
  fputs("</title>\n</head>\n<body>\n", document->html);
  document_heading(document, 1, title);
}

void document_end(struct document *document) {
  document_start(document, BLOCK_NONE);
  fprintf(document->html, "<script>\n%s</script>\n</body>\n</html>\n", (const char *)SCRIPT);
}

/* Names a heading as viewers of Markdown do: "what-is-new", or "0167" for the game 0.167. */
static void put_anchor(FILE *out, const char *heading) {
  for (; *heading; heading++)
    if (isalnum((unsigned char)*heading) || *heading == ' ')
      fputc(*heading == ' ' ? '-' : tolower((unsigned char)*heading), out);
}

/* In HTML the games 0.6111 and 0.6111... get different names. */
static void put_html_anchor(struct document *document, const char *before, const char *heading) {
  fputs(before, document->html);
  put_anchor(document->html, heading);
  fputs(strstr(heading, "...") ? "-endless\">" : "\">", document->html);
}

void document_heading(struct document *document, int level, const char *text) {
  document_start(document, BLOCK_NONE);
  if (level == 2)
    put_html_anchor(document, "<h2 id=\"", text);
  else
    fprintf(document->html, "<h%d>", level);
  fprintf(document->markdown, "%s%.*s ", level > 1 ? "\n" : "", level, "######");
  put_text(document, text);
  fprintf(document->html, "</h%d>\n", level);
  fputc('\n', document->markdown);
}

/* The anchor is inside the fold, so that a browser opens it for a link even without scripts. */
void document_fold(struct document *document, const char *name, const char *subtitle, bool open) {
  document_start(document, BLOCK_NONE);
  mark_up(document, open ? "<details open><summary><h3>" : "<details><summary><h3>", "\n### ");
  put_text(document, name);
  mark_up(document, "</h3> ", "\n");
  for (; *subtitle; subtitle++) put_letter(document->html, *subtitle);
  put_html_anchor(document, "</summary><div id=\"", name);
}

void document_fold_end(struct document *document) {
  document_start(document, BLOCK_NONE);
  fputs("</div></details>\n", document->html);
}

void document_link(struct document *document, const char *text, const char *target) {
  fprintf(document->html, "<a href=\"%s\">", target);
  fputc('[', document->markdown);
  put_text(document, text);
  fputs("</a>", document->html);
  fprintf(document->markdown, "](%s)", target);
}

void document_link_to_heading(struct document *document, const char *text) {
  put_html_anchor(document, "<a href=\"#", text);
  fputc('[', document->markdown);
  put_text(document, text);
  mark_up(document, "</a>", "](#");
  put_anchor(document->markdown, text);
  fputc(')', document->markdown);
}

void document_commands(struct document *document, const char *lines) {
  document_start(document, BLOCK_NONE);
  fprintf(document->markdown, "\n```sh\n%s\n```\n", lines);
  fputs("<pre>", document->html);
  for (; *lines; lines++)
    if (*lines == '\n')
      fputc('\n', document->html);
    else
      put_letter(document->html, *lines);
  fputs("</pre>\n", document->html);
}

void document_figure(struct document *document, const char *svg, const char *file,
                     const char *caption) {
  document_start(document, BLOCK_NONE);
  fprintf(document->html, "<figure>\n%s<figcaption>", strstr(svg, "<svg"));
  fprintf(document->markdown, "\n![%.*s](%s)\n\n", (int)strcspn(caption, ".,"), caption, file);
  put_text(document, caption);
  mark_up(document, "</figcaption>\n</figure>\n", "\n");
}

void document_table_begin(struct document *document, const char *style, unsigned columns,
                          unsigned numeric) {
  document_start(document, BLOCK_NONE);
  document->columns = columns;
  document->numeric = numeric;
  document->cells = 0;
  fprintf(document->html, "<div class=\"table%s%s\"><table><thead>\n", *style ? " " : "", style);
  fputc('\n', document->markdown);
}

void document_table(struct document *document, const char *style, const char *const *heads) {
  unsigned columns = 0, numeric = 0;
  for (; heads[columns]; columns++) numeric |= (unsigned)(*heads[columns] == '>') << columns;
  document_table_begin(document, style, columns, numeric);
  for (; *heads; heads++) document_cell(document, "%s", *heads + (**heads == '>'));
}
