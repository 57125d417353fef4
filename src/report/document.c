#include "report/document.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char style[] =
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff;\n"
    "  max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }\n"
    "h2 { margin-top: 3rem; border-bottom: 2px solid #1c2330 }\n"
    "a { color: #1f5496 }\n"
    ".table, pre { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: 0.25rem 0.7rem; text-align: left; vertical-align: top;\n"
    "  border-bottom: 1px solid #d8dde5 }\n"
    "th { background: #f2f4f8 }\n"
    ".number { text-align: right }\n"
    "td:nth-child(6):not(.number) { min-width: 16rem }\n"
    "td.number { white-space: nowrap }\n"
    ".warning { padding: 0.5rem 1rem; border-left: 4px solid #c2410c; background: #fff3ec }\n"
    "pre { padding: 0.7rem 1rem; background: #f2f4f8 }\n"
    "figure { margin: 1.5rem 0; break-inside: avoid }\n"
    "figcaption { font-size: 0.9rem; color: #505a6b }\n"
    "svg { max-width: 100%; height: auto }\n"
    "@media (max-width: 40rem) { body { margin-top: 0 } th, td { padding: 0.25rem 0.4rem } }\n";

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
static const char *past_folders(const char *text, const char *at) {
  if (*at != '/' || (at > text && !strchr(" '\"(=", at[-1]))) return at;
  const char *last = memrchr(at, '/', strcspn(at, " "));
  return last > at && last[1] ? last + 1 : at;
}

static void put_text(struct document *document, const char *text) {
  for (const char *at = text; *at; at++) {
    at = past_folders(text, at);
    put_letter(document->html, *at);
    if (strchr("\\`*_[]|~$#", *at) || strncmp(at, "://", 3) == 0) fputc('\\', document->markdown);
    put_letter(document->markdown, *at);
  }
}

__attribute__((format(printf, 2, 0))) static char *spell(struct document *document,
                                                         const char *format, va_list arguments) {
  char *text;
  if (vasprintf(&text, format, arguments) >= 0) return text;
  document->out_of_memory = true;
  return NULL;
}

#define PUT_FORMATTED(put, document, format)         \
  do {                                               \
    va_list arguments;                               \
    va_start(arguments, format);                     \
    char *text = spell(document, format, arguments); \
    va_end(arguments);                               \
    if (text) put(document, text);                   \
    free(text);                                      \
  } while (0)

void document_begin(struct document *document, const char *title) {
  fprintf(document->html,
          "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<style>\n%s</style>\n<title>",
          style);
  for (const char *letter = title; *letter; letter++) put_letter(document->html, *letter);
  fputs("</title>\n</head>\n<body>\n", document->html);
  document_heading(document, 1, title);
}

void document_end(struct document *document) { mark_up(document, "</body>\n</html>\n", ""); }

struct anchor {
  char text[96];
};

/* As viewers of Markdown name a heading of one word. */
static struct anchor anchor_of(const char *heading) {
  struct anchor anchor = {"#"};
  for (size_t length = 1; *heading && length + 1 < sizeof anchor.text; heading++)
    if (isalnum((unsigned char)*heading))
      anchor.text[length++] = (char)tolower((unsigned char)*heading);
  return anchor;
}

void document_heading(struct document *document, int level, const char *text) {
  if (level == 2)
    fprintf(document->html, "<h2 id=\"%s\">", anchor_of(text).text + 1);
  else
    fprintf(document->html, "<h%d>", level);
  fprintf(document->markdown, "%s%.*s ", level > 1 ? "\n" : "", level, "######");
  put_text(document, text);
  fprintf(document->html, "</h%d>\n", level);
  fputc('\n', document->markdown);
}

void document_paragraph(struct document *document, const char *format, ...) {
  document_open(document, BLOCK_PARAGRAPH);
  PUT_FORMATTED(put_text, document, format);
  document_close(document, BLOCK_PARAGRAPH);
}

void document_text(struct document *document, const char *format, ...) {
  PUT_FORMATTED(put_text, document, format);
}

void document_link(struct document *document, const char *text, const char *target) {
  fprintf(document->html, "<a href=\"%s\">", target);
  fputc('[', document->markdown);
  put_text(document, text);
  fputs("</a>", document->html);
  fprintf(document->markdown, "](%s)", target);
}

void document_link_to_heading(struct document *document, const char *text) {
  document_link(document, text, anchor_of(text).text);
}

void document_warning(struct document *document, const char *format, ...) {
  mark_up(document, "<p class=\"warning\">", "\n> ");
  PUT_FORMATTED(put_text, document, format);
  mark_up(document, "</p>\n", "\n");
}

static void put_lines(struct document *document, const char *text) {
  fputs(text, document->markdown);
  for (; *text; text++)
    if (*text == '\n')
      fputc('\n', document->html);
    else
      put_letter(document->html, *text);
}

void document_commands(struct document *document, const char *format, ...) {
  mark_up(document, "<pre>", "\n```sh\n");
  PUT_FORMATTED(put_lines, document, format);
  mark_up(document, "</pre>\n", "\n```\n");
}

void document_figure(struct document *document, const char *svg, const char *file,
                     const char *caption) {
  fprintf(document->html, "<figure>\n%s<figcaption>", strstr(svg, "<svg"));
  fprintf(document->markdown, "\n![%.*s](%s)\n\n", (int)strcspn(caption, ".,"), caption, file);
  put_text(document, caption);
  mark_up(document, "</figcaption>\n</figure>\n", "\n");
}

static bool is_numeric(const struct document *document, unsigned column) {
  return document->numeric >> column & 1;
}

static void open_cell(struct document *document, const char *tag) {
  if (!document->column) mark_up(document, "<tr>", "|");
  fprintf(document->html, "<%s%s>", tag,
          is_numeric(document, document->column) ? " class=\"number\"" : "");
  fputc(' ', document->markdown);
}

static void close_cell(struct document *document, const char *end_tag) {
  mark_up(document, end_tag, " |");
  if (++document->column < document->columns) return;
  document->column = 0;
  mark_up(document, "</tr>\n", "\n");
}

void document_open(struct document *document, enum block block) {
  if (block == BLOCK_CELL)
    open_cell(document, "td");
  else
    mark_up(document, "<p>", "\n");
}

void document_close(struct document *document, enum block block) {
  if (block == BLOCK_CELL)
    close_cell(document, "</td>");
  else
    mark_up(document, "</p>\n", "\n");
}

void document_table(struct document *document, const char *const *heads) {
  document->numeric = 0;
  for (document->columns = 0; heads[document->columns]; document->columns++)
    document->numeric |= (unsigned)(*heads[document->columns] == '>') << document->columns;
  mark_up(document, "<div class=\"table\"><table>\n", "\n");
  for (unsigned i = 0; heads[i]; i++) {
    open_cell(document, "th");
    put_text(document, heads[i] + is_numeric(document, i));
    close_cell(document, "</th>");
  }
  for (unsigned i = 0; heads[i]; i++)
    mark_up(document, "", is_numeric(document, i) ? "|--:" : "|---");
  mark_up(document, "", "|\n");
}

void document_cell(struct document *document, const char *format, ...) {
  document_open(document, BLOCK_CELL);
  PUT_FORMATTED(put_text, document, format);
  document_close(document, BLOCK_CELL);
}

void document_table_end(struct document *document) { mark_up(document, "</table></div>\n", ""); }
