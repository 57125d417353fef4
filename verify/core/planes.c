#include "core/planes.h"

#include "core/tile.h"

static Rows sort_rows(const uint32_t *rows, size_t count, uint32_t *room) {
  Rows sorted = {.row = room};
  for (uint32_t shift = 0, made = 0; shift < 8; sorted.ends[shift++] = made)
    for (size_t i = 0; i < count; i++)
      if (rows[i] % 8 == shift) room[made++] = rows[i];
  return sorted;
}

static size_t back_of(const Plan *plan) {
  return (plan->parts + plan->context->game->places + BLOCK - 1) / BLOCK;
}

// It is odd, to use every set of the cache.
static size_t stride_of(const Plan *plan) { return (back_of(plan) + PIECE / BLOCK + 1) | 1; }

size_t most_planes(const Plan *plan, size_t sets) {
  return sets / stride_of(plan) / (plan->context->game->splits > 1 ? 2 : 1);
}

void lay_out(Plan *plan) {
  const Game *game = plan->context->game;
  plan->back = back_of(plan), plan->stride = stride_of(plan);
  for (size_t k = 0; k < plan->planes; k++) plan->plane[plan->chosen[k]] = (uint16_t)(k + 1);
  uint32_t rows[MAX_TAKE + 1];
  if (game->splits > 1) plan->own = plan->planes * plan->stride;
  for (unsigned s = 0; s < game->splits; s++)
    rows[s] = (uint32_t)(plan->own * BLOCK - game->split[s]);
  plan->takes = sort_rows(rows, game->splits, plan->take_rows);
}

uint64_t row_of(const Plan *plan, Span low, unsigned value, uint64_t part) {
  if (part == 0 || part > plan->parts || plan->context->game->splits == 0) return NONE;
  unsigned other = value ^ *at(low, part);
  if (other >= PLANE_VALUES || !plan->plane[other]) return NONE;
  uint64_t first = ((plan->plane[other] - 1U) * plan->stride + plan->back) * BLOCK;
  return first - part - (plan->own ? 0 : plan->context->game->split[0]);
}

void set_parts(Plan *plan, Span low, unsigned value, const uint32_t *parts, size_t count,
               uint32_t *room) {
  uint32_t rows[MOST_ROWS];
  size_t made = 0;
  for (size_t i = 0; i < MIN(count, MOST_ROWS); i++)
    if (row_of(plan, low, value, parts[i]) != NONE)
      rows[made++] = (uint32_t)row_of(plan, low, value, parts[i]);
  plan->rows[value] = sort_rows(rows, made, room);
}

// Where several takes may split, a plane is moved along by each and joined, so that a part is tried
// for all at once.  The first few bits of that mean nothing, and no row reaches them.
void make_planes(const Plan *plan, Set *planes, Span span, Range piece) {
  static const Set empty;
  for (uint64_t first = piece.from - plan->back * BLOCK; first < piece.to;
       first += BLOCK, planes++) {
    plan->context->vectors->make_planes(at(span, first), plan->chosen, plan->planes,
                                        planes + plan->own, plan->stride);
    for (Set *set = planes; set < planes + plan->own; set += plan->stride)
      plan->context->vectors->join((const uint8_t *)set, plan->takes.row, plan->takes.ends, &empty,
                                   0, set);
  }
}

static void seek_missing(const PlaneSearch *search, size_t lane, unsigned value) {
  Block *block = search->block;
  uint64_t heap = block->first + lane;
  if (heap >= search->to || has(&block->open, lane) || stopped(block->context)) return;
  uint64_t enough = search->depth ? shallow_parts(search->depth, (Range){heap, heap + 1}) : NONE;
  uint64_t part = least_part(block->context, search->parts, block->span, heap, value, enough);
  if (search->depth) enter_witness(search->depth, heap, value, part);
  if (part == NONE) add(&block->open, lane);
}

// The common values that the heaps of one tile lack.  They are below LACKED_VALUES.
enum { LACKED_VALUES = 1022, MOST_LACKED = 6 * TILE, TILES = BLOCK / TILE };
typedef struct {
  uint16_t lane, value;
} Lack;
typedef struct {
  size_t count;
  Lack list[MOST_LACKED];
} Lacks;

