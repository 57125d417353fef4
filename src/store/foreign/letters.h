/* A text file of any length, letter by letter, however it was saved.  tests/samples/README.md has
 * the rules for this folder. */
#ifndef OCTAB_LETTERS_H
#define OCTAB_LETTERS_H

#include <stdint.h>
#include <stdio.h>

#include "base/failure.h"

/* What every letter outside ASCII comes as, in UTF-16; and the place of a zero byte. */
enum { OTHER_LETTER = 0x80, NOT_TEXT = -2 };

/* Set the first two fields, and the rest to 0. */
struct letters {
  FILE *stream;
  const char *name; /* for messages */
  uint64_t line;    /* of the last letter, from 1 */
  enum { BYTES, LOW_FIRST, HIGH_FIRST } encoding;
  int ahead[3];
  unsigned looked_ahead;
  bool line_ended, after_return;
};

/* A heap's value, as a text format gives it. */
struct term {
  bool found, numbered;
  uint64_t heap, value;
};

/* The next letter outside a comment, with '\n' for any line end; or EOF, or NOT_TEXT. */
int letters_next(struct letters *letters);

/* Reads a line, without its end, into `size` bytes.  Sets *ended if it is the last. */
bool letters_line(struct letters *letters, char *text, size_t size, bool *ended,
                  struct failure *failure);

/* Both fail with STATUS_USAGE, the file and the line. */
bool letters_refuse(const struct letters *letters, const char *cause, struct failure *failure);
bool letters_refuse_binary(const struct letters *letters, struct failure *failure);

/* A count in any spelling, or with a point and any zeros after it.  May change `text`. */
bool letters_count(char *text, uint64_t *count);

#endif
