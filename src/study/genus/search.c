/* The symbols of heaps do not determine that of their sum.  So a sum is searched as a whole, and
 * the symbol of each position is stored in an array, at a number computed from the position.
 *
 * To number positions, give each heap a weight: 1 if the game never splits, else its size plus the
 * least take that splits.  No move increases the total weight, and no move makes a heap larger.  So
 * for every j, the heaps of j or more weigh no more in all than they did at the start.  The
 * positions that obey these bounds are counted beforehand, and numbered in lexicographic order.
 * Heaps without a move are left out, since they change nothing, even in misere play. */
#include "study/genus/search.h"

#include <omp.h>
#include <stdatomic.h>
#include <strings.h>

#include "study/common/memory.h"
#include "study/common/meter.h"
#include "study/common/options.h"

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
  for (unsigned left = 0; game->nim && left < heap; left++)
    PUSH(*options, (struct option){(uint16_t)left, 0});
  for (unsigned take = 0; take <= last_take(&game->octal); take++) {
    struct options of_take = options_of(&game->octal, heap, take);
    for (uint64_t part = of_take.from; part < of_take.end; part++)
      PUSH(*options, (struct option){(uint16_t)(of_take.rest - part), (uint16_t)part});
  }
}

struct genus_search {
  unsigned sizes;       /* heaps 0..sizes-1 */
  option_list *options; /* by heap */
  unsigned *weight;     /* by heap; 0 if it has no move */
  /* count[u * sizes + j]: the ways to complete a position with heaps of j or less, if its larger
   * heaps weigh u.  A count above MAX_GENUS_POSITIONS is stored as that plus 1. */
  uint32_t *count, positions;
  _Atomic(const struct symbol *) *known; /* by position; NULL until it is solved */
};

/* Fills in all but `known`. */
static struct genus_search *number_positions(const struct heap_game *game, struct heaps largest) {
  unsigned sizes = 1;
  for (size_t i = 0; i < largest.count; i++)
    if (sizes <= largest.size[i]) sizes = largest.size[i] + 1;
  option_list *options = allocate(sizes, sizeof *options);
  unsigned *weight = allocate(sizes, sizeof *weight), most_weight[MAX_GENUS_HEAP + 1] = {0};
  for (unsigned heap = 1; heap < sizes; heap++) {
    unsigned heap_weight = game->octal.splits ? heap + game->octal.split[0] : 1;
    list_options(game, heap, &options[heap]);
    if (options[heap].count) weight[heap] = heap_weight;
    for (size_t i = 0; i < largest.count; i++)
      for (unsigned smaller = 0; largest.size[i] == heap && smaller <= heap; smaller++)
        most_weight[smaller] += heap_weight;
  }
  uint32_t *count = allocate((size_t)(most_weight[0] + 1) * sizes, sizeof *count);
  for (size_t used = most_weight[0] + 1; used-- > 0;) {
    uint32_t ways = count[used * sizes] = 1;
    for (unsigned heap = 1; heap < sizes; heap++) {
      if (weight[heap] && used + weight[heap] <= most_weight[heap])
        ways += count[(used + weight[heap]) * sizes + heap];
      if (ways > MAX_GENUS_POSITIONS) ways = MAX_GENUS_POSITIONS + 1;
      count[used * sizes + heap] = ways;
    }
  }
  struct genus_search *search = allocate(1, sizeof *search);
  *search = (struct genus_search){sizes, options, weight, count, count[sizes - 1], NULL};
  return search;
}

void genus_search_free(struct genus_search *search) {
  for (unsigned heap = 1; heap < search->sizes; heap++) free(search->options[heap].item);
  free(search->options);
  free(search->weight);
  free(search->count);
  free(search->known);
  free(search);
}

bool genus_fits(const struct heap_game *game, struct heaps largest) {
  struct genus_search *search = number_positions(game, largest);
  bool fits = search->positions <= MAX_GENUS_POSITIONS;
  genus_search_free(search);
  return fits;
}

/* A position whose options are being solved.  Play can be too long for a thread's own stack. */
struct frame {
  size_t position, top; /* its heaps */
  size_t number, first_symbol;
  size_t moved, tried; /* the heap in which moves are made, and how many have been */
};

