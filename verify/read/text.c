#include "read/text.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "read/files.h"

static void read_raw(Text *in) {
  size_t room = sizeof in->raw - in->waiting;
  size_t size = in->ended ? 0 : read_input(in->file, in->path, in->raw + in->waiting, room);
  in->waiting += size, in->taken += size, in->ended = size < room;
}

// False at the file's end.  A character of UTF-16 that the chunk cuts in two waits for the next.
static bool refill(Text *in) {
  read_raw(in);
  char *from = in->raw, *to = in->utf8;
  size_t room = sizeof in->utf8;
  if (!in->wide) {
    memcpy(to, from, in->waiting);
    to += in->waiting, in->waiting = 0;
  } else if (iconv(in->from_wide, &from, &in->waiting, &to, &room) == (size_t)-1) {
    if (to == in->utf8) refuse_line(in, "the text begins as UTF-16, but is not");
    memmove(in->raw, from, in->waiting);
  }
  in->at = 0, in->size = (size_t)(to - in->utf8);
  return in->size > 0;
}

static int next_byte(Text *in) {
  return in->at < in->size || refill(in) ? (unsigned char)in->utf8[in->at++] : EOF;
}

Text *open_text(int file, const char *path) {
  Text *in = allocate(1, sizeof *in);
  in->path = path, in->file = file, in->last = '\n';
  read_raw(in);
  in->wide = memcmp(in->raw, "\xfe\xff", 2) == 0 || memcmp(in->raw, "\xff\xfe", 2) == 0;
  if (in->wide && (intptr_t)(in->from_wide = iconv_open("UTF-8", "UTF-16")) == -1)
    finish(ERROR, "Cannot read %s as UTF-16: %s.", path, strerror(errno));
  if (refill(in) && memcmp(in->utf8, "\xef\xbb\xbf", 3) == 0) in->at = 3;
  return in;
}

void close_text(Text *in) {
  if (in->wide) iconv_close(in->from_wide);
  close(in->file);
  release(in);
}

char *read_text(int file, const char *path, size_t *size) {
  Text *in = open_text(file, path);
  char *all = allocate(2 * MIB, 1);  // a character takes at most half as much again as in UTF-16
  *size = 0;
  for (int c; (c = next_byte(in)) != EOF && in->taken <= MIB;) all[(*size)++] = (char)c;
  if (in->taken > MIB) finish(USAGE, "%s may have 1 MiB at most.", path);
  close_text(in);
  return all;
}

int next_character(Text *in) {
  int c = next_byte(in);
  if (c == '\n' && in->last == '\r') c = next_byte(in);
  if (c == '#')
    while (c != '\n' && c != '\r' && c != EOF) c = next_byte(in);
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
  add_problem("%s:" U64 ": %s.", in->path, MAX(in->line, 1), problem);
  finish_if_problems(USAGE);
  __builtin_unreachable();
}
