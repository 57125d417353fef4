/* Let H be the sequence that the hit (p, s, e) predicts.  By induction H = G if and only if every
 * H(n) is the mex of the options of n, valued by H.  Write a heap from e on as r + pQ, with
 * e <= r < e + p; it is worth G(r) + sQ.  "Heap r + pQ has an option worth v" then speaks only of
 * sums, constant multiples and nim-sums of the parts' quotients, which a finite automaton can check
 * while it reads Q and v in binary, low bit first, and guesses the quotients' bits.  The subset
 * construction removes the guessing, and leaves a finite graph in which every pair (Q, v) is a
 * path.  So the mex condition is checked for all heaps by looking at each node once. */
#include "study/saltus/proof.h"

#include "study/common/dictionary.h"
#include "study/common/meter.h"

/* Past either limit the verdict is UNDECIDED.  They bound time and memory. */
enum { MAX_START_STATES = 1 << 28, MAX_STORED_STATES = 1 << 26 };

/* An input is a bit of Q, times 2, plus a bit of v. */
enum { INPUTS = 4, GUESSES = 1 << MAX_PARTS };

/* An option, with the bits read so far shifted out.  No field passes 4 * MAX_HEX_HEAPS. */
struct state {
  uint32_t fixed;           /* the nim-sum of the parts below e */
  uint32_t carry;           /* into the sum of the quotients, which must come to Q */
  uint32_t parts;           /* how many are e or more */
  uint32_t part[MAX_PARTS]; /* the carry into each one's value, falling; the rest are 0 */
};

struct moves {
  bool known;
  uint8_t input[GUESSES];
  uint32_t next[GUESSES];      /* by the bits guessed for the quotients */
  uint32_t reached_by[INPUTS]; /* the last set, plus 1, that led to this state on each input */
};

struct set_moves {
  bool known, accepts;
  uint32_t next[INPUTS];
};

enum order { BELOW, SAME, ABOVE };

struct node {
  uint32_t set;
  uint32_t rest;  /* the bits of H(n) not yet read */
  uint32_t order; /* of v against the bits that were */
};

#define NEVER UINT64_MAX        /* no violation */
#define FAR (UINT64_C(1) << 63) /* a violation at this number or later */

struct edges {
  uint32_t next[INPUTS];
  uint64_t fault; /* the least Q whose bits lead from here to a violation */
};

typedef LIST(uint32_t) state_list;

struct automaton {
  const struct hex_game *game;
  const unsigned *values;
  struct hit hit;
  bool metered;
  struct dictionary states, sets, nodes;
  LIST(struct moves) moves;         /* by state */
  LIST(struct set_moves) set_moves; /* by set */
  LIST(struct edges) edges;         /* by node */
  struct dictionary starts;         /* pairs of r - e and a state */
  state_list scratch[INPUTS];
};

/* Memory is counted in members of a set.  A state or a node takes about 20 times as much. */
static bool is_full(const struct automaton *automaton) {
  uint64_t large = automaton->moves.count + automaton->set_moves.count + automaton->edges.count;
  uint64_t small = automaton->sets.bytes.count / sizeof(uint32_t);
  return 20 * large + 6 * (uint64_t)dictionary_count(&automaton->starts) + small >
         MAX_STORED_STATES;
}

static uint32_t state_number(struct automaton *automaton, struct state state) {
  for (unsigned i = 1; i < state.parts; i++)
    for (unsigned j = i; j > 0 && state.part[j - 1] < state.part[j]; j--) {
      uint32_t lower = state.part[j - 1];
      state.part[j - 1] = state.part[j];
      state.part[j] = lower;
    }
  uint32_t number = dictionary_add(&automaton->states, &state, sizeof state);
  if (number == automaton->moves.count) PUSH(automaton->moves, (struct moves){0});
  return number;
}

static struct state state_of(const struct automaton *automaton, uint32_t number) {
  return *(const struct state *)dictionary_key(&automaton->states, number);
}

/* Empties the list, whose states must be distinct. */
static uint32_t set_number(struct automaton *automaton, state_list *list) {
  RESERVE(*list, 1);
  qsort(list->item, list->count, sizeof *list->item, compare_unsigned);
  uint32_t number = dictionary_add(&automaton->sets, list->item, list->count * sizeof *list->item);
  list->count = 0;
  if (number == automaton->set_moves.count) PUSH(automaton->set_moves, (struct set_moves){0});
  return number;
}

static uint32_t node_number(struct automaton *automaton, struct node node) {
  return dictionary_add(&automaton->nodes, &node, sizeof node);
}

