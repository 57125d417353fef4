#include "store/foreign.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "game/game.h"
#include "store/foreign/bfile.h"

#define NUMPY_SIGNATURE "\x93NUMPY"

bool foreign_format_parse(const char *name, enum foreign_format *format) {
  static const char *const NAMES[FOREIGN_FORMATS] = {"bfile", "csv", "list", "u16", "u16be"};
  /* What export calls "text" is a b-file. */
  if (strcasecmp(name, "text") == 0) name = NAMES[FOREIGN_BFILE];
  for (*format = 0; *format < FOREIGN_FORMATS; ++*format)
    if (strcasecmp(name, NAMES[*format]) == 0) return true;
  return false;
}

static bool next_term(struct foreign *file, struct term *term, struct failure *failure) {
  *term = (struct term){0};
  if (file->format == FOREIGN_CSV) return csv_next(&file->csv, &file->letters, term, failure);
  if (file->format == FOREIGN_LIST) return list_next(&file->list, &file->letters, term, failure);
  return bfile_next(&file->letters, term, failure);
}

static bool read_text(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                      struct failure *failure) {
  const struct letters *letters = &file->letters;
  for (struct term term; *count < room; values[(*count)++] = (uint16_t)term.value) {
    if (!next_term(file, &term, failure)) return false;
    if (!term.found) break;
    /* Many files start at heap 1.  Heap 0 has no move in any game. */
    if (term.numbered && term.heap == 1 && file->heaps + *count == 0) values[(*count)++] = 0;
    if (term.numbered && term.heap != file->heaps + *count)
      return fail(failure, STATUS_USAGE,
                  "%s:%" PRIu64 ": expected heap %" PRIu64
                  "; the heaps must start at 0 or 1 and rise by one",
                  letters->name, letters->line, file->heaps + *count);
    if (term.value >= VALUE_LIMIT)
      return fail(failure, STATUS_RESOURCES,
                  "%s:%" PRIu64 ": the value is past 65,535, the largest that a table holds",
                  letters->name, letters->line);
  }
  return true;
}

static bool read_raw(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                     struct failure *failure) {
  const char *name = file->letters.name;
  size_t bytes = fread(values, 1, room * sizeof *values, file->letters.stream);
  if (!file->heaps && bytes >= strlen(NUMPY_SIGNATURE) &&
      memcmp(values, NUMPY_SIGNATURE, strlen(NUMPY_SIGNATURE)) == 0)
    return fail(failure, STATUS_USAGE,
                "%s is a .npy file, which has a header; write raw values with "
                "array.astype('<u2').tofile(PATH)",
                name);
  *count = bytes / sizeof *values;
  for (size_t i = 0; i < *count; i++)
    values[i] = file->format == FOREIGN_U16BE ? be16toh(values[i]) : le16toh(values[i]);
  return bytes % sizeof *values == 0 ||
         fail(failure, STATUS_USAGE, "%s has an odd number of bytes: it is cut short, or not u16",
              name);
}

bool foreign_read(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                  struct failure *failure) {
  const char *name = file->letters.name;
  *count = 0;
  bool done =
      (file->format >= FOREIGN_U16 ? read_raw : read_text)(file, values, room, count, failure);
  if (ferror(file->letters.stream))
    return fail(failure, errno == EISDIR ? STATUS_USAGE : STATUS_RESOURCES, "cannot read %s: %s",
                name, strerror(errno));
  file->heaps += *count;
  const char *hint =
      file->format == FOREIGN_CSV
          ? "; they must be the last column, or stand under headings 'heap' and 'value'"
          : "";
  return done && (file->heaps || fail(failure, STATUS_USAGE, "%s holds no values%s", name, hint));
}
