#include "store/foreign/list.h"

#include <ctype.h>
#include <string.h>

#define SEPARATORS " \t\n,;\"'=:()[]{}"
#define TITLE_ENDS "\n([{=:"

enum { LONGEST_WORD = 63 };

struct word {
  char text[LONGEST_WORD + 1];
  bool after_bracket, too_long;
};

static bool is_among(int letter, const char *letters) {
  return letter > 0 && strchr(letters, letter);
}

/* Leaves the word empty at the end, and after a title. */
static bool read_word(struct listed_values *list, struct letters *letters, struct word *word,
                      struct failure *failure) {
  size_t length = 0;
  word->after_bracket = word->too_long = false;
  while (!list->last || is_among(list->last, SEPARATORS)) {
    word->after_bracket = list->last == '[';
    list->last = letters_next(letters);
  }
  bool title =
      !list->begun && list->last > 0 && (isalpha(list->last) || list->last >= OTHER_LETTER);
  for (; list->last > 0 && !is_among(list->last, title ? TITLE_ENDS : SEPARATORS);
       list->last = letters_next(letters)) {
    word->too_long |= !title && length == LONGEST_WORD;
    if (!title && !word->too_long) word->text[length++] = (char)list->last;
  }
  word->text[length] = '\0';
  return list->last != NOT_TEXT || letters_refuse_binary(letters, failure);
}

/* Whether it only names a type of numpy's, or is R's count at the start of a line. */
static bool is_skipped(struct listed_values *list, const struct word *word) {
  bool is_type = list->type_follows || strncmp(word->text, "np.", 3) == 0;
  list->type_follows = strcmp(word->text, "dtype") == 0 && list->last == '=';
  if (!list->begun)
    list->from_r = word->after_bracket && strcmp(word->text, "1") == 0 && list->last == ']';
  list->begun = true;
  return is_type || list->type_follows || (list->from_r && word->after_bracket);
}

bool list_next(struct listed_values *list, struct letters *letters, struct term *term,
               struct failure *failure) {
  while (list->last != EOF) {
    struct word word;
    if (!read_word(list, letters, &word, failure)) return false;
    if (!*word.text || is_skipped(list, &word)) continue;
    term->found = true;
    if (strstr(word.text, "...") || strcmp(word.text, "\xe2\x80\xa6") == 0)
      return letters_refuse(letters, "the list was printed only in part; write all of it out",
                            failure);
    return (!word.too_long && letters_count(word.text, &term->value)) ||
           letters_refuse(letters, "expected a value: a whole number from 0 to 65,535", failure);
  }
  return true;
}
