/* For a position X, let P(X) be the set of all Z such that X + Z is a P-position.  X and Y are
 * indistinguishable just when P(X) = P(Y), so the distinct sets are the classes of the quotient.
 *
 * P(X) follows from the sets P(X') of the options X' of X: Z is in it unless Z is in one of those,
 * or has a move to a member.  We call that the mex of the sets, and compute it slice by slice
 * (sets.h).  With H the heap of the level, slice k belongs to X + kH.  Its options are X' + kH,
 * whose sets are slice k of those given, and X + (k - 1)H + H', whose sets are shifts of slice
 * k - 1.  So each slice is a mex one level down, and once its given sets repeat, the slices do.
 *
 * That alone would take exponential time.  But a mex stays the same when sets are added that do not
 * meet it (Plambeck and Siegel's mex interpolation).  So each answer is kept with its reason, the
 * few given sets that it depended on, and serves every later mex that is given those. */
#include "study/quotient/search.h"

#include <string.h>

#include "study/quotient/sets.h"

/* What is known of one set. */
struct facts {
  set_list reasons; /* each is a count, and then so many sets */
  set_list moved;   /* its shifts by the options of the heap one level up; empty until needed */
};

/* One level, with the mex that is being computed there. */
struct stage {
  struct level level;
  unsigned heap;
  set_list options; /* as search_add() got them, but with levels for heaps */
  LIST(struct facts) facts;
  set_list given;  /* the sets whose mex is wanted, each once */
  uint16_t *place; /* by set: 1 + its index in `given`, or 0 */
  /* Work space, while the mex is computed slice by slice. */
  set_list slices, tails, needed;
  LIST(uint64_t) excluded;
};

struct answer {
  uint16_t mex;
  const uint16_t *reason; /* valid until the next mex at this level */
};

struct search {
  struct stop stop;
  jmp_buf escape;
  unsigned steps, top;
  uint16_t root; /* the P-positions, at the top level */
  LIST(unsigned) level_of_heap;
  set_list set_of_class;
  LIST(struct least_position) least;
  uint16_t class_of_set[MAX_ORDER];
  struct stage stage[MAX_LEVELS + 1];
};

static void poll_stop(struct search *search) {
  if (++search->steps % 32 == 0 && stop_asked(search->stop)) longjmp(search->escape, 1);
}

static struct facts *facts_of(struct stage *stage, unsigned set) {
  while (stage->facts.count <= set) PUSH(stage->facts, (struct facts){0});
  return &stage->facts.item[set];
}

static void clear_given(struct stage *stage) {
  while (stage->given.count) stage->place[stage->given.item[--stage->given.count]] = 0;
}

static void give(struct stage *stage, uint16_t set) {
  if (stage->place[set]) return;
  stage->given.item[stage->given.count++] = set;
  stage->place[set] = (uint16_t)stage->given.count;
}

/* Gives the level below `stage` the sets that moves in the heap of `stage` lead to from `from`. */
static void give_moves(struct stage *stage, uint16_t from) {
  struct stage *below = stage - 1;
  set_list *moved = &facts_of(below, from)->moved;
  for (size_t i = 0; i < moved->count; i++) give(below, moved->item[i]);
  if (moved->count) return;
  for (size_t i = 0; i < stage->options.count; i++) {
    uint16_t set = from;
    for (; stage->options.item[i]; i++) set = set_shift(&below->level, set, stage->options.item[i]);
    give(below, set);
  }
  for (size_t i = 0; i < below->given.count; i++) PUSH(*moved, below->given.item[i]);
}

static const uint16_t *reason_given(const struct stage *stage, const set_list *reasons) {
  for (size_t at = 0; at < reasons->count; at += 1U + reasons->item[at]) {
    const uint16_t *reason = reasons->item + at;
    unsigned left = *reason;
    while (left && stage->place[reason[left]]) left--;
    if (!left) return reason;
  }
  return NULL;
}

