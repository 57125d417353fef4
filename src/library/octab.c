/* The public interface: thin wrappers that keep the engine's own types out of users' programs. */
#include "octab/octab.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/machine.h"
#include "base/team.h"
#include "catalogue/shipped.h"
#include "explore/dossier.h"
#include "explore/position.h"
#include "explore/stored.h"
#include "explore/tabulate.h"
#include "kernel/sequence.h"
#include "results/summary_json.h"

struct octab_game {
  struct game rules;
};

struct octab_table {
  struct octab_game game;
  struct stored_table stored;
  bool summarised;
  struct summary summary;
};

static const struct failure no_memory = {STATUS_RESOURCES, "out of memory"};

static _Thread_local struct stop stop;

static bool pass_on(const struct failure *failure, struct octab_error *error) {
  if (error) {
    error->status = (enum octab_status)failure->status;
    snprintf(error->message, sizeof error->message, "%.*s", (int)sizeof error->message - 1,
             failure->message);
  }
  return false;
}

/* For a table, which may pass from one thread to another. */
static bool this_thread_stops(void *unused) {
  (void)unused;
  return stop_asked(stop);
}

const char *octab_version(void) { return OCTAB_VERSION; }

void octab_stop_when(bool (*asked)(void *context), void *context) {
  stop = (struct stop){asked, context};
}

void octab_text_free(char *text) { free(text); }

unsigned octab_cpus(void) { return machine_threads(); }

struct octab_game *octab_game_parse(const char *code, struct octab_error *error) {
  struct failure failure = no_memory;
  struct octab_game *game = malloc(sizeof *game);
  if (game && game_parse(code ? code : "", &game->rules, &failure)) return game;
  free(game);
  pass_on(&failure, error);
  return NULL;
}

void octab_game_free(struct octab_game *game) { free(game); }

const char *octab_game_name(const struct octab_game *game) { return game->rules.name; }

bool octab_compute(const struct octab_game *game, uint64_t heaps, unsigned threads,
                   uint16_t *values, struct octab_error *error) {
  struct failure failure;
  struct sequence sequence = {&game->rules, threads, heaps, .stop = stop};
  bool done = heaps == 0 || sequence_compute(&sequence, values, &failure);
  team_dismiss();
  return done || pass_on(&failure, error);
}

/* Writes a text in memory.  close_text() gives NULL if any of it was lost. */
struct text {
  FILE *stream;
  char *bytes;
  size_t size;
};

static bool open_text(struct text *text) {
  text->stream = open_memstream(&text->bytes, &text->size);
  return text->stream;
}

static char *close_text(struct text *text, bool whole, const struct failure *failure,
                        struct octab_error *error) {
  whole = whole && !ferror(text->stream);
  if (text->stream && fclose(text->stream) == 0 && whole && text->bytes) return text->bytes;
  free(text->bytes);
  pass_on(failure, error);
  return NULL;
}

char *octab_move(const char *game_or_folder, const uint64_t *heaps, size_t count, bool all,
                 struct octab_error *error) {
  struct failure failure = no_memory;
  struct position position = {heaps, count, all, .stop = stop};
  struct text text = {0};
  bool solved = (count || fail(&failure, STATUS_USAGE, "a position has at least one heap")) &&
                position_solve(&position, game_or_folder ? game_or_folder : "", &failure);
  team_dismiss();
  if (solved) failure = no_memory;
  if (solved && open_text(&text)) position_write_json(&position, text.stream);
  position_free(&position);
  return close_text(&text, text.stream, &failure, error);
}

/* Releases `json`, which is NULL after a failure. */
static char *dump(json_t *json, const struct failure *failure, struct octab_error *error) {
  json_auto_t *held = json;
  struct text text = {0};
  bool whole = held && open_text(&text) && json_dumpf(held, text.stream, 0) == 0;
  return close_text(&text, whole, held ? &no_memory : failure, error);
}

void octab_set_data_folder(const char *folder) { shipped_set_folder(folder ? folder : ""); }

