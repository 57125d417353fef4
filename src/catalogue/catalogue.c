#include "catalogue/catalogue.h"

#include <stdio.h>
#include <string.h>

#include "catalogue/cousin_row.h"
#include "catalogue/shipped.h"
#include "text/yaml.h"

enum { MOST_FAULTS = 10 };

/* Goes on past a bad row, so that one message names them all. */
static bool read_entries(struct reader *reader, void *context) {
  struct catalogue *catalogue = context;
  struct failure *failure = reader->failure;
  if (reader->event.type != YAML_SEQUENCE_START_EVENT)
    return reader_fail(reader, reader_line(reader),
                       "a catalogue is a list of rows, each starting with '- '");
  char faults[sizeof failure->message] = "";
  for (int count = 0; count < MOST_FAULTS;) {
    bool read = reader_next(reader);
    if (read && reader->event.type == YAML_SEQUENCE_END_EVENT) break;
    struct entry *all =
        pool_grow(reader->pool, catalogue->entry, catalogue->entries, sizeof *all, failure);
    if (!all) return false;
    catalogue->entry = all;
    if (read && entry_read(reader, false, &all[catalogue->entries])) {
      catalogue->entries++;
      continue;
    }
    if (failure->status != STATUS_USAGE) return false;
    size_t used = strlen(faults);
    if (snprintf(faults + used, sizeof faults - used, "%s%s", count++ ? "\n" : "",
                 failure->message) < 0 ||
        !reader_skip_to(reader, 1))
      break;
  }
  return !*faults || fail(failure, STATUS_USAGE, "%s", faults);
}

bool catalogue_load(const char *path, struct pool *pool, struct catalogue *catalogue,
                    struct failure *failure) {
  *catalogue = (struct catalogue){.pool = pool};
  char shipped[PATH_MAX];
  struct failure cause;
  if (!path && !shipped_find("published.yaml", shipped, &cause))
    return fail(failure, cause.status, "%s; name a catalogue with --published", cause.message);
  return reader_run(path ? path : shipped, NULL, read_entries, catalogue, pool, failure);
}

bool catalogue_rows(const struct catalogue *catalogue, const struct game *game, bool with_cousins,
                    struct published_rows *rows, struct failure *failure) {
  const struct cousin_key ours = cousin_key_of(game);
  *rows = (struct published_rows){0};
  for (size_t i = 0; i < catalogue->entries; i++) {
    struct entry *entry = &catalogue->entry[i];
    if (!entry_has_figures(entry) || cousin_key_order(&entry->cousin_key, &ours)) continue;
    bool own = strcmp(entry->game.name, game->name) == 0;
    if (!own && !with_cousins) continue;
    if (!entry_complete(entry, catalogue->pool, failure)) return false;
    struct row row = entry->row;
    if (!own &&
        !carry_row(&row, game, ours.steps - entry->cousin_key.steps, catalogue->pool, failure))
      return false;
    if (row_has_figure(&row) && !rows_insert(rows, &row, catalogue->pool, failure)) return false;
  }
  return true;
}

struct furthest catalogue_furthest(const struct catalogue *catalogue, const struct game *game) {
  const struct cousin_key ours = cousin_key_of(game);
  struct furthest furthest = {0};
  for (size_t i = 0; i < catalogue->entries; i++) {
    const struct entry *entry = &catalogue->entry[i];
    uint64_t heaps = entry->furthest ? entry->furthest : entry->row.heaps;
    if (cousin_key_order(&entry->cousin_key, &ours) || !heaps) continue;
    /* Figures of heaps 1 to N make a row of N + 1 heaps, which is no further than a limit of N. */
    if (entry->furthest ? heaps + 1 >= furthest.heaps
                        : heaps > furthest.heaps + (furthest.row != NULL))
      furthest = (struct furthest){&entry->row, heaps, !entry->furthest};
  }
  return furthest;
}