/* An earlier answer that meets no given set, and whose reason is given.  Else `reason` is NULL. */
static struct answer recall(struct stage *stage) {
  size_t words = words_for(stage->facts.count);
  RESERVE(stage->excluded, words);
  uint64_t *restrict excluded = memset(stage->excluded.item, 0, words * sizeof *excluded);
  for (size_t i = 0; i < stage->given.count; i++) {
    const uint64_t *meets = set_meets(&stage->level, stage->given.item[i]);
    for (size_t w = 0; w < words; w++) excluded[w] |= meets[w];
  }
  for (size_t w = 0; w < words; w++)
    for (uint64_t left = ~excluded[w]; left; left &= left - 1) {
      size_t set = 64 * w + (size_t)__builtin_ctzll(left);
      if (set >= stage->facts.count) break;
      const uint16_t *reason = reason_given(stage, &stage->facts.item[set].reasons);
      if (reason) return (struct answer){(uint16_t)set, reason};
    }
  return (struct answer){0};
}

static struct answer mex(struct search *search, struct stage *stage);

/* Computes the next slice, and marks the given sets that it depends on. */
static void add_slice(struct search *search, struct stage *stage) {
  struct stage *below = stage - 1;
  const struct set *sets = stage->level.sets.item;
  uint16_t *tails = stage->tails.item, *needed = stage->needed.item;
  size_t count = stage->given.count;
  clear_given(below);
  if (stage->slices.count) give_moves(stage, stage->slices.item[stage->slices.count - 1]);
  /* Sets from moves, and from given sets already marked, add nothing to the reason.  List them
   * first. */
  for (size_t i = 0; i < count; i++)
    if (needed[i]) give(below, sets[tails[i]].head);
  size_t free_of_cost = below->given.count;
  for (size_t i = 0; i < count; i++) give(below, sets[tails[i]].head);
  struct answer slice = mex(search, below);
  PUSH(stage->slices, slice.mex);
  for (unsigned r = 1; r <= *slice.reason; r++) {
    if (below->place[slice.reason[r]] <= free_of_cost) continue;
    size_t i = 0;
    while (sets[tails[i]].head != slice.reason[r]) i++;
    needed[i] = true;
  }
  for (size_t i = 0; i < count; i++) tails[i] = sets[tails[i]].tail;
}

/* Appends slices to stage->slices until they must repeat, and returns the set that they make. */
static uint16_t unfold(struct search *search, struct stage *stage) {
  size_t preperiod = 0, period = 1; /* of the given sets together */
  RESERVE(stage->tails, stage->given.count);
  RESERVE(stage->needed, stage->given.count);
  for (size_t i = 0; i < stage->given.count; i++) {
    const struct set *set = &stage->level.sets.item[stage->given.item[i]];
    if (preperiod < set->preperiod) preperiod = set->preperiod;
    for (size_t step = period; period % set->period;) period += step;
    stage->tails.item[i] = stage->given.item[i];
    stage->needed.item[i] = false;
  }
  for (;;) {
    poll_stop(search);
    add_slice(search, stage);
    const uint16_t *slices = stage->slices.item;
    size_t count = stage->slices.count;
    for (size_t back = period; back < count && count - back >= preperiod; back += period)
      if (slices[count - 1 - back] == slices[count - 1])
        return set_of_slices(&stage->level, slices, count, back);
  }
}

static struct answer mex(struct search *search, struct stage *stage) {
  static const uint16_t none[] = {0}, empty_position[] = {1, HOLDS_EMPTY_POSITION};
  if (stage == search->stage)
    return stage->place[HOLDS_EMPTY_POSITION] ? (struct answer){HOLDS_NOTHING, empty_position}
                                              : (struct answer){HOLDS_EMPTY_POSITION, none};
  struct answer known = recall(stage);
  if (known.reason) return known;
  stage->slices.count = 0;
  uint16_t set = unfold(search, stage);
  set_list *reasons = &facts_of(stage, set)->reasons;
  size_t start = reasons->count;
  PUSH(*reasons, 0);
  for (size_t i = 0; i < stage->given.count; i++)
    if (stage->needed.item[i]) PUSH(*reasons, stage->given.item[i]);
  reasons->item[start] = (uint16_t)(reasons->count - start - 1);
  return (struct answer){set, reasons->item + start};
}

static void start_stage(struct stage *stage) {
  stage->place = allocate(stage->level.limit, sizeof *stage->place);
  RESERVE(stage->given, stage->level.limit);
}

