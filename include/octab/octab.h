/* liboctab: Grundy values of octal games, computed afresh or read from a stored table.
 *
 * No function prints or exits.  One that can fail returns NULL or false, and then fills *error
 * unless that is NULL.  Threads may share a game; a table is used by one thread at a time. */
#ifndef OCTAB_OCTAB_H
#define OCTAB_OCTAB_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The same numbers as octab's exit statuses. */
enum octab_status {
  OCTAB_CHECK_FAILED = 1, /* the table has failed a check, so its values may be wrong */
  OCTAB_BAD_INPUT = 2,    /* not a game, not a table, or heaps that the table lacks */
  OCTAB_RESOURCES = 3     /* memory, damaged or dropped heaps, a newer format, a value too large */
};

struct octab_error {
  enum octab_status status;
  char message[1024];
};

struct octab_game;
struct octab_table;

/* Takes an octal code, such as "0.007", or "grundy". */
struct octab_game *octab_game_parse(const char *code, struct octab_error *error);
void octab_game_free(struct octab_game *game);

/* The normal form.  It lives as long as the game. */
const char *octab_game_name(const struct octab_game *game);

/* Fills values[0..heaps) with G(0)..G(heaps-1), on at most `threads` CPUs; 0 means 1. */
bool octab_compute(const struct octab_game *game, uint64_t heaps, unsigned threads,
                   uint16_t *values, struct octab_error *error);

/* Opens the latest save in a table's folder, to read.  A run may be extending it meanwhile. */
struct octab_table *octab_table_open(const char *folder, struct octab_error *error);
void octab_table_close(struct octab_table *table);

/* The game lives as long as the table, and must not be freed. */
const struct octab_game *octab_table_game(const struct octab_table *table);

/* How many heaps are stored. */
uint64_t octab_table_heaps(const struct octab_table *table);

/* Fills values[0..to-from) with G(from)..G(to-1), checking the hashes of what it reads.  With a
 * proved period the range may lie past the stored heaps. */
bool octab_table_read(struct octab_table *table, uint64_t from, uint64_t to, uint16_t *values,
                      struct octab_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
