// Text files, however they were saved: UTF-8 or UTF-16, with any line ends.
#include "read/text.h"

#include <stdio.h>
#include <string.h>

#include "read/input.h"

static int next_byte(Text *in) {
  if (in->at == in->size && in->size == sizeof in->bytes)
    in->at = 0, in->size = read_input(in->file, in->path, in->bytes, sizeof in->bytes);
  return in->at < in->size ? in->bytes[in->at++] : EOF;
}

Text *open_text(int file, const char *path) {
  Text *in = allocate(1, sizeof *in);
  in->path = path, in->file = file, in->last = '\n';
  in->size = read_input(file, path, in->bytes, sizeof in->bytes);
  in->high_first = memcmp(in->bytes, "\xfe\xff", 2) == 0;
  in->wide = in->high_first || memcmp(in->bytes, "\xff\xfe", 2) == 0;
  in->at = in->wide ? 2 : memcmp(in->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  return in;
}

// Only ASCII has a meaning, so any other unit of UTF-16 is given as 0xff.
static int next_unit(Text *in) {
  int first = next_byte(in), second = in->wide ? next_byte(in) : 0;
  if (first == EOF || !in->wide) return first;
  return second == EOF || (in->high_first ? first : second) ? 0xff : first | second;
}

int next_character(Text *in) {
  int c = next_unit(in);
  if (c == '\n' && in->last == '\r') c = next_unit(in);
  if (c == '#')
    while (c != '\n' && c != '\r' && c != EOF) c = next_unit(in);
  if (in->last == '\n' || in->last == '\r') in->line++;
  in->last = c;
  if (c == '\0')
    refuse_line(in,
                "this is not plain text; export a workbook as CSV, unpack a compressed file, and "
                "read raw values with --format u16");
  return c == '\r' ? '\n' : c;
}

bool next_line(Text *in, char *line) {
  size_t length = 0;
  int c;
  while ((c = next_character(in)) != '\n' && c != EOF) {
    if (length == LINE) refuse_line(in, "the line has over 4,000 bytes");
    line[length++] = (char)c;
  }
  line[length] = '\0';
  return c != EOF || length > 0;
}

void refuse_line(const Text *in, const char *problem) {
  finish(USAGE, "%s:" U64 ": %s.", in->path, in->line, problem);
}