char *octab_about(const char *game, struct octab_error *error) {
  struct failure failure = no_memory;
  struct pool pool = {0};
  struct catalogue catalogue;
  struct dossier dossier = {0};
  bool done = game_parse(game ? game : "", &dossier.game, &failure) &&
              catalogue_load(NULL, &pool, &catalogue, &failure) &&
              catalogue_rows(&catalogue, &dossier.game, true, &dossier.rows, &failure) &&
              dossier_gather(&dossier, &catalogue, &pool, &failure);
  char *text = dump(done ? dossier_json(&dossier) : NULL, &failure, error);
  pool_free(&pool);
  return text;
}

char *octab_tabulate(const char *const *operands, size_t count, bool powers,
                     struct octab_error *error) {
  struct failure failure = no_memory;
  json_auto_t *rows = json_array(), *notes = json_array();
  struct tabulation tabulation = {powers, .stop = stop, .rows = rows, .notes = notes};
  bool done = true;
  for (size_t i = 0; done && i < count; i++)
    done = tabulate(&tabulation, operands[i] ? operands[i] : "", &failure);
  return dump(done ? json_pack("{sO sO}", "rows", rows, "notes", notes) : NULL, &failure, error);
}

struct octab_table *octab_table_open(const char *folder, struct octab_error *error) {
  struct failure failure = no_memory;
  struct octab_table *table = calloc(1, sizeof *table);
  if (table && stored_open_sound(&table->stored, folder ? folder : "", &failure)) {
    store_set_stop(table->stored.store, (struct stop){this_thread_stops, NULL});
    table->game.rules = table->stored.facts->game;
    return table;
  }
  octab_table_close(table);
  pass_on(&failure, error);
  return NULL;
}

void octab_table_close(struct octab_table *table) {
  if (table) stored_close(&table->stored);
  free(table);
}

const struct octab_game *octab_table_game(const struct octab_table *table) { return &table->game; }

uint64_t octab_table_heaps(const struct octab_table *table) { return table->stored.facts->heaps; }

bool octab_table_read(struct octab_table *table, uint64_t from, uint64_t to, uint16_t *values,
                      struct octab_error *error) {
  struct failure failure = {STATUS_USAGE, "the range ends before it starts"};
  bool done = from <= to;
  for (uint64_t at = from, end; done && at < to; at = end) {
    end = to - at < SEGMENT_HEAPS ? to : at + SEGMENT_HEAPS;
    done = (!stop_asked(stop) || fail(&failure, STATUS_STOPPED, "stopped")) &&
           period_read(table->stored.facts->period, store_source(table->stored.store), at, end,
                       values + (at - from), &failure);
  }
  return done || pass_on(&failure, error);
}

/* Choosing the class can take a moment, and an open table never changes, so this is done once. */
static bool summarise(struct octab_table *table, struct failure *failure) {
  if (!table->summarised)
    table->summarised =
        summary_of_table(table->stored.store, &table->stored.record, &table->summary, failure);
  return table->summarised;
}

char *octab_table_summary(struct octab_table *table, struct octab_error *error) {
  struct failure failure = no_memory;
  return dump(summarise(table, &failure) ? summary_json(&table->summary) : NULL, &failure, error);
}

unsigned octab_table_histogram(const struct octab_table *table, uint64_t *counts, unsigned room) {
  const struct tally *tally = store_tally(table->stored.store);
  for (unsigned value = 0; value < room; value++)
    counts[value] =
        value < tally->span ? tally->entry[value][0].count + tally->entry[value][1].count : 0;
  return tally->to ? tally_max_value(tally) + 1 : 0;
}

static void append_heap(void *next, uint64_t heap, unsigned value) {
  (void)value;
  *(*(uint64_t **)next)++ = heap;
}

bool octab_table_rare_heaps(struct octab_table *table, uint64_t *heaps, uint64_t count,
                            struct octab_error *error) {
  struct failure failure;
  bool done =
      summarise(table, &failure) &&
      (count <= table->summary.figure[FIGURE_RARE_COUNT].value ||
       fail(&failure, STATUS_USAGE, "the table has fewer rare heaps than were asked for")) &&
      summary_list_rare(&table->summary, store_source(table->stored.store), 0, count, append_heap,
                        &heaps, stop, &failure);
  return done || pass_on(&failure, error);
}