/* One thread's stacks.  A position is the heaps from some index to the top, largest first. */
struct walker {
  const struct genus_search *search;
  LIST(unsigned) heaps;
  LIST(const struct symbol *) symbols;
  LIST(struct frame) frames;
  size_t thread, threads;
};

static void insert_heap(struct walker *walker, size_t position, unsigned heap) {
  if (!walker->search->weight[heap]) return;
  PUSH(walker->heaps, heap);
  unsigned *heaps = walker->heaps.item;
  for (size_t at = walker->heaps.count - 1; at > position && heaps[at - 1] < heap; at--) {
    heaps[at] = heaps[at - 1];
    heaps[at - 1] = heap;
  }
}

static size_t number_of(const struct walker *walker, size_t position) {
  const struct genus_search *search = walker->search;
  size_t number = 0, used = 0;
  for (size_t at = position; at < walker->heaps.count; at++) {
    unsigned heap = walker->heaps.item[at];
    number += search->count[used * search->sizes + heap - 1];
    used += search->weight[heap];
  }
  return number;
}

/* If the position's symbol is known, pops the position and pushes that.  Else pushes a frame. */
static void enter(struct walker *walker, size_t position) {
  size_t number = number_of(walker, position);
  const struct symbol *symbol =
      atomic_load_explicit(&walker->search->known[number], memory_order_acquire);
  if (symbol) {
    PUSH(walker->symbols, symbol);
    walker->heaps.count = position;
  } else {
    PUSH(walker->frames,
         (struct frame){position, walker->heaps.count, number, walker->symbols.count, position, 0});
  }
}

/* Threads share what they solve.  Each starts at a different option, so little is solved twice. */
static void try_move(struct walker *walker, struct frame *frame) {
  unsigned heap = walker->heaps.item[frame->moved];
  const option_list *options = &walker->search->options[heap];
  size_t at = options->count * walker->thread / walker->threads + frame->tried++;
  struct option option = options->item[at < options->count ? at : at - options->count];
  RESERVE(walker->heaps, 2 * frame->top - frame->position);
  for (size_t kept = frame->position; kept < frame->top; kept++)
    if (kept != frame->moved) walker->heaps.item[walker->heaps.count++] = walker->heaps.item[kept];
  insert_heap(walker, frame->top, option.larger);
  insert_heap(walker, frame->top, option.smaller);
  if (frame->tried == options->count) {
    frame->tried = 0;
    while (frame->moved < frame->top && walker->heaps.item[frame->moved] == heap) frame->moved++;
  }
  enter(walker, frame->top);
}

static void leave(struct walker *walker, struct frame frame) {
  const struct symbol *symbol = symbol_of_options(walker->symbols.item + frame.first_symbol,
                                                  walker->symbols.count - frame.first_symbol);
  if (!atomic_exchange(&walker->search->known[frame.number], symbol) &&
      frame.number % METER_POSITIONS == 0)
    meter_add(METER_POSITIONS);
  walker->frames.count--;
  walker->heaps.count = frame.position;
  walker->symbols.count = frame.first_symbol;
  PUSH(walker->symbols, symbol);
}

const struct symbol *genus_symbol(const struct genus_search *search, struct heaps position) {
  struct walker walker = {search, .thread = (size_t)omp_get_thread_num(),
                          .threads = (size_t)omp_get_num_threads()};
  RESERVE(walker.symbols, 1);
  for (size_t i = 0; i < position.count; i++) insert_heap(&walker, 0, position.size[i]);
  for (enter(&walker, 0); walker.frames.count;) {
    struct frame *frame = &walker.frames.item[walker.frames.count - 1];
    if (frame->moved < frame->top)
      try_move(&walker, frame);
    else
      leave(&walker, *frame);
  }
  const struct symbol *symbol = walker.symbols.item[0];
  free(walker.heaps.item);
  free(walker.symbols.item);
  free(walker.frames.item);
  return symbol;
}

struct genus_search *genus_search(const struct heap_game *game, struct heaps largest) {
  struct genus_search *search = number_positions(game, largest);
  search->known = allocate(search->positions, sizeof *search->known);
  meter_start(game->octal.name, "positions", search->positions);
#pragma omp parallel
  genus_symbol(search, largest);
  return search;
}
