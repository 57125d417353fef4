/* One document, written as HTML and as Markdown at once.  All text is escaped for each, so whatever
 * a catalogue or a table's record says stays text. */
#ifndef OCTAB_DOCUMENT_H
#define OCTAB_DOCUMENT_H

#include <stdbool.h>
#include <stdio.h>

#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))

struct document {
  FILE *html, *markdown;
  bool out_of_memory;
  unsigned columns, column; /* of the table being written */
  unsigned numeric;         /* a bit for each column that is set flush right */
};

void document_begin(struct document *document, const char *title);
void document_end(struct document *document);

void document_heading(struct document *document, int level, const char *text);
void document_paragraph(struct document *document, const char *format, ...) PRINTF_LIKE(2);
void document_warning(struct document *document, const char *format, ...) PRINTF_LIKE(2);

/* A paragraph or a cell in pieces: open it, put text and links, and close it.  A link's target is
 * the program's own text. */
enum block { BLOCK_PARAGRAPH, BLOCK_CELL };
void document_open(struct document *document, enum block block);
void document_text(struct document *document, const char *format, ...) PRINTF_LIKE(2);
void document_link(struct document *document, const char *text, const char *target);
void document_link_to_heading(struct document *document, const char *text);
void document_close(struct document *document, enum block block);

/* Lines of shell.  Only for the program's own text: Markdown has no escapes here. */
void document_commands(struct document *document, const char *format, ...) PRINTF_LIKE(2);

/* HTML holds the drawing itself, and Markdown refers to `file`. */
void document_figure(struct document *document, const char *svg, const char *file,
                     const char *caption);

/* `heads` ends with NULL; a leading > marks a column of numbers.  Cells then fill row after row. */
void document_table(struct document *document, const char *const *heads);
void document_cell(struct document *document, const char *format, ...) PRINTF_LIKE(2);
void document_table_end(struct document *document);

#endif