static struct moves moves_of(struct automaton *automaton, uint32_t number) {
  struct moves moves = automaton->moves.item[number];
  if (moves.known) return moves;
  moves.known = true;
  struct state state = state_of(automaton, number);
  for (unsigned guess = 0; guess < 1U << state.parts; guess++) {
    uint32_t sum = state.carry + (uint32_t)__builtin_popcount(guess), nim_sum = state.fixed;
    struct state next = {state.fixed / 2, sum / 2, state.parts, {0}};
    for (unsigned i = 0; i < state.parts; i++) {
      uint32_t value = state.part[i] + automaton->hit.saltus * (guess >> i & 1);
      nim_sum ^= value;
      next.part[i] = value / 2;
    }
    moves.input[guess] = (uint8_t)(sum % 2 * 2 + nim_sum % 2);
    moves.next[guess] = state_number(automaton, next);
  }
  return automaton->moves.item[number] = moves;
}

static struct set_moves set_moves_of(struct automaton *automaton, uint32_t set) {
  if (automaton->set_moves.item[set].known) return automaton->set_moves.item[set];
  struct set_moves found = {.known = true};
  const uint32_t *member = dictionary_key(&automaton->sets, set);
  for (size_t i = dictionary_key_size(&automaton->sets, set) / sizeof *member; i-- > 0;) {
    struct state state = state_of(automaton, member[i]);
    found.accepts |=
        state.carry == 0 && (state.fixed ^ state.part[0] ^ state.part[1] ^ state.part[2]) == 0;
    struct moves moves = moves_of(automaton, member[i]);
    for (unsigned guess = 0; guess < 1U << state.parts; guess++) {
      uint32_t input = moves.input[guess], next = moves.next[guess];
      uint32_t *reached_by = &automaton->moves.item[next].reached_by[input];
      if (*reached_by != set + 1) PUSH(automaton->scratch[input], next);
      *reached_by = set + 1;
    }
  }
  for (unsigned input = 0; input < INPUTS; input++)
    found.next[input] = set_number(automaton, &automaton->scratch[input]);
  return automaton->set_moves.item[set] = found;
}

/* Adds the start state of each option that leaves the `parts` heaps chosen so far, and goes on to
 * those that leave more, none below `least`. */
static bool add_starts(struct automaton *automaton, struct state state, unsigned parts,
                       unsigned counters, unsigned least) {
  const struct hex_game *game = automaton->game;
  struct hit hit = automaton->hit;
  for (unsigned take = 1; take <= game->digits; take++) {
    if (!(game->digit[take] >> parts & 1) || counters + take < hit.start) continue;
    unsigned past = counters + take - hit.start;
    state.carry = past / hit.period;
    uint32_t start[2] = {past % hit.period, state_number(automaton, state)};
    dictionary_add(&automaton->starts, start, sizeof start);
  }
  if (parts == hex_most_parts(game)) return !is_full(automaton);
  for (unsigned heap = least; heap < hit.start + hit.period; heap++) {
    struct state more = state;
    if (heap < hit.start)
      more.fixed ^= automaton->values[heap];
    else
      more.part[more.parts++] = automaton->values[heap];
    if (!add_starts(automaton, more, parts + 1, counters + heap, heap)) return false;
    if (parts == 0 && automaton->metered) meter_add(1);
  }
  return true;
}

static uint64_t start_count(const struct hex_game *game, struct hit hit) {
  uint64_t heaps = hit.start + hit.period - 1, multisets = 1, count = 0;
  for (unsigned parts = 0; parts <= MAX_PARTS; parts++) {
    for (unsigned take = 1; take <= game->digits; take++)
      if (game->digit[take] >> parts & 1) count += multisets;
    multisets = multisets * (heaps + parts) / (parts + 1);
  }
  return count;
}

/* Fills roots[r - e] with the node at which heaps r + pQ are read. */
static void add_roots(struct automaton *automaton, uint32_t *roots) {
  struct hit hit = automaton->hit;
  state_list *lists = allocate(hit.period, sizeof *lists);
  for (uint32_t i = 0; i < dictionary_count(&automaton->starts); i++) {
    const uint32_t *start = dictionary_key(&automaton->starts, i);
    PUSH(lists[start[0]], start[1]);
  }
  dictionary_free(&automaton->starts);
  for (unsigned i = 0; i < hit.period; i++) {
    struct node root = {set_number(automaton, &lists[i]), automaton->values[hit.start + i], SAME};
    roots[i] = node_number(automaton, root);
    free(lists[i].item);
  }
  free(lists);
}

