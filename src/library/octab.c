/* The public interface: thin wrappers that keep the engine's own types out of users' programs. */
#include "octab/octab.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "job/record_json.h"
#include "kernel/kernel.h"
#include "store/store.h"

struct octab_game {
  struct game rules;
};

struct octab_table {
  struct octab_game game;
  struct store *store;
};

static const struct failure no_memory = {STATUS_RESOURCES, "out of memory"};

static bool pass_on(const struct failure *failure, struct octab_error *error) {
  if (error) {
    error->status = (enum octab_status)failure->status;
    snprintf(error->message, sizeof error->message, "%s", failure->message);
  }
  return false;
}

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
  /* OpenMP ends the process if it cannot start as many threads as it is asked for. */
  unsigned cpus = (unsigned)omp_get_num_procs();
  struct kernel_settings settings = {.threads = threads < cpus ? threads : cpus};
  return heaps == 0 || kernel_compute(&game->rules, settings, heaps, values, &failure) ||
         pass_on(&failure, error);
}

static bool open_sound(struct octab_table *table, const char *folder, struct failure *failure) {
  table->store = store_open(folder, failure);
  if (!table->store) return false;
  table->game.rules = store_facts(table->store)->game;
  struct record record;
  bool sound = record_load(table->store, &record, failure) &&
               (!record.failed || fail(failure, STATUS_CHECK_FAILED, "%s has failed a check: %s",
                                       folder, record.failed->message));
  record_free(&record);
  return sound;
}

struct octab_table *octab_table_open(const char *folder, struct octab_error *error) {
  struct failure failure = no_memory;
  struct octab_table *table = calloc(1, sizeof *table);
  if (table && open_sound(table, folder ? folder : "", &failure)) return table;
  octab_table_close(table);
  pass_on(&failure, error);
  return NULL;
}

void octab_table_close(struct octab_table *table) {
  if (table) store_close(table->store);
  free(table);
}

const struct octab_game *octab_table_game(const struct octab_table *table) { return &table->game; }

uint64_t octab_table_heaps(const struct octab_table *table) {
  return store_facts(table->store)->heaps;
}

bool octab_table_read(struct octab_table *table, uint64_t from, uint64_t to, uint16_t *values,
                      struct octab_error *error) {
  struct failure failure = {STATUS_USAGE, "the range ends before it starts"};
  return (from <= to && period_read(store_facts(table->store)->period, store_source(table->store),
                                    from, to, values, &failure)) ||
         pass_on(&failure, error);
}
