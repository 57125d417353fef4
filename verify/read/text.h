#ifndef VERIFY_TEXT_H
#define VERIFY_TEXT_H

#include "base/common.h"

enum { LINE = 4000 };
typedef struct {
  const char *path;
  int file, last;
  uint64_t line;  // of the last character given
  bool wide, high_first;
  size_t at, size;
  uint8_t bytes[1 << 16];
} Text;
// The caller frees the result.
Text *open_text(int file, const char *path);
// Comments are left out, and every line end is '\n'.
int next_character(Text *in);
// `line` has room for LINE + 1 bytes.  False at the file's end.
bool next_line(Text *in, char *line);
noreturn void refuse_line(const Text *in, const char *problem);

#endif