// Seeks one value for each heap of the block, and returns how many it found.
static size_t match_lacks(const Block *block, Lacks *of_tile) {
  _Alignas(64) uint16_t wanted[BLOCK] = {0};
  Set found = {0};
  size_t settled = 0;
  for (const Lacks *lacks = of_tile; lacks < of_tile + TILES; lacks++)
    for (size_t i = 0; i < lacks->count; i++) wanted[lacks->list[i].lane] = lacks->list[i].value;
  match_rare_parts(block, wanted, &found);
  for (Lacks *lacks = of_tile; lacks < of_tile + TILES; lacks++) {
    size_t left = 0;
    for (size_t i = 0; i < lacks->count; i++) {
      Lack lack = lacks->list[left] = lacks->list[i];
      left += !(has(&found, lack.lane) & (wanted[lack.lane] == lack.value));
    }
    settled += lacks->count - left, lacks->count = left;
  }
  return settled;
}

// Empties the list.  The rare parts are tried first, unless the values are too few to repay that.
static void seek_lacks(const PlaneSearch *search, Lacks *lacks) {
  const Block *block = search->block;
  const Context *context = block->context;
  const Lack *list = lacks->list, *end = list + lacks->count;
  lacks->count = 0;
  if (end - list < TILE / 4) {
    for (; list < end; list++) seek_missing(search, list->lane, list->value);
    return;
  }
  uint64_t sought[TILE * (LACKED_VALUES + 2) / 64] = {0};
  uint64_t first = block->first + list->lane - list->lane % TILE;
  Tile tile = {context, block->span, {first, first + TILE}, LACKED_VALUES, .sought = sought};
  memset(tile.done, true, sizeof tile.done);
  for (const Lack *lack = list; lack < end; lack++)
    add_sought(&tile, block->first + lack->lane, lack->value);
  for (uint64_t heap = first; heap < first + TILE; heap++)
    see_takes(context, block->span, &(Check){heap, sought_by(&tile, heap), .value = tile.most});
  seek_common_values(&tile, (Range){0, far_rare_parts(block)});
  for (; list < end; list++)
    if (has_bit(sought_by(&tile, block->first + list->lane), list->value))
      seek_missing(search, list->lane, list->value);
}

void check_by_planes(const Plan *plan, const Set *planes, const PlaneSearch *search) {
  Block *block = search->block;
  const Context *context = block->context;
  static const Rows no_rows;
  unite(context, &block->open, &block->rare_valued);
  Lacks of_tile[TILES];
  for (size_t i = 0; i < TILES; i++) of_tile[i].count = 0;
  size_t lacked = 0;
  const uint16_t *values = at(block->span, block->first);
  Set done = {0}, settled;  // `done` has only heaps whose value is at most w
  for (unsigned w = 0; w < block->most && !stopped(context); w++) {
    const Set *plane = plane_of(plan, planes, w);
    if (plane) unite(context, &done, plane);
    uint64_t common = common_at(context, block->first, w), known = search->depth ? common : 0;
    if (known == UINT64_MAX || (w == 0 && context->game->endless)) continue;

    const Rows *rows = w < PLANE_VALUES ? &plan->rows[w] : &no_rows;
    for (uint64_t used = context->vectors->join((const uint8_t *)planes, rows->row, rows->ends,
                                                &done, known, &settled);
         used; used &= used - 1)
      for (uint64_t i = (uint64_t)__builtin_ctzll(used), bits = ~settled.word[i]; bits;
           bits &= bits - 1) {
        size_t lane = 64 * i + (size_t)__builtin_ctzll(bits);
        Lacks *lacks = &of_tile[lane / TILE];
        if (values[lane] <= w)
          add(&done, lane);  // its value has no plane
        else if (w >= LACKED_VALUES || !(common >> lane % 64 & 1))
          seek_missing(search, lane, w);
        else
          lacks->list[lacks->count++] = (Lack){(uint16_t)lane, (uint16_t)w}, lacked++;
        if (lacks->count == MOST_LACKED) seek_lacks(search, lacks);
      }
  }
  // On bytes, a round for the whole block is the fastest way while it settles many heaps.
  while (block->bytes && lacked > BLOCK / 16) lacked = match_lacks(block, of_tile);
  for (size_t i = 0; i < TILES; i++) seek_lacks(search, &of_tile[i]);
}
