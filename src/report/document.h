/* Writes one document as HTML and as Markdown at once.  All text is escaped for each, so whatever a
 * catalogue, a note or a table's record says stays text. */
#ifndef OCTAB_REPORT_DOCUMENT_H
#define OCTAB_REPORT_DOCUMENT_H

#include <stdbool.h>
#include <stdio.h>

enum { MOST_TABLE_COLUMNS = 32 };

/* A block lasts until the next one starts.  Items that follow one another form a list, and cells
 * fill their table row after row. */
enum block { BLOCK_NONE, BLOCK_PARAGRAPH, BLOCK_WARNING, BLOCK_ITEM, BLOCK_CELL };

struct document {
  FILE *html, *markdown;
  bool out_of_memory;
  enum block block;        /* the one being written */
  unsigned columns, cells; /* of the table being written, and how many cells it has so far */
  unsigned numeric;        /* a bit for each column that is set flush right */
};

void document_begin(struct document *document, const char *title);
void document_end(struct document *document);

/* Starts a block, and gives back the document. */
struct document *document_start(struct document *document, enum block block);

/* These add to the present block.  A link's target must be the program's own text, or else a
 * heading of level 2 or a fold. */
void document_text(struct document *document, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void document_link(struct document *document, const char *text, const char *target);
void document_link_to_heading(struct document *document, const char *text);

/* Each starts a block with some text. */
#define document_paragraph(to, ...) document_text(document_start(to, BLOCK_PARAGRAPH), __VA_ARGS__)
#define document_warning(to, ...) document_text(document_start(to, BLOCK_WARNING), __VA_ARGS__)
#define document_item(to, ...) document_text(document_start(to, BLOCK_ITEM), __VA_ARGS__)
#define document_cell(to, ...) document_text(document_start(to, BLOCK_CELL), __VA_ARGS__)

void document_heading(struct document *document, int level, const char *text);

/* A section that shows only its name and subtitle until it is opened.  Markdown gets a heading. */
void document_fold(struct document *document, const char *name, const char *subtitle, bool open);
void document_fold_end(struct document *document);

/* Lines of shell.  None may start with ```, as Markdown has no escapes here. */
void document_commands(struct document *document, const char *lines);

/* HTML holds the drawing itself, and Markdown refers to `file`. */
void document_figure(struct document *document, const char *svg, const char *file,
                     const char *caption);

/* Starts a table, whose first cells are the column heads.  `style` is "", or the classes by which
 * page.css and page.js know the table. */
void document_table_begin(struct document *document, const char *style, unsigned columns,
                          unsigned numeric);

/* Does that and writes the heads, which end with NULL.  A leading > marks a column of numbers. */
void document_table(struct document *document, const char *style, const char *const *heads);

#endif
