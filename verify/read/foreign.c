// Another program's table: an OEIS b-file, or raw little-endian u16.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/options.h"
#include "base/verdict.h"
#include "read/foreign.h"

static bool read_number(char **at, uint64_t *number) {
  *at += strspn(*at, " \t");
  if (!isdigit((unsigned char)**at)) return false;
  *number = strtoull(*at, at, 10);
  return true;
}

// Returns a temporary file of the values as u16.  G(0) = 0 is supplied if the file starts at 1.
static FILE *convert_bfile(FILE *in, const char *path) {
  FILE *out = tmpfile();
  if (!out) finish(ERROR, "Cannot make a temporary file: %s.", strerror(errno));
  char line[4096];
  for (uint64_t number = 1, next = 0, heap, value; fgets(line, sizeof line, in); number++) {
    stop_if_asked();
    bool whole = strchr(line, '\n') || feof(in);
    char *at = line + (number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    at += strspn(at, " \t\r\n");
    if (*at == '#')
      for (int c = 0; !whole && c != '\n' && c != EOF;) c = getc(in);
    if (*at == '#' || (whole && *at == '\0')) continue;
    if (!whole || !read_number(&at, &heap) || !read_number(&at, &value) ||
        at[strspn(at, " \t\r\n")] != '\0')
      finish(USAGE, "%s:" U64 ": expected a heap and its value, as a line of plain ASCII.", path,
             number);
    if (next == 0 && heap == 1) next += fwrite(&(uint16_t){0}, 2, 1, out);
    if (heap != next++)
      finish(USAGE, "%s:" U64 ": expected heap " U64 ", not " U64 ".", path, number, next - 1,
             heap);
    if (value >= VALUES) finish(USAGE, "%s:" U64 ": the value is past 65,535.", path, number);
    fwrite(&(uint16_t){(uint16_t)value}, 2, 1, out);
  }
  if (ferror(in) || fflush(out) || ferror(out))
    finish(ERROR, "Cannot copy %s to a temporary file: %s.", path, strerror(errno));
  fclose(in);
  return out;
}

// Returns an open file of the values as u16.
int open_foreign(const char *path, Manifest *manifest) {
  const char *format = options.format ? options.format : "";
  bool bfile = strcmp(format, "bfile") == 0;
  if (!options.game || (!bfile && strcmp(format, "u16") != 0))
    finish(USAGE, "%s is not a table's folder; a file needs --game and --format bfile|u16.", path);
  FILE *file = fopen(path, "rbe");
  if (file && bfile) file = convert_bfile(file, path);
  struct stat status;
  if (!file || fstat(fileno(file), &status) != 0)
    finish(ERROR, "Cannot read %s: %s.", path, strerror(errno));
  if (!S_ISREG(status.st_mode)) finish(USAGE, "%s must be a regular file.", path);
  if (status.st_size == 0) finish(USAGE, "%s holds no values.", path);
  if (status.st_size % 2) finish(USAGE, "%s has an odd number of bytes, so is not u16.", path);
  manifest->heaps = (uint64_t)status.st_size / 2;

  uint64_t segments = (manifest->heaps + SEGMENT - 1) / SEGMENT;
  uint8_t *hashes = allocate(segments, HASH);
  uint16_t *values = allocate(SEGMENT, sizeof *values);
  rewind(file);
  for (uint64_t segment = 0; segment < segments; segment++) {
    stop_if_asked();
    uint64_t count = MIN(SEGMENT, manifest->heaps - segment * SEGMENT);
    if (fread(values, 2, count, file) != count) finish(ERROR, "Cannot read all of %s.", path);
    hash_bytes(values, 2 * count, hashes + segment * HASH);
  }
  free(values);
  manifest->hashes = hashes;
  return fileno(file);
}
