#include "store/foreign.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "game/game.h"

#define BOM "\xef\xbb\xbf"
#define BLANKS " \t"

/* Of a line, not counting its comment. */
enum { LONGEST_LINE = 255 };

static bool refuse_line(const struct foreign *file, const char *cause, struct failure *failure) {
  return fail(failure, STATUS_USAGE, "%s:%" PRIu64 ": %s", file->name, file->line, cause);
}

/* Reads a line that ends in LF, CRLF or CR, without its comment. */
static bool read_line(struct foreign *file, char text[LONGEST_LINE + 1], struct failure *failure) {
  size_t length = 0;
  bool in_comment = false;
  int byte;
  file->line++;
  while ((byte = getc_unlocked(file->stream)) != EOF && byte != '\n' && byte != '\r') {
    if (byte == 0)
      return refuse_line(file,
                         "this is not plain text; save UTF-16 as UTF-8, unpack a compressed file, "
                         "and read raw values with --format u16",
                         failure);
    in_comment |= byte == '#';
    if (in_comment) continue;
    if (length == LONGEST_LINE)
      return refuse_line(file, "the line is too long; a b-file has \"n G(n)\" on each", failure);
    text[length++] = (char)byte;
  }
  if (byte == '\r' && (byte = getc_unlocked(file->stream)) != '\n')
    (void)ungetc(byte, file->stream);
  text[length] = '\0';
  return true;
}

/* Takes a number and the blanks after it.  One too large for any table is read as UINT64_MAX. */
static bool take_number(const char **at, uint64_t *number) {
  const char *start = *at;
  for (*number = 0; **at >= '0' && **at <= '9'; ++*at)
    *number = *number >> 60 ? UINT64_MAX : *number * 10 + (uint64_t)(**at - '0');
  bool found = *at > start;
  *at += strspn(*at, BLANKS);
  return found;
}

static bool read_bfile(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                       struct failure *failure) {
  char text[LONGEST_LINE + 1] = "";
  while (*count < room && !feof_unlocked(file->stream) && !ferror_unlocked(file->stream)) {
    if (!read_line(file, text, failure)) return false;
    const char *at = text;
    if (file->line == 1 && strncmp(at, BOM, strlen(BOM)) == 0) at += strlen(BOM);
    at += strspn(at, BLANKS);
    if (!*at) continue;
    uint64_t heap, value;
    if (!take_number(&at, &heap) || !take_number(&at, &value) || *at)
      return refuse_line(file, "expected a heap and its value: two whole numbers, a space apart",
                         failure);
    /* Many b-files start at heap 1.  Heap 0 has no move in any game. */
    if (heap == 1 && file->heaps + *count == 0) values[(*count)++] = 0;
    if (heap != file->heaps + *count)
      return fail(failure, STATUS_USAGE,
                  "%s:%" PRIu64 ": expected heap %" PRIu64
                  "; the heaps must start at 0 or 1 and rise by one",
                  file->name, file->line, file->heaps + *count);
    if (value >= VALUE_LIMIT)
      return fail(failure, STATUS_RESOURCES,
                  "%s:%" PRIu64 ": the value is past 65,535, the largest that a table holds",
                  file->name, file->line);
    values[(*count)++] = (uint16_t)value;
  }
  return true;
}

static bool read_u16(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                     struct failure *failure) {
  size_t bytes = fread(values, 1, room * sizeof *values, file->stream);
  *count = bytes / sizeof *values;
  for (size_t i = 0; i < *count; i++) values[i] = le16toh(values[i]);
  return bytes % sizeof *values == 0 ||
         fail(failure, STATUS_USAGE, "%s has an odd number of bytes: it is cut short, or not u16",
              file->name);
}

bool foreign_read(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                  struct failure *failure) {
  *count = 0;
  bool done = (file->is_bfile ? read_bfile : read_u16)(file, values, room, count, failure);
  if (ferror(file->stream))
    return fail(failure, errno == EISDIR ? STATUS_USAGE : STATUS_RESOURCES, "cannot read %s: %s",
                file->name, strerror(errno));
  file->heaps += *count;
  return done && (file->heaps || fail(failure, STATUS_USAGE, "%s holds no values", file->name));
}
