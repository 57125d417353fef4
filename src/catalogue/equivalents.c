#include "catalogue/equivalents.h"

#include <stdlib.h>
#include <string.h>

/* A place where the catalogue names a game: as the game of a row, or as its same_as. */
struct mention {
  struct cousin_key cousin_key;
  size_t number; /* in the catalogue's order */
  const struct game *game;
  const struct entry *entry;
  bool listed, cousins_listed;
};

struct mentions {
  struct mention *first, *end;
};

struct search {
  struct mentions all; /* sorted, so that a step of the search need not pass over the catalogue */
  struct equivalents *equivalents;
  struct pool *pool;
  struct failure *failure;
};

static int by_cousin_key(const void *left, const void *right) {
  const struct mention *a = left, *b = right;
  int order = cousin_key_order(&a->cousin_key, &b->cousin_key);
  return order ? order : (a->number > b->number) - (a->number < b->number);
}

static bool list_mentions(const struct catalogue *catalogue, struct pool *pool,
                          struct mentions *mentions, struct failure *failure) {
  struct mention *all = pool_take(pool, 2 * catalogue->entries * sizeof *all, failure);
  if (!all) return false;
  size_t count = 0;
  for (size_t i = 0; i < catalogue->entries; i++) {
    const struct entry *entry = &catalogue->entry[i];
    all[count++] = (struct mention){entry->cousin_key, 2 * i, &entry->game, .entry = entry};
    if (*entry->same_as.name)
      all[count++] = (struct mention){cousin_key_of(&entry->same_as), 2 * i + 1, &entry->same_as,
                                      .entry = entry};
  }
  qsort(all, count, sizeof *all, by_cousin_key);
  *mentions = (struct mentions){all, all + count};
  return true;
}

/* The mentions of a game and its cousins. */
static struct mentions of_cousin_key(struct mentions all, const struct cousin_key *cousin_key) {
  struct mention *first = all.first, *end = all.end;
  while (first < end) {
    struct mention *middle = first + (end - first) / 2;
    if (cousin_key_order(&middle->cousin_key, cousin_key) < 0)
      first = middle + 1;
    else
      end = middle;
  }
  while (end < all.end && !cousin_key_order(&end->cousin_key, cousin_key)) end++;
  return (struct mentions){first, end};
}

/* Lists the game, unless that has been done. */
static bool add(struct search *search, const struct game *game, int shift, const char *source) {
  struct equivalent added = {*game, cousin_key_of(game), shift, source};
  struct mentions cousins = of_cousin_key(search->all, &added.cousin_key);
  for (struct mention *mention = cousins.first; mention < cousins.end; mention++) {
    if (strcmp(mention->game->name, game->name) != 0) continue;
    if (mention->listed) return true;
    mention->listed = true;
  }
  struct equivalents *found = search->equivalents;
  found->list = pool_grow(search->pool, found->list, found->count, sizeof added, search->failure);
  if (found->list) found->list[found->count++] = added;
  return found->list;
}

/* Lists the cousins of a game, and then the games that were compared with it. */
static bool follow(struct search *search, struct equivalent of) {
  struct mentions cousins = of_cousin_key(search->all, &of.cousin_key);
  for (struct mention *it = cousins.first; it < cousins.end && !it->cousins_listed; it++) {
    it->cousins_listed = true;
    if (!add(search, it->game, of.shift + of.cousin_key.steps - it->cousin_key.steps, of.source))
      return false;
  }
  for (const struct mention *it = cousins.first; it < cousins.end; it++) {
    const struct entry *entry = it->entry;
    bool forward = it->game == &entry->game;
    if (*entry->same_as.name && strcmp(it->game->name, of.game.name) == 0 &&
        !add(search, forward ? &entry->same_as : &entry->game,
             of.shift + (forward ? entry->shift : -entry->shift),
             of.source ? of.source : entry->row.source))
      return false;
  }
  return true;
}

/* The game's own cousins come first, so none of them is put down to a comparison. */
bool equivalents_find(const struct catalogue *catalogue, const struct game *game, struct pool *pool,
                      struct equivalents *equivalents, struct failure *failure) {
  *equivalents = (struct equivalents){0};
  struct search search = {.equivalents = equivalents, .pool = pool, .failure = failure};
  struct pool scratch = {0};
  bool done =
      list_mentions(catalogue, &scratch, &search.all, failure) && add(&search, game, 0, NULL);
  for (size_t i = 0; done && i < equivalents->count; i++)
    done = follow(&search, equivalents->list[i]);
  pool_free(&scratch);
  return done;
}

bool equivalents_find_compared(const struct catalogue *catalogue, const struct game *game,
                               const struct equivalent **compared, struct failure *failure) {
  struct equivalents equivalents;
  *compared = NULL;
  if (!equivalents_find(catalogue, game, catalogue->pool, &equivalents, failure)) return false;
  for (size_t i = 0; i < equivalents.count && !*compared; i++) {
    struct published_rows rows;
    if (!catalogue_rows(catalogue, &equivalents.list[i].game, false, &rows, failure)) return false;
    if (equivalents.list[i].source && rows.count) *compared = &equivalents.list[i];
  }
  return true;
}
