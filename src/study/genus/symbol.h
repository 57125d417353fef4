/* Genus symbols, which describe a position in misere play. */
#ifndef OCTAB_STUDY_GENUS_SYMBOL_H
#define OCTAB_STUDY_GENUS_SYMBOL_H

#include <stdbool.h>
#include <stddef.h>

/* Each symbol exists once, and is never freed, so equal symbols are equal pointers. */
struct symbol {
  const char *text; /* "4^146" */
  bool fickle, tame;
  unsigned base;   /* the value in normal play */
  unsigned length; /* of the tail, whose last two terms then alternate for ever */
  unsigned tail[]; /* the misere value beside 0, 1, 2, ... Nim heaps of size 2 */
};

static inline unsigned symbol_term(const struct symbol *symbol, unsigned k) {
  return symbol->tail[k < symbol->length ? k : symbol->length - 2 + (k - symbol->length) % 2];
}

/* The symbol of a position whose options have these symbols.  Any thread may call it. */
const struct symbol *symbol_of_options(const struct symbol *const *options, size_t count);

/* The symbol that the tame rule predicts for the sum of these parts, even if some are wild. */
const struct symbol *symbol_by_tame_rule(const struct symbol *const *parts, size_t count);

#endif
