#include "read/foreign.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "read/parallel.h"
#include "read/text.h"

enum { MOST_COMPUTED = 1024 };

typedef struct {
  const char *path;
  const Game *game;
  FILE *out;
  bool begun;
} Copy;

// From the definition.  A value is at most its heap's number of moves, and in fact far smaller.
static void compute(const Game *game, uint16_t *values, unsigned heaps) {
  bool *is_option = allocate(VALUES, sizeof *is_option);
  for (unsigned heap = 0; heap < heaps; heap++) {
    memset(is_option, 0, VALUES * sizeof *is_option);
    is_option[0] = takes_whole(game, heap);
    for (unsigned take = 0; take <= game->places && take < heap; take++) {
      unsigned remainder = heap - take;
      if (game->digit[take] & 2) is_option[values[remainder]] = true;
      for (unsigned part = 1; game->digit[take] & 4 && part < parts_end(game, remainder); part++)
        is_option[values[part] ^ values[remainder - part]] = true;
    }
    for (values[heap] = 0; is_option[values[heap]];) values[heap]++;
  }
  release(is_option);
}

// Takes the values in order.  Those before heap 0 are skipped, and heaps before the first computed.
static void put(Copy *copy, uint64_t number, uint16_t value) {
  int64_t heap = (int64_t)number + settings.shift;
  if (heap < 0) return;
  if (!copy->begun && heap > MOST_COMPUTED)
    finish(USAGE, "%s starts at heap %" PRId64 ", but at most 1,024 heaps are computed for a file.",
           copy->path, heap);
  if (!copy->begun && heap > 0) {
    uint16_t values[MOST_COMPUTED] = {0};
    compute(copy->game, values, (unsigned)heap);
    fwrite(values, sizeof *values, (size_t)heap, copy->out);
    note("%s starts at heap %" PRId64 ". The heaps before were computed from the rules.",
         copy->path, heap);
  }
  copy->begun = true;
  putc_unlocked(value & 0xff, copy->out);
  putc_unlocked(value >> 8, copy->out);
}

static bool read_digits(char **at, uint64_t *number) {
  *at += strspn(*at, " \t");
  if (!isdigit((unsigned char)**at)) return false;
  *number = strtoull(*at, at, 10);
  return true;
}

// With no --first-heap, a file starts at number 0 or 1, or at heap 0 or 1.
static uint64_t first_number(uint64_t number) {
  if (settings.first_heap != NONE) return settings.first_heap;
  uint64_t heap = number + (uint64_t)settings.shift;
  return number <= 1 || (number <= MAX_HEAPS && heap <= 1) ? number : 0;
}

static void copy_bfile(Text *in, Copy *copy) {
  uint64_t next = NONE;
  for (char line[LINE + 1], *at; next_line(in, at = line);) {
    uint64_t number, value;
    if (line[strspn(line, " \t")] == '\0') continue;
    if (!read_digits(&at, &number) || !read_digits(&at, &value) || at[strspn(at, " \t")] != '\0')
      refuse_line(in, "expected a heap and its value: two whole numbers, a space apart");
    bool first = next == NONE;
    if (first) next = first_number(number);
    if (number != next)
      refuse_line(in, text("expected heap " U64 ", not " U64 "%s", next, number,
                           first ? "; --first-heap gives the number of a file's first value" : ""));
    if (value >= VALUES) finish(ERROR, "%s:" U64 ": the value is past 65,535.", in->path, in->line);
    put(copy, next++, (uint16_t)value);
  }
  close_text(in);
}

static void check_raw(const char *path, uint64_t size, const char start[6]) {
  if (size >= 6 && memcmp(start, "\x93NUMPY", 6) == 0)
    finish(USAGE, "%s is in numpy's own format; write it with .astype('<u2').tofile().", path);
  if (size % 2) finish(USAGE, "%s has an odd number of bytes, so is not u16.", path);
}

static void copy_raw(int file, Copy *copy) {
  uint64_t first = settings.first_heap == NONE ? 0 : settings.first_heap, number = first;
  uint16_t values[BUFSIZ];
  for (size_t size; (size = read_input(file, copy->path, values, sizeof values));) {
    check_raw(copy->path, size, number == first ? (const char *)values : "      ");
    for (size_t i = 0; i < size / 2; i++)
      put(copy, number++, settings.format == U16BE ? __builtin_bswap16(values[i]) : values[i]);
  }
  close(file);
}

static pid_t start(char *const *words, int out, const int *errors) {
  signal(SIGCHLD, SIG_DFL);  // if it is ignored, a child leaves no status
  pid_t child = fork();
  if (child != 0) return child;
  if (dup2(out, STDOUT_FILENO) >= 0 && dup2(errors[1], STDERR_FILENO) >= 0 && close(errors[0]) == 0)
    execv(words[0], words);
  _exit(127);
}

