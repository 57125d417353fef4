// Text files, however they were saved: UTF-8, or UTF-16 with a byte order mark, with any line ends.
#ifndef VERIFY_TEXT_H
#define VERIFY_TEXT_H

#include <iconv.h>

#include "base/memory.h"

enum { LINE = 4000, TEXT_CHUNK = 1 << 15 };
typedef struct {
  const char *path;
  int file, last;    // `last` is the last character given
  uint64_t line;     // of the last character given
  uint64_t taken;    // bytes of the file
  bool wide, ended;  // it is UTF-16; all of it has been read
  iconv_t from_wide;
  size_t waiting;  // bytes of `raw` that are not yet in `utf8`
  size_t at, size;
  char raw[TEXT_CHUNK], utf8[2 * TEXT_CHUNK];
} Text;
Text *open_text(int file, const char *path);
void close_text(Text *in);  // and its file
// Comments are left out, and every line end is '\n'.
int next_character(Text *in);
// `line` has room for LINE + 1 bytes.  False at the file's end.
bool next_line(Text *in, char *line);
// Ends the program with exit 2.  The verdict names any earlier problems too.
noreturn void refuse_line(const Text *in, const char *problem);

// All of a file that the user names, as UTF-8.  It is refused if it has over 1 MiB.
char *read_text(int file, const char *path, size_t *size);

#endif
