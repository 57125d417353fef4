#include "core/single.h"

enum {
  SHARED = 64,             // heaps that share some parts while those are in cache
  MARK_COST = 12,          // of a scalar step, in lanes of a vector step
  SEGMENT_COST = 1 << 26,  // of reading a segment, likewise
};

// The parts below this one can be split from `heap` without touching a dropped heap.  It is 0 if
// not even the moves to one heap can be valued.
static uint64_t kept_parts(const Context *context, uint64_t heap) {
  Range dropped = context->dropped;
  if (heap < dropped.to || dropped.to == 0) return NONE;
  return MIN(dropped.from, minus(heap + 1, dropped.to + context->game->places));
}

// What the threads share while some segments are held.
typedef struct {
  const Context *context;
  Check *checks;
  size_t count, group;
  Range parts;  // heaps, or places in the list
  bool measure;
  Span low, high;
} Step;

static void rare_parts_task(void *shared, uint64_t item, unsigned thread) {
  (void)thread;
  const Step *step = shared;
  Check *first = step->checks + item * step->group;
  Check *end = first + MIN(step->group, step->count - item * step->group);
  for (uint64_t from = step->parts.from; from < step->parts.to && !stopped(step->context);
       from += CHUNK)
    for (Check *check = first; check < end; check++) {
      if (!in_question(step->context, check, COMMON_VALUES)) continue;
      Range places = {from, MIN(step->parts.to, from + CHUNK)};
      see_rare_parts(step->context, step->high, places, check);
      check->work += MARK_COST * (places.to - from) * step->context->game->splits;
    }
}

// Each of these two returns false if nothing is in question any longer.
static bool try_parts(const Context *context, Parts parts, Span high, Check *check) {
  for (unsigned s = 0; s < context->game->splits; s++) {
    uint64_t remainder = minus(check->heap, context->game->split[s]),
             end = MIN(parts.to, parts_end(context->game, remainder));
    if (end > parts.from && !seek(context, check, ALL_VALUES, parts.reversed + (parts.to - end),
                                  at(high, remainder + 1 - end), end - parts.from))
      return false;
  }
  return true;
}

static bool measure_parts(const Context *context, Parts parts, Span high, Check *check) {
  for (unsigned word = 0; word <= check->value / 64; word++)
    for (uint64_t bits = check->sought[word]; bits; bits &= bits - 1) {
      unsigned value = 64 * word + (unsigned)__builtin_ctzll(bits);
      uint64_t part = least_part(context, parts, high, check->heap, value, check->depth);
      if (part == NONE) continue;
      see(check, value);
      if (part > check->depth) check->depth = part, check->deep_value = value;
    }
  return in_question(context, check, ALL_VALUES);
}

// Tries the splits whose smaller part is one of the step's, until no value is in question.  It can
// also measure the least part of each witness that it finds.
static void splits_task(void *shared, uint64_t item, unsigned thread) {
  (void)thread;
  const Step *step = shared;
  _Alignas(64) uint16_t reversed[CHUNK];
  Check *open[SHARED];
  size_t first = item * step->group, count = MIN(step->group, step->count - first);
  for (size_t i = 0; i < count; i++) open[i] = &step->checks[first + i];
  for (uint64_t from = step->parts.from;
       from < step->parts.to && count > 0 && !stopped(step->context); from += CHUNK) {
    Parts some = {from, MIN(step->parts.to, from + CHUNK), reversed};
    step->context->vectors->reverse(at(step->low, from), some.to - from, reversed);
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
      if ((step->measure ? measure_parts : try_parts)(step->context, some, step->high, open[i]))
        open[left++] = open[i];
    count = left;
  }
}

// Runs a task for parts among the heaps from..to-1, holding the other parts of their splits.
static void take_step(Step *step, Task *task, uint64_t from, uint64_t to) {
  step->high = step->context->hold(HIGH, minus(step->checks[0].heap + 1, MAX_TAKE + to),
                                   minus(step->checks[step->count - 1].heap + 1, from));
  step->context->share_out((step->count + step->group - 1) / step->group, task, step);
}

static bool any_in_question(const Step *step, Kind kind) {
  for (size_t i = 0; i < step->count; i++)
    if (in_question(step->context, &step->checks[i], kind)) return !stopped(step->context);
  return false;
}