static bool explore(struct automaton *automaton) {
  for (uint32_t i = 0; i < dictionary_count(&automaton->nodes); i++) {
    if (is_full(automaton)) return false;
    struct node node = *(const struct node *)dictionary_key(&automaton->nodes, i);
    struct set_moves moves = set_moves_of(automaton, node.set);
    bool below = node.rest > 0 || node.order == BELOW;
    bool violated = below ? !moves.accepts : node.order == SAME && moves.accepts;
    struct edges edges = {.fault = violated ? 0 : NEVER};
    for (unsigned input = 0; input < INPUTS; input++) {
      uint32_t rest = node.rest + automaton->hit.saltus * (input / 2);
      uint32_t order = input % 2 == rest % 2 ? node.order : input % 2 ? ABOVE : BELOW;
      edges.next[input] = node_number(automaton, (struct node){moves.next[input], rest / 2, order});
    }
    PUSH(automaton->edges, edges);
  }
  return true;
}

/* For each node, finds the least Q whose bits lead from it to a violation of the mex condition. */
static void find_least_faults(struct automaton *automaton) {
  struct edges *edges = automaton->edges.item;
  for (bool lowered = true; lowered;) {
    lowered = false;
    for (size_t i = automaton->edges.count; i-- > 0;)
      for (unsigned input = 0; input < INPUTS; input++) {
        uint64_t later = edges[edges[i].next[input]].fault;
        if (later == NEVER) continue;
        uint64_t fault = later < FAR / 2 ? 2 * later + input / 2 : FAR;
        if (fault < edges[i].fault) {
          edges[i].fault = fault;
          lowered = true;
        }
      }
  }
}

/* H = G below the least heap that violates the mex condition, so that heap is the first break. */
static struct decision find_first_break(struct automaton *automaton, const uint32_t *roots) {
  struct hit hit = automaton->hit;
  find_least_faults(automaton);
  uint64_t least = NEVER;
  for (unsigned i = 0; i < hit.period; i++) {
    uint64_t quotient = automaton->edges.item[roots[i]].fault;
    if (quotient == NEVER) continue;
    uint64_t heap = quotient < FAR / hit.period ? hit.start + i + hit.period * quotient : FAR;
    if (heap < least) least = heap;
  }
  if (least == NEVER) return (struct decision){PROVED, 0};
  return (struct decision){REFUTED, least < FAR ? least : 0};
}

struct decision hex_decide(const struct hex_game *game, const unsigned *values, struct hit hit) {
  struct decision decision = {UNDECIDED, 0};
  if (start_count(game, hit) > MAX_START_STATES) return decision;
  bool metered = meter_start("proof", "heaps", hit.start + hit.period - 1);
  struct automaton automaton = {.game = game, .values = values, .hit = hit, .metered = metered};
  uint32_t *roots = allocate(hit.period, sizeof *roots);
  if (add_starts(&automaton, (struct state){0}, 0, 0, 1)) {
    add_roots(&automaton, roots);
    if (explore(&automaton)) decision = find_first_break(&automaton, roots);
  }
  free(roots);
  dictionary_free(&automaton.states);
  dictionary_free(&automaton.sets);
  dictionary_free(&automaton.nodes);
  dictionary_free(&automaton.starts);
  free(automaton.moves.item);
  free(automaton.set_moves.item);
  free(automaton.edges.item);
  for (unsigned input = 0; input < INPUTS; input++) free(automaton.scratch[input].item);
  return decision;
}

unsigned hex_guy_smith_heap(const struct hex_game *game, struct hit hit) {
  unsigned parts = hex_most_parts(game), largest_take = game->digits;
  if (parts == 0) parts = 1;
  while (largest_take > 0 && !game->digit[largest_take]) largest_take--;
  return parts * (hit.start + hit.period) + largest_take - 1;
}

/* The automaton costs about the cube of start + period.  Computing on to 8 times that heap
 * costs far less, and refutes most false hits. */
static unsigned look_ahead(const struct hex_game *game, unsigned last, struct hit hit) {
  unsigned far = 8 * (hit.start + hit.period);
  if (far > MAX_HEX_HEAPS) far = MAX_HEX_HEAPS;
  if (far <= last) return 0;
  unsigned *values = hex_values(game, far);
  unsigned first_break = hit_first_break(hit, values, far);
  free(values);
  return first_break;
}

struct decision hex_prove(const struct hex_game *game, const unsigned *values, unsigned last,
                          struct hit hit) {
  unsigned first_break = hit_first_break(hit, values, last);
  if (!first_break && hit.saltus == 0 && hex_guy_smith_heap(game, hit) <= last)
    return (struct decision){PROVED, 0};
  if (!first_break) first_break = look_ahead(game, last, hit);
  if (first_break) return (struct decision){REFUTED, first_break};
  return hex_decide(game, values, hit);
}
