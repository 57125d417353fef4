/* Symbols do not add, so a sum is searched as a whole, and each position's symbol is remembered.
 *
 * Give each heap a weight that no move increases: 1 if the game never splits, else its size plus
 * the least take that splits.  A heap of j counters or more can only come of another such heap, so
 * in any position reached those heaps weigh no more than they did at the start.  The positions that
 * obey this can be counted beforehand, and numbered; the number is the place in a plain array.
 * Heaps without a move are left out, since they change nothing, even in misere play. */
#include "study/genus_search.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "study/memory.h"
#include "study/meter.h"

enum { METER_POSITIONS = 1024 };

bool heap_game_parse(const char *code, struct heap_game *game, struct failure *failure) {
  *game = (struct heap_game){.octal.name = "nim", .nim = strcasecmp(code, "nim") == 0};
  return game->nim || game_parse(code, &game->octal, failure);
}

/* What a move leaves of a heap; 0 stands for no heap. */
struct option {
  uint16_t larger, smaller;
};

typedef LIST(struct option) option_list;

static void list_options(const struct heap_game *game, unsigned heap, option_list *options) {
  unsigned largest_take = game->nim ? heap : game->octal.largest_take;
  for (unsigned take = 0; take <= largest_take && take <= heap; take++) {
    unsigned left = heap - take;
    unsigned digit = !game->nim ? game->octal.digit[take] : take ? LEAVES_NONE | LEAVES_ONE : 0;
    if (digit & (left ? LEAVES_ONE : LEAVES_NONE))
      PUSH(*options, (struct option){(uint16_t)left, 0});
    for (unsigned part = 1; digit & LEAVES_TWO && 2 * part + game->octal.unequal <= left; part++)
      PUSH(*options, (struct option){(uint16_t)(left - part), (uint16_t)part});
  }
}

struct numbering {
  unsigned sizes;   /* heaps 0..sizes-1 */
  unsigned *weight; /* by heap; 0 if it has no move */
  /* count[u * sizes + j]: the ways to go on with heaps of j or less, after larger ones that weigh
   * u.  It stops just past MAX_GENUS_POSITIONS. */
  uint32_t *count;
};

static struct numbering number_positions(const struct heap_game *game, struct heaps largest) {
  unsigned sizes = 1;
  for (size_t i = 0; i < largest.count; i++)
    if (sizes <= largest.size[i]) sizes = largest.size[i] + 1;
  unsigned *weight = allocate(sizes, sizeof *weight), *room = allocate(sizes, sizeof *room);
  option_list options = {0};
  for (unsigned heap = 1; heap < sizes; heap++) {
    unsigned heap_weight = game->octal.splits ? heap + game->octal.split[0] : 1;
    options.count = 0;
    list_options(game, heap, &options);
    if (options.count) weight[heap] = heap_weight;
    for (size_t i = 0; i < largest.count; i++)
      for (unsigned smaller = 0; largest.size[i] == heap && smaller <= heap; smaller++)
        room[smaller] += heap_weight;
  }
  uint32_t *count = allocate((size_t)(room[0] + 1) * sizes, sizeof *count);
  for (size_t used = room[0] + 1; used-- > 0;) {
    uint32_t ways = count[used * sizes] = 1;
    for (unsigned heap = 1; heap < sizes; heap++) {
      if (weight[heap] && used + weight[heap] <= room[heap])
        ways += count[(used + weight[heap]) * sizes + heap];
      if (ways > MAX_GENUS_POSITIONS) ways = MAX_GENUS_POSITIONS + 1;
      count[used * sizes + heap] = ways;
    }
  }
  free(options.item);
  free(room);
  return (struct numbering){sizes, weight, count};
}

static uint32_t position_count(const struct numbering *numbering) {
  return numbering->count[numbering->sizes - 1];
}

static void numbering_free(struct numbering *numbering) {
  free(numbering->weight);
  free(numbering->count);
}

bool genus_fits(const struct heap_game *game, struct heaps largest) {
  struct numbering numbering = number_positions(game, largest);
  bool fits = position_count(&numbering) <= MAX_GENUS_POSITIONS;
  numbering_free(&numbering);
  return fits;
}

struct search {
  struct numbering numbering;
  option_list *options;                  /* by heap */
  _Atomic(const struct symbol *) *known; /* by position; NULL until it is solved */
  struct meter meter;
};