// Spreadsheets and printed lists come in many shapes, none of which bears on the mathematics.  So
// the `octab` beside this program turns them into raw values, which are then checked like any.
static void copy_by_octab(const char *path, const Game *game, int out) {
  char *program = beside_program("octab"), *format = settings.format == CSV ? "csv" : "list";
  char *file = text("%s%s", path[0] == '-' && path[1] ? "./" : "", path);
  char *words[12] = {program, "import", text("%s", game->name), file, "--format", format, "--raw"};
  size_t count = 7;
  if (settings.first_heap != NONE)
    words[count++] = "--first-heap", words[count++] = text(U64, settings.first_heap);
  if (settings.shift) words[count++] = "--shift", words[count++] = text("%" PRId64, settings.shift);

  int errors[2], status = 0;
  pid_t child = access(program, X_OK) || pipe(errors) ? -1 : start(words, out, errors);
  if (child < 0)
    finish(ERROR, "Cannot run %s, which reads --format %s: %s.", program, format, strerror(errno));
  verdict.child = child;
  close(errors[1]);
  char said[LINE_MAX] = "";
  size_t length = read_input(errors[0], program, said, sizeof said - 1);
  close(errors[0]);
  bool exited = waitpid(child, &status, 0) == child && WIFEXITED(status);
  verdict.child = 0;
  stop_if_asked();
  if (exited && WEXITSTATUS(status) == 0) {
    note("octab read the text of %s. The check is of the values that it gave.", path);
    return;
  }
  while (length > 0 && strchr(".\n", said[length - 1])) said[--length] = '\0';
  if (!exited || strncmp(said, "octab: ", 7) != 0)
    finish(ERROR, "%s did not finish reading %s: %s.", program, path,
           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : said);
  finish(WEXITSTATUS(status) == USAGE ? USAGE : ERROR, "%s.", said + 7);
}

// Returns a file with no name, which holds the values raw and low byte first.  With a `file` of -1,
// octab reads the text.
static int copy(int file, const char *path, const Game *game) {
  const char *folder = getenv("TMPDIR");
  char *name = text("%s/octab-verify.XXXXXX", folder && *folder ? folder : "/tmp");
  int raw = mkstemp(name);
  FILE *out = raw < 0 || unlink(name) ? NULL : fdopen(raw, "wb");
  if (!out) finish(ERROR, "Cannot make the temporary file %s: %s.", name, strerror(errno));
  if (file < 0)
    copy_by_octab(path, game, raw);
  else if (settings.format == BFILE)
    copy_bfile(open_text(file, path), &(Copy){path, game, out, false});
  else
    copy_raw(file, &(Copy){path, game, out, false});
  if (fflush(out) || ferror(out))
    finish(ERROR, "Cannot copy %s to %s: %s.", path, name, strerror(errno));
  release(name);
  return raw;
}

static void hash_segment(void *hashes, const SegmentValues *read) {
  hash_bytes(read->values, 2 * (read->heaps.to - read->heaps.from),
             (uint8_t *)hashes + read->heaps.from / SEGMENT * HASH);
}

void open_foreign(Table *table) {
  const char *path = table->path;
  if (!settings.game || settings.format == FORMATS)
    finish(USAGE, "%s is not a table's folder; a file needs --game and --format " FORMAT_NAMES ".",
           path);
  int file = settings.format == CSV || settings.format == LIST ? -1
             : strcmp(path, "-") == 0                          ? STDIN_FILENO
                                      : open_input(path, "the file", ERROR);
  struct stat status;
  bool in_place = (settings.format == U16 || settings.format == U16BE) && !settings.renumbered &&
                  fstat(file, &status) == 0 && S_ISREG(status.st_mode);
  if (!in_place) file = copy(file, path, &table->manifest.game);
  char start[6] = "";
  if (fstat(file, &status) != 0 || pread(file, start, sizeof start, 0) < 0) cannot_read(path);
  if (status.st_size == 0) finish(USAGE, "%s holds no values.", path);
  if (in_place) check_raw(path, (uint64_t)status.st_size, start);
  uint64_t heaps = table->manifest.heaps = (uint64_t)status.st_size / 2;
  table->raw_file = file;
  table->high_byte_first = in_place && settings.format == U16BE;
  uint8_t *hashes = allocate(segments_of(heaps), HASH);
  read_segments(table, (Range){0, heaps}, NULL, heaps, hash_segment, hashes);
  table->hashes = hashes;
}
