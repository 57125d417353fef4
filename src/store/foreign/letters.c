#include "store/foreign/letters.h"

#include <inttypes.h>
#include <string.h>

#include "base/quantity.h"

bool letters_refuse(const struct letters *letters, const char *cause, struct failure *failure) {
  return fail(failure, STATUS_USAGE, "%s:%" PRIu64 ": %s", letters->name, letters->line, cause);
}

bool letters_refuse_binary(const struct letters *letters, struct failure *failure) {
  return letters_refuse(letters,
                        "this is not plain text; save it as UTF-8 text or CSV, unpack a compressed "
                        "file, and read raw values with --format u16 or u16be",
                        failure);
}

static int next_byte(struct letters *letters) {
  return letters->looked_ahead ? letters->ahead[--letters->looked_ahead]
                               : getc_unlocked(letters->stream);
}

static void read_mark(struct letters *letters) {
  int first = next_byte(letters), second = next_byte(letters), third = next_byte(letters);
  memcpy(letters->ahead, (int[]){third, second, first}, sizeof letters->ahead);
  if (first == 0xff && second == 0xfe) letters->encoding = LOW_FIRST;
  if (first == 0xfe && second == 0xff) letters->encoding = HIGH_FIRST;
  letters->looked_ahead = letters->encoding != BYTES                         ? 1
                          : first == 0xef && second == 0xbb && third == 0xbf ? 0
                                                                             : 3;
  letters->line = 1;
}

static int next_unit(struct letters *letters) {
  int first = next_byte(letters);
  if (letters->encoding == BYTES || first == EOF) return first;
  int second = next_byte(letters);
  if (second == EOF) return 0;
  int unit = letters->encoding == LOW_FIRST ? second << 8 | first : first << 8 | second;
  return unit < OTHER_LETTER ? unit : OTHER_LETTER;
}

int letters_next(struct letters *letters) {
  if (!letters->line) read_mark(letters);
  int unit = next_unit(letters);
  if (letters->after_return && unit == '\n') unit = next_unit(letters);
  if (letters->line_ended && unit != EOF) letters->line++;
  if (unit == '#')
    while (unit != EOF && unit != '\n' && unit != '\r') unit = next_unit(letters);
  letters->after_return = unit == '\r';
  letters->line_ended = unit == '\r' || unit == '\n';
  return letters->line_ended ? '\n' : unit ? unit : NOT_TEXT;
}

bool letters_line(struct letters *letters, char *text, size_t size, bool *ended,
                  struct failure *failure) {
  size_t length = 0;
  int letter;
  while ((letter = letters_next(letters)) != EOF && letter != '\n') {
    if (letter == NOT_TEXT) return letters_refuse_binary(letters, failure);
    if (length + 1 == size)
      return letters_refuse(letters, "the line is too long; values in a row need --format list",
                            failure);
    text[length++] = (char)letter;
  }
  text[length] = '\0';
  *ended = letter == EOF;
  return true;
}

bool letters_count(char *text, uint64_t *count) {
  char *point = strchr(text, '.');
  if (point && !point[1 + strspn(point + 1, "0")]) *point = '\0';
  struct failure ignored;
  return count_parse(text, count, &ignored);
}