/* One thread's stacks.  A position is the heaps from some place to the top, largest first. */
struct walker {
  struct search *search;
  LIST(unsigned) heaps;
  LIST(const struct symbol *) symbols;
  size_t thread, threads, solved;
};

static void insert_heap(struct walker *walker, size_t position, unsigned heap) {
  if (!walker->search->numbering.weight[heap]) return;
  PUSH(walker->heaps, heap);
  unsigned *heaps = walker->heaps.item;
  for (size_t at = walker->heaps.count - 1; at > position && heaps[at - 1] < heap; at--) {
    heaps[at] = heaps[at - 1];
    heaps[at - 1] = heap;
  }
}

static size_t number_of(const struct walker *walker, size_t position) {
  const struct numbering *numbering = &walker->search->numbering;
  size_t number = 0, used = 0;
  for (size_t at = position; at < walker->heaps.count; at++) {
    unsigned heap = walker->heaps.item[at];
    number += numbering->count[used * numbering->sizes + heap - 1];
    used += numbering->weight[heap];
  }
  return number;
}

static const struct symbol *solve(struct walker *walker, size_t position);

/* Threads share what they solve.  Each starts at another option, so they seldom solve the same. */
static void solve_moves_in(struct walker *walker, size_t position, size_t moved) {
  size_t top = walker->heaps.count;
  const option_list *options = &walker->search->options[walker->heaps.item[moved]];
  size_t at = options->count * walker->thread / walker->threads;
  for (size_t left = options->count; left > 0; left--, at = at + 1 < options->count ? at + 1 : 0) {
    RESERVE(walker->heaps, 2 * top - position);
    for (size_t kept = position; kept < top; kept++)
      if (kept != moved) walker->heaps.item[walker->heaps.count++] = walker->heaps.item[kept];
    insert_heap(walker, top, options->item[at].larger);
    insert_heap(walker, top, options->item[at].smaller);
    const struct symbol *symbol = solve(walker, top);
    PUSH(walker->symbols, symbol);
    walker->heaps.count = top;
  }
}

static const struct symbol *solve(struct walker *walker, size_t position) {
  _Atomic(const struct symbol *) *known = &walker->search->known[number_of(walker, position)];
  const struct symbol *symbol = atomic_load_explicit(known, memory_order_acquire);
  if (symbol) return symbol;
  size_t first = walker->symbols.count;
  for (size_t at = position; at < walker->heaps.count; at++)
    if (at == position || walker->heaps.item[at] != walker->heaps.item[at - 1])
      solve_moves_in(walker, position, at);
  symbol = symbol_of_options(walker->symbols.item + first, walker->symbols.count - first);
  walker->symbols.count = first;
  if (!atomic_exchange(known, symbol) && ++walker->solved % METER_POSITIONS == 0)
    meter_add(&walker->search->meter, METER_POSITIONS);
  return symbol;
}

static const struct symbol *solve_heaps(struct walker *walker, struct heaps position) {
  walker->heaps.count = 0;
  for (size_t i = 0; i < position.count; i++) insert_heap(walker, 0, position.size[i]);
  return solve(walker, 0);
}

void genus_search(const struct heap_game *game, struct heaps largest, const struct heaps *positions,
                  size_t count, const struct symbol **symbols) {
  struct search search = {.numbering = number_positions(game, largest)};
  search.options = allocate(search.numbering.sizes, sizeof *search.options);
  for (unsigned heap = 1; heap < search.numbering.sizes; heap++)
    list_options(game, heap, &search.options[heap]);
  search.known = allocate(position_count(&search.numbering), sizeof *search.known);
  search.meter = meter_start(game->octal.name, "positions", position_count(&search.numbering));
#pragma omp parallel
  {
    struct walker walker = {.search = &search,
                            .thread = (size_t)omp_get_thread_num(),
                            .threads = (size_t)omp_get_num_threads()};
    RESERVE(walker.symbols, 1);
    /* Most of the work lies under the largest position, so all threads help with that. */
    solve_heaps(&walker, largest);
#pragma omp for schedule(dynamic)
    for (size_t i = 0; i < count; i++) symbols[i] = solve_heaps(&walker, positions[i]);
    free(walker.heaps.item);
    free(walker.symbols.item);
  }
  for (unsigned heap = 1; heap < search.numbering.sizes; heap++) free(search.options[heap].item);
  free(search.options);
  free(search.known);
  numbering_free(&search.numbering);
}
