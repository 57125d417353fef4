#include "cli/import.h"

#include <errno.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "cli/flags.h"
#include "job/record_json.h"
#include "store/durable.h"
#include "store/foreign.h"
#include "store/grow.h"
#include "store/recover.h"

static const struct usage usage = {
    "GAME FILE --format bfile|csv|list|u16|u16be",
    "Stores another program's table of GAME, so that 'octab run' can continue it.  It is\n"
    "marked unverified until a run with '--verify full' has recomputed it.\n\n"
    "A b-file has \"n G(n)\" on each line, from heap 0 or 1; csv has columns of heaps and\n"
    "values, or of values alone; list is the values from heap 0, as Python or R prints them;\n"
    "u16 and u16be are raw little- and big-endian values.  A FILE of - is the standard input.",
    "octab import grundy b002188.txt --format bfile", 2, 2};

enum { PIECE = 1 << 15, CHECKED_PAST_TAKES = 64 };

/* Catches the likely slips: another game, a shifted copy of this one, or the wrong format. */
static bool check_first_heaps(const struct game *game, const char *name, const uint16_t *values,
                              size_t count, struct failure *failure) {
  for (size_t heap = 0; heap < count && heap < game->largest_take + CHECKED_PAST_TAKES; heap++) {
    unsigned value = game_value(game, values, heap);
    if (value != values[heap])
      return fail(failure, STATUS_CHECK_FAILED,
                  "%s has G(%zu) = %u, but in %s it is %u; is this another game, a shifted copy, "
                  "or another format?",
                  name, heap, values[heap], game->name, value);
  }
  return true;
}

/* With no store, only reads the file through. */
static bool copy_values(const struct game *game, struct foreign file, struct store *store,
                        struct failure *failure) {
  uint16_t values[PIECE];
  for (size_t count = 1; count;)
    if (!foreign_read(&file, values, PIECE, &count, failure) ||
        (file.heaps == count &&
         !check_first_heaps(game, file.letters.name, values, count, failure)) ||
        (store && !store_append(store, values, count, failure)))
      return false;
  return true;
}

static bool is_empty(const struct store *store, struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  return facts->heaps == 0 ||
         fail(failure, STATUS_RESOURCES,
              "%s already holds %s heaps; import into another folder with --checkpoints",
              facts->folder, count_text(facts->heaps).text);
}

/* Looks as a reader, since opening a table to write may mend it. */
static bool is_free(const char *folder, struct failure *failure) {
  if (!store_exists(folder)) return true;
  struct store *store = store_open(folder, failure);
  bool empty = store && is_empty(store, failure);
  store_close(store);
  return empty;
}

static bool import(const struct game *game, struct foreign file, const char *folder,
                   struct failure *failure) {
  if (!is_free(folder, failure)) return false;
  /* What can be read twice is checked first, so that a bad file leaves not even an empty table. */
  off_t start = ftello(file.letters.stream);
  if (start >= 0) {
    if (!copy_values(game, file, NULL, failure)) return false;
    (void)fseeko(file.letters.stream, start, SEEK_SET);
  }
  struct store *store = store_open_to_write(folder, game, (struct store_settings){0}, failure);
  bool done = store && is_empty(store, failure) && copy_values(game, file, store, failure);
  struct record record = {0};
  done = done && record_load(store, &record, failure);
  if (done) record.imported = store_facts(store)->heaps;
  done = done && record_save(&record, store, failure);
  record_free(&record);
  if (done)
    log_line("%s: imported %s heaps into %s, unverified until a run with '--verify full'",
             game->name, count_text(store_facts(store)->heaps).text, folder);
  store_close(store);
  return done;
}

bool command_import(int argc, char **argv, struct failure *failure) {
  const char *format_name = NULL, *checkpoints = "checkpoints";
  const struct flag flags[] = {
      {"format", "FORMAT", "bfile, csv, list, u16 or u16be", &format_name},
      {"checkpoints", "DIR", "the root folder of tables (checkpoints)", &checkpoints},
      {0}};
  struct operands operands;
  struct game game;
  char folder[PATH_MAX];
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !game_parse(operands.word[0], &game, failure) ||
      !path_join(folder, checkpoints, game.name, failure))
    return false;
  if (!*checkpoints) return fail(failure, STATUS_USAGE, "--checkpoints is empty");
  enum foreign_format format;
  if (!format_name || !foreign_format_parse(format_name, &format))
    return fail(failure, STATUS_USAGE, "give --format bfile, csv, list, u16 or u16be");

  /* A table is empty until its one save, so there is nothing to keep. */
  interrupt_quit();
  const char *name = operands.word[1];
  FILE *stream = strcmp(name, "-") == 0 ? stdin : fopen(name, "rb");
  if (!stream) return fail(failure, STATUS_USAGE, "cannot read %s: %s", name, strerror(errno));
  struct foreign file = {.format = format, .letters = {.stream = stream, .name = name}};
  bool done = import(&game, file, folder, failure);
  (void)fclose(stream);
  return done;
}
