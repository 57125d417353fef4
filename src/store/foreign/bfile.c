#include "store/foreign/bfile.h"

#include <string.h>

#define BLANKS " \t"

/* Of a line, not counting its comment. */
enum { LONGEST_LINE = 255 };

/* Takes a number and the blanks after it.  One too large for any table is read as UINT64_MAX. */
static bool take_number(const char **at, uint64_t *number) {
  const char *start = *at;
  for (*number = 0; **at >= '0' && **at <= '9'; ++*at)
    *number = *number >> 60 ? UINT64_MAX : *number * 10 + (uint64_t)(**at - '0');
  bool found = *at > start;
  *at += strspn(*at, BLANKS);
  return found;
}

bool bfile_next(struct letters *letters, struct term *term, struct failure *failure) {
  char text[LONGEST_LINE + 1];
  for (bool ended = false; !ended;) {
    if (!letters_line(letters, text, sizeof text, &ended, failure)) return false;
    const char *at = text + strspn(text, BLANKS);
    if (!*at) continue;
    term->found = term->numbered = true;
    return (take_number(&at, &term->heap) && take_number(&at, &term->value) && !*at) ||
           letters_refuse(letters,
                          "expected a heap and its value: two whole numbers, a space apart; for "
                          "other layouts there are --format csv and list",
                          failure);
  }
  return true;
}