static uint64_t settle(const Context *context, Check *checks, size_t count, Depth *depth,
                       uint64_t *work) {
  Range heaps = {checks[0].heap, checks[count - 1].heap + 1};
  uint64_t kept = kept_parts(context, heaps.from), shallow = shallow_parts(depth, heaps), steps = 1;
  if (kept == 0) return heaps.from;
  Step step = {context, checks, count, .group = MIN(SHARED, count / (2 * context->threads) + 1)};
  Span near = context->hold(HIGH, minus(heaps.from, MAX_TAKE), heaps.to);
  for (size_t i = 0; i < count; i++) see_takes(context, near, &checks[i]);

  uint64_t rare_parts = first_rare_from(context, MIN(heaps.to - 1, kept));
  for (; step.parts.to < rare_parts && any_in_question(&step, COMMON_VALUES); steps++) {
    uint64_t from = context->heap[step.parts.to], end = first_rare_from(context, segment_end(from));
    step.parts = (Range){step.parts.to, MIN(end, rare_parts)};
    take_step(&step, rare_parts_task, from, context->heap[step.parts.to - 1] + 1);
  }
  for (Check *check = checks; check < checks + count; check++) {
    if (last_rare_below(context, check->heap) >= kept) continue;
    if (!is_rare(context->game, context->class, check->heap, check->value)) conclude_absence(check);
    // A smaller common value that is still sought is no option, which refutes the heap as well.
    if (in_question(context, check, COMMON_VALUES)) see(check, check->value), check->absent = false;
  }

  uint64_t end = context->game->splits ? MIN((heaps.to - 1) / 2 + 1, kept) : 0;
  for (uint64_t from = 1, to; from < end && any_in_question(&step, ALL_VALUES);
       from = to, steps += 2) {
    to = MIN(MIN(end, segment_end(from)), from <= shallow && shallow < end ? shallow + 1 : NONE);
    step.parts = (Range){from, to}, step.measure = from > shallow;
    step.low = context->hold(LOW, from, to);
    take_step(&step, splits_task, from, to);
  }
  *work += steps * SEGMENT_COST;
  for (Check *check = checks; check < checks + count && !stopped(context); check++) {
    *work += check->work;
    if (check->heap / 2 < kept) conclude_absence(check);
    if (is_refuted(check) || in_question(context, check, ALL_VALUES)) return check->heap;
    enter_witness(depth, check->heap, check->deep_value, check->depth);
    if (depth->failed != NONE) return check->heap;
  }
  return NONE;
}

uint64_t check_heaps(const Context *context, Singles *scratch, const uint64_t *heaps, size_t count,
                     Depth *depth, uint64_t *work) {
  uint64_t suspect = NONE;
  for (size_t taken; count > 0 && suspect == NONE; heaps += taken, count -= taken) {
    Span span = context->hold(HIGH, minus(heaps[0], MAX_TAKE), heaps[count - 1] + 1);
    size_t used = 0;
    for (taken = 0; taken < count && used + check_words(VALUES) <= POOL; taken++) {
      scratch->check[taken] =
          begin_check(heaps[taken], *at(span, heaps[taken]), scratch->pool + used);
      used += check_words(scratch->check[taken].value);
    }
    suspect = settle(context, scratch->check, taken, depth, work);
  }
  return suspect;
}

unsigned plain_mex(const Context *context, uint64_t heap, bool *exact) {
  const Game *game = context->game;
  uint64_t sought[(VALUES + WIDEST) / 64], kept = kept_parts(context, heap);
  Check check = begin_check(heap, VALUES - 1, sought);
  if (kept > 0) see_takes(context, context->hold(HIGH, minus(heap, MAX_TAKE), heap), &check);
  for (unsigned s = 0; s < game->splits; s++) {
    uint64_t remainder = minus(heap, game->split[s]), end = MIN(kept, parts_end(game, remainder));
    for (uint64_t from = 1, to; from < end && !stopped(context); from = to) {
      to = MIN(end, segment_end(from));
      Span low = context->hold(LOW, from, to),
           high = context->hold(HIGH, remainder - to + 1, remainder - from + 1);
      for (uint64_t part = from; part < to; part++)
        see(&check, *at(low, part) ^ *at(high, remainder - part));
    }
  }
  unsigned mex = 0;
  while (mex < VALUES && !has_bit(sought, mex)) mex++;
  *exact = heap / 2 < kept ||
           (last_rare_below(context, heap) < kept && !is_rare(game, context->class, heap, mex));
  return mex;
}