struct search *search_new(unsigned max_order, struct stop stop) {
  struct search *search = allocate(1, sizeof *search);
  search->stop = stop;
  search->root = HOLDS_NOTHING; /* who cannot move wins */
  level_start_lowest(&search->stage->level, max_order, &search->escape);
  start_stage(search->stage);
  search_classify(search);
  return search;
}

void search_free(struct search *search) {
  for (struct stage *stage = search->stage; stage <= search->stage + search->top; stage++) {
    level_free(&stage->level);
    for (size_t i = 0; i < stage->facts.count; i++) {
      free(stage->facts.item[i].reasons.item);
      free(stage->facts.item[i].moved.item);
    }
    void *owned[] = {stage->options.item, stage->facts.item,   stage->given.item,
                     stage->place,        stage->slices.item,  stage->tails.item,
                     stage->needed.item,  stage->excluded.item};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) free(owned[i]);
  }
  free(search->level_of_heap.item);
  free(search->set_of_class.item);
  free(search->least.item);
  free(search);
}

bool search_add(struct search *search, unsigned heap, const unsigned *options, size_t length) {
  if (search->top == MAX_LEVELS) return false;
  if (setjmp(search->escape)) return false;
  struct stage *stage = &search->stage[++search->top];
  level_start_above(&stage->level, &stage[-1].level);
  start_stage(stage);
  stage->heap = heap;
  while (search->level_of_heap.count <= heap) PUSH(search->level_of_heap, 0);
  search->level_of_heap.item[heap] = search->top;
  for (size_t i = 0; i < length; i++)
    PUSH(stage->options, (uint16_t)search->level_of_heap.item[options[i]]);
  PUSH(stage->slices, search->root);
  search->root = unfold(search, stage);
  return true;
}

bool search_has(const struct search *search, unsigned heap) {
  return heap < search->level_of_heap.count && search->level_of_heap.item[heap];
}

static void add_class(struct search *search, uint16_t set, struct least_position least) {
  if (search->class_of_set[set] != NO_SET) return;
  search->class_of_set[set] = (uint16_t)search->least.count;
  PUSH(search->set_of_class, set);
  PUSH(search->least, least);
}

bool search_classify(struct search *search) {
  if (setjmp(search->escape)) return false;
  struct level *top = &search->stage[search->top].level;
  search->set_of_class.count = search->least.count = 0;
  memset(search->class_of_set, 0xff, top->limit * sizeof *search->class_of_set);
  add_class(search, search->root, (struct least_position){0});
  for (unsigned level = 1; level <= search->top; level++)
    for (unsigned x = 0; x < search->least.count; x++) {
      poll_stop(search);
      add_class(search, set_shift(top, search->set_of_class.item[x], level),
                (struct least_position){x, search->stage[level].heap});
    }
  return true;
}

uint16_t search_times(struct search *search, unsigned x, unsigned heap) {
  return search
      ->class_of_set[set_shift(&search->stage[search->top].level, search->set_of_class.item[x],
                               search->level_of_heap.item[heap])];
}

struct quotient search_quotient(struct search *search) {
  unsigned order = (unsigned)search->least.count;
  struct quotient quotient = quotient_new(order);
  uint16_t *step = allocate(order, sizeof *step);
  for (unsigned x = 0; x < order; x++) {
    struct least_position least = quotient.least[x] = search->least.item[x];
    if (x && least.heap != quotient.least[x - 1].heap)
      for (unsigned y = 0; y < order; y++) step[y] = search_times(search, y, least.heap);
    for (unsigned y = 0; y < order; y++)
      quotient.product[(size_t)x * order + y] =
          x ? step[times(&quotient, least.rest, y)] : (uint16_t)y;
    unsigned set = search->set_of_class.item[x];
    for (unsigned level = search->top; level; level--)
      set = search->stage[level].level.sets.item[set].head;
    quotient.is_p[x] = set == HOLDS_EMPTY_POSITION;
  }
  free(step);
  return quotient;
}

bool search_guess(struct search *search, const bool *is_option, unsigned *guess) {
  if (setjmp(search->escape)) return false;
  struct stage *top = &search->stage[search->top];
  clear_given(top);
  for (size_t x = 0; x < search->least.count; x++)
    if (is_option[x]) give(top, search->set_of_class.item[x]);
  uint16_t class = search->class_of_set[mex(search, top).mex];
  *guess = class == NO_SET ? (unsigned)search->least.count : class;
  return true;
}
