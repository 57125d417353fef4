#include <string.h>
#include <strings.h>

#include "base/durable.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "results/record_json.h"
#include "store/writer.h"
#include "text/value_file.h"

static const struct usage usage = {
    "GAME FILE --format bfile|csv|list|u16|u16be [--first-heap N] [--shift K]",
    "Stores another program's table of GAME, so that 'octab run' can continue it.  It is\n"
    "marked unverified until a run with '--verify full' has recomputed it.\n\n"
    "A b-file has \"n G(n)\" on each line, from heap 0 or 1; csv has columns of heaps and\n"
    "values, or of values alone; list is the values from heap 0, as Python or R prints them;\n"
    "u16 and u16be are raw little- and big-endian values.  A FILE of - is the standard input.",
    "octab import grundy b002188.txt --format bfile", 2, 2};

static const char *const FORMATS[VALUE_FORMATS + 1] = {"bfile", "csv", "list", "u16", "u16be"};

enum { PIECE = 1 << 15, CHECKED_PAST_TAKES = 64 };

/* The first heap at which values[0..count) differ from the game's, when they are taken to start at
 * heap `start`; or SIZE_MAX.  Only the first few are looked at. */
static size_t first_difference(const struct game *game, const uint16_t *values, size_t count,
                               size_t start, unsigned *right) {
  uint16_t ours[MAX_DIGITS + CHECKED_PAST_TAKES];
  for (size_t heap = 0; heap < start + count && heap < game->largest_take + CHECKED_PAST_TAKES;
       heap++) {
    *right = ours[heap] = (uint16_t)game_value(game, ours, heap);
    if (heap >= start && ours[heap] != values[heap - start]) return heap;
  }
  return SIZE_MAX;
}

/* Catches the likely mistakes: a heading that was read as a value, a shifted copy, another game, or
 * the wrong format.  With `only_heading`, values that are wrong in any other way pass. */
static bool check_first_heaps(const struct value_file *file, const uint16_t *values, size_t count,
                              bool only_heading, struct failure *failure) {
  const struct game *game = file->game;
  const char *name = file->stream->name;
  unsigned right = 0, unused;
  size_t heap = first_difference(game, values, count, 0, &right);
  if (heap == SIZE_MAX) return true;
  bool late = first_difference(game, values + 1, count - 1, 0, &unused) == SIZE_MAX;
  if (late && file->format == VALUES_CSV && !file->numbered && !file->first && !file->shift)
    return fail(failure, STATUS_USAGE,
                "%s has one 0 too many at its start, which may be the heading that pandas gives a "
                "column with no name; remove that line, or give --shift -1",
                name);
  if (only_heading) return true;
  size_t skipped = file->numbered; /* its heap 0 may be one that we supplied */
  bool early =
      first_difference(game, values + skipped, count - skipped, 1 + skipped, &unused) == SIZE_MAX;
  return fail(failure, STATUS_CHECK_FAILED, "%s has G(%zu) = %u, but in %s it is %u; %s", name,
              heap, values[heap], game->name, right,
              early && !file->numbered ? "if the file starts at heap 1, give --first-heap 1"
              : early                  ? "if its term n is G(n + 1), give --shift 1"
              : late                   ? "if its term n is G(n - 1), give --shift -1"
                     : "is this another game or another format, or a shifted copy that needs "
                       "--shift?");
}

/* With no writer, prints them. */
static bool copy_values(struct value_file *file, struct writer *writer, struct failure *failure) {
  uint16_t values[PIECE];
  for (size_t count; value_file_read(file, values, PIECE, &count);) {
    if (!count) return true;
    if ((file->heaps == count && !check_first_heaps(file, values, count, !writer, failure)) ||
        !(writer ? writer_append(writer, values, count, failure)
                 : output_bytes(values, count * sizeof *values, failure)))
      break;
  }
  return false;
}

static bool is_empty(const struct store *store, struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  return facts->heaps == 0 ||
         fail(failure, STATUS_RESOURCES,
              "%s already holds %s heaps; import into another folder with --checkpoints",
              facts->folder, count_text(facts->heaps).text);
}

/* Looks as a reader, since opening a table to write may repair it. */
static bool is_free(const char *folder, struct failure *failure) {
  if (!store_exists(folder)) return true;
  struct store *store = store_open(folder, failure);
  bool empty = store && is_empty(store, failure);
  store_close(store);
  return empty;
}

static bool import(struct value_file *file, const char *folder, struct failure *failure) {
  if (!is_free(folder, failure)) return false;
  unsigned missing = folders_missing(folder);
  struct writer *writer = writer_open(folder, file->game, (struct writer_settings){0}, failure);
  struct store *store = writer ? writer_store(writer) : NULL;
  struct record record = {0};
  bool empty = store && is_empty(store, failure);
  bool done = empty && copy_values(file, writer, failure) && record_load(store, &record, failure);
  if (done) record.imported = store_facts(store)->heaps;
  if (done) record_to_json(&record, store_record(store));
  done = done && writer_save(writer, failure);
  record_free(&record);
  if (done)
    log_line("%s: imported %s heaps into %s, unverified until a run with '--verify full'",
             file->game->name, count_text(store_facts(store)->heaps).text, folder);
  writer_close(writer);
  if (empty && !done && missing) folder_discard(folder, missing);
  return done;
}

bool command_import(int argc, char **argv, struct failure *failure) {
  const char *format = NULL, *checkpoints = "checkpoints", *first = NULL, *shift = NULL,
             *raw = NULL;
  const struct flag flags[] = {
      {"format", "FORMAT", "bfile, csv, list, u16 or u16be", &format},
      {"first-heap", "N", "the number of the file's first value (0, or 1 if the file says so)",
       &first},
      {"shift", "K", "the file's term n is G(n + K); K may be negative (0)", &shift},
      {"checkpoints", "DIR", "the root folder of tables (checkpoints)", &checkpoints},
      {"raw", NULL, "store nothing, and print the values as u16", &raw},
      {0}};
  struct operands operands;
  struct game game;
  struct text_stream stream;
  struct value_file file = {.game = &game, .format = VALUES_BFILE, .stream = &stream};
  char folder[PATH_MAX];
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !game_parse(operands.word[0], &game, failure) ||
      (first && !flag_count("first-heap", first, 0, STORE_MAX_HEAPS, &file.first, failure)) ||
      (shift && !flag_offset("shift", shift, STORE_MAX_HEAPS, &file.shift, failure)) ||
      !path_join(folder, checkpoints, game.name, failure))
    return false;
  file.first_given = first;
  if (!*checkpoints) return fail(failure, STATUS_USAGE, "--checkpoints is empty");
  if (!format) return fail(failure, STATUS_USAGE, "give --format bfile, csv, list, u16 or u16be");
  /* What export calls "text" is a b-file. */
  if (strcasecmp(format, "text") != 0 &&
      !flag_choice("format", format, FORMATS, &file.format, failure))
    return false;

  (raw ? interrupt_quit : interrupt_catch)();
  const char *path = strcmp(operands.word[1], "-") == 0 ? NULL : operands.word[1];
  if (!stream_open(&stream, path, failure)) return false;
  bool done = raw ? copy_values(&file, NULL, failure) : import(&file, folder, failure);
  stream_close(&stream);
  return done;
}
