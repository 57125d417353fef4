/* Most heaps fall into a class that is already there.  So each heap is first tried in the only
 * class that its options allow.  Only if the check refuses that is the full search run. */
#include "study/quotient/solve.h"

#include <string.h>

#include "study/common/options.h"
#include "study/quotient/check.h"
#include "study/quotient/search.h"

struct solver {
  const struct game *game;
  struct limits limits;
  struct solution *solution;
  struct search *search;
  unsigned searched; /* the largest heap that the search has */
  struct check check;
  bool is_option[MAX_ORDER];
  LIST(unsigned) options;
};

/* Records why the work ends.  Always returns false. */
static bool end(struct solver *solver, enum ending ending) {
  solver->solution->ending = stop_asked(solver->limits.stop) ? ENDING_STOPPED : ending;
  return false;
}

static bool end_too_large(struct solver *solver, unsigned heap) {
  return end(solver, heap <= solver->limits.exact_heaps ? ENDING_ORDER : ENDING_LATE_GROWTH);
}

/* Fills is_option, and says whether the heap has any option. */
static bool mark_options(struct solver *solver, unsigned heap) {
  const struct quotient quotient = solver->solution->quotient;
  const uint16_t *class = quotient.pretend.item;
  bool any = false;
  memset(solver->is_option, 0, quotient.order);
  for (unsigned take = 0; take <= last_take(solver->game); take++) {
    struct options options = options_of(solver->game, heap, take);
    any |= options.from < options.end;
    for (uint64_t a = options.from; a < options.end; a++)
      solver->is_option[times(&quotient, class[a], class[options.rest - a])] = true;
  }
  return any;
}

/* Appends a heap to `options`.  If the search does not have it, appends the least position of its
 * class instead. */
static void list_part(struct solver *solver, unsigned heap) {
  const struct quotient *quotient = &solver->solution->quotient;
  if (search_has(solver->search, heap))
    PUSH(solver->options, heap);
  else
    for (unsigned x = quotient->pretend.item[heap]; x; x = quotient->least[x].rest)
      PUSH(solver->options, quotient->least[x].heap);
}

static bool search_heap(struct solver *solver, unsigned heap) {
  solver->options.count = 0;
  for (unsigned take = 0; take <= last_take(solver->game); take++) {
    struct options options = options_of(solver->game, heap, take);
    for (uint64_t a = options.from; a < options.end; a++) {
      list_part(solver, (unsigned)a);
      list_part(solver, (unsigned)(options.rest - a));
      PUSH(solver->options, 0);
    }
  }
  solver->searched = heap;
  return !solver->options.count ||
         search_add(solver->search, heap, solver->options.item, solver->options.count);
}

/* The class of a heap before the newest, in the classes that the search has just found. */
static uint16_t new_class(struct solver *solver, unsigned heap) {
  solver->options.count = 0;
  list_part(solver, heap);
  uint16_t class = 0;
  for (size_t i = 0; i < solver->options.count; i++)
    class = search_times(solver->search, class, solver->options.item[i]);
  return class;
}

static bool grow_quotient(struct solver *solver, unsigned heap) {
  struct solution *solution = solver->solution;
  bool exact = heap <= solver->limits.exact_heaps;
  for (unsigned next = exact ? solver->searched + 1 : heap; next <= heap; next++)
    if (!search_heap(solver, next)) return end_too_large(solver, heap);
  if (!search_classify(solver->search)) return end_too_large(solver, heap);
  struct quotient larger = search_quotient(solver->search);
  for (unsigned each = 0; each <= heap; each++) PUSH(larger.pretend, new_class(solver, each));
  check_clear(&solver->check);
  solution->fault = check_quotient(&solver->check, &larger);
  if (solution->fault) {
    quotient_free(&larger);
    return end(solver, exact ? ENDING_FAULT : ENDING_LATE_GROWTH);
  }
  if (larger.order != solution->quotient.order)
    PUSH(solution->growth, (struct growth){heap, larger.order, quotient_p_size(&larger)});
  quotient_free(&solution->quotient);
  solution->quotient = larger;
  return true;
}

static bool settle_heap(struct solver *solver, unsigned heap) {
  struct quotient *quotient = &solver->solution->quotient;
  if (stop_asked(solver->limits.stop)) return end(solver, ENDING_STOPPED);
  unsigned guess = 0;
  if (mark_options(solver, heap) && !search_guess(solver->search, solver->is_option, &guess))
    return end_too_large(solver, heap);
  if (guess < quotient->order) {
    PUSH(quotient->pretend, (uint16_t)guess);
    struct quotient trial = *quotient;
    quotient->pretend.count--;
    const char *fault = check_quotient(&solver->check, &trial);
    if (fault == CHECK_STOPPED) return end(solver, ENDING_STOPPED);
    if (!fault) {
      *quotient = trial;
      return true;
    }
  }
  return grow_quotient(solver, heap);
}

/* The condition is the same as for Grundy values (Plambeck 2005).  False if the work ends here. */
static bool seek_period(struct solver *solver) {
  struct solution *solution = solver->solution;
  struct periodicity found = {0};
  struct failure failure;
  if (!period_prove(solver->game, source_of_array(solution->quotient.pretend.item),
                    solution_last_heap(solution), (struct stop){0}, &found, &failure) ||
      !found.period)
    return true;
  if (!found.preperiod) found.preperiod = 1;
  if (check_period(solver->game, &solution->quotient, found)) {
    solution->period = found;
    solution->ending = ENDING_SOLVED;
  } else {
    solution->fault = "the period is not proved";
    solution->ending = ENDING_FAULT;
  }
  return false;
}

void solve(const struct game *game, struct limits limits, struct solution *solution) {
  /* With no heap there is only the empty position, which the mover wins. */
  *solution = (struct solution){.quotient = quotient_new(1), .ending = ENDING_LAST_HEAP};
  PUSH(solution->quotient.pretend, 0);
  struct solver *solver = allocate(1, sizeof *solver);
  solver->game = game;
  solver->limits = limits;
  solver->solution = solution;
  solver->search = search_new(limits.max_order, limits.stop);
  solver->check = (struct check){.game = game, .stop = limits.stop};
  for (unsigned heap = 1; heap <= limits.last_heap; heap++)
    if (!settle_heap(solver, heap) || !seek_period(solver)) break;
  check_clear(&solver->check);
  search_free(solver->search);
  free(solver->options.item);
  free(solver);
}

void solution_free(struct solution *solution) {
  quotient_free(&solution->quotient);
  free(solution->growth.item);
}
