#include "study/genus/symbol.h"

#include <string.h>

#include "study/common/dictionary.h"

/* Keyed by the base followed by the tail. */
static struct dictionary keys;
static LIST(struct symbol *) symbols;

static struct symbol *make_symbol(const unsigned *key, unsigned length) {
  const unsigned base = key[0], *tail = key + 1;
  bool commas = false;
  for (unsigned k = 0; k < length; k++) commas |= tail[k] > 9;
  char_list text = {0};
  append(&text, "%u^", base);
  for (unsigned k = 0; k < length; k++) append(&text, "%s%u", commas && k ? "," : "", tail[k]);
  bool fickle = strcmp(text.item, "0^120") == 0 || strcmp(text.item, "1^031") == 0;
  bool firm = length == 2 && tail[0] == base && tail[1] == (base ^ 2);
  struct symbol *symbol = allocate(1, sizeof *symbol + length * sizeof *tail);
  *symbol = (struct symbol){text.item, fickle, fickle || firm, base, length};
  memcpy(symbol->tail, tail, length * sizeof *tail);
  return symbol;
}

static const struct symbol *symbol_of_key(const unsigned *key, unsigned length) {
  const struct symbol *symbol = NULL;
#pragma omp critical(symbols)
  {
    uint32_t number = dictionary_add(&keys, key, (length + 1) * sizeof *key);
    if (number == symbols.count) PUSH(symbols, make_symbol(key, length));
    symbol = symbols.item[number];
  }
  return symbol;
}

/* A set of values, for taking their mex.  A value is in it if seen[value] == round, so a new round
 * empties it.  Values too large to be the mex are ignored. */
struct mex_set {
  unsigned *seen, round;
  size_t size;
};

static void add_value(struct mex_set *set, unsigned value) {
  if (value < set->size) set->seen[value] = set->round;
}

static unsigned take_mex(struct mex_set *set) {
  unsigned mex = 0;
  while (set->seen[mex] == set->round) mex++;
  set->round++;
  return mex;
}

const struct symbol *symbol_of_options(const struct symbol *const *options, size_t count) {
  struct mex_set set = {allocate(count + 3, sizeof *set.seen), 1, count + 3};
  LIST(unsigned) key = {0};
  unsigned longest = 2, length = 0;
  for (size_t i = 0; i < count; i++) {
    add_value(&set, options[i]->base);
    if (longest < options[i]->length) longest = options[i]->length;
  }
  PUSH(key, take_mex(&set));
  /* Term k is key.item[k + 1].  Once every option alternates, one repeat proves all later ones. */
  while (length <= longest || key.item[length] != key.item[length - 2]) {
    for (size_t i = 0; i < count; i++) add_value(&set, symbol_term(options[i], length));
    if (length > 0) {
      add_value(&set, key.item[length]);
      add_value(&set, key.item[length] ^ 1);
    } else if (count == 0) {
      add_value(&set, 0); /* a position without a move has misere value 1 */
    }
    PUSH(key, take_mex(&set));
    length++;
  }
  while (length > 2 && key.item[length] == key.item[length - 2]) length--;
  const struct symbol *symbol = symbol_of_key(key.item, length);
  free(key.item);
  free(set.seen);
  return symbol;
}

const struct symbol *symbol_by_tame_rule(const struct symbol *const *parts, size_t count) {
  unsigned base = 0;
  bool fickle = true;
  for (size_t i = 0; i < count; i++) {
    base ^= parts[i]->base;
    fickle &= parts[i]->fickle;
  }
  if (fickle) return symbol_of_key((unsigned[]){base, base ^ 1, base ^ 2, base}, 3);
  return symbol_of_key((unsigned[]){base, base, base ^ 2}, 2);
}
