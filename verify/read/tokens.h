// A YAML file as a flat list of tokens, with each alias replaced by what it stands for.
#ifndef VERIFY_TOKENS_H
#define VERIFY_TOKENS_H

#include "base/memory.h"

// NOTHING is a plain null, Null, NULL or ~.  EMPTY is an empty word, or one with a zero byte.
typedef enum { WORD, NOTHING, EMPTY, LIST_START, MAPPING_START, END } TokenKind;
typedef struct {
  TokenKind kind;
  uint32_t line;  // from 1
  uint32_t word;  // where its text lies in `words`
} Token;
typedef struct {
  Token *token;  // the last is an END of its own
  char *words;
} Yaml;

// Bad syntax ends the program.  The caller releases both arrays.
Yaml read_yaml(int file, const char *path);

// The token after the word, list or mapping that starts at `token`.
const Token *skip_node(const Token *token);

#endif
