#include "study/quotient/presentation.h"

#include <string.h>

/* The word of a class is that of the class `rest`, followed by its last letter. */
struct word {
  unsigned rest, letter;
  bool found;
};

struct writer {
  const struct quotient *quotient;
  LIST(unsigned) generators; /* their classes */
  struct word *word;         /* by class */
  LIST(unsigned) classes;    /* in the order of their words */
  char_list text;
};

/* Finds the least word of each class that has one without the letter `unused`. */
static void find_words(struct writer *writer, size_t unused) {
  memset(writer->word, 0, writer->quotient->order * sizeof *writer->word);
  writer->word[0].found = true;
  writer->classes.count = 0;
  PUSH(writer->classes, 0);
  for (unsigned letter = 0; letter < writer->generators.count; letter++)
    for (size_t i = 0; letter != unused && i < writer->classes.count; i++) {
      unsigned rest = writer->classes.item[i];
      unsigned x = times(writer->quotient, writer->generators.item[letter], rest);
      if (writer->word[x].found) continue;
      writer->word[x] = (struct word){rest, letter, true};
      PUSH(writer->classes, x);
    }
}

static void choose_generators(struct writer *writer) {
  for (unsigned x = 1; x < writer->quotient->order; x++)
    if (!writer->quotient->least[x].rest) PUSH(writer->generators, x);
  for (size_t letter = writer->generators.count; letter--;) {
    unsigned *generator = writer->generators.item + letter;
    find_words(writer, letter);
    if (writer->word[*generator].found)
      memmove(generator, generator + 1, (--writer->generators.count - letter) * sizeof *generator);
  }
  find_words(writer, SIZE_MAX);
}

/* Writes the word of `x`, and then `count` times a letter that is no earlier than any in it. */
static void write_word(struct writer *writer, unsigned x, unsigned letter, unsigned count) {
  for (; x && writer->word[x].letter == letter; x = writer->word[x].rest) count++;
  if (x) write_word(writer, x, writer->word[x].letter, 0);
  append(&writer->text, "%c", 'a' + letter % 26);
  for (unsigned primes = letter / 26; primes; primes--) append(&writer->text, "'");
  if (count > 1) append(&writer->text, "%u", count);
}

/* The text so far, ended with the word of `x`. */
static json_t *text_with_class(struct writer *writer, unsigned x) {
  if (x)
    write_word(writer, x, writer->word[x].letter, 0);
  else
    PUSH(writer->text, '1');
  json_t *text = json_stringn(writer->text.item, writer->text.count);
  writer->text.count = 0;
  return text;
}

/* Whether the word of `x`, followed by the letter, is the least word of its class. */
static bool stays_least(const struct writer *writer, unsigned x, unsigned letter) {
  unsigned product = times(writer->quotient, writer->generators.item[letter], x);
  return product && writer->word[product].rest == x && writer->word[product].letter == letter;
}

/* A word needs a relation if it is not the least of its class, but would be without any one of its
 * letters.  This asks that of the word of `x` followed by `letter`. */
static bool needs_relation(const struct writer *writer, unsigned x, unsigned letter) {
  if (stays_least(writer, x, letter)) return false;
  for (unsigned after = 0; x; x = writer->word[x].rest) {
    struct word word = writer->word[x];
    if (!stays_least(writer, times(writer->quotient, after, word.rest), letter)) return false;
    after = times(writer->quotient, writer->generators.item[word.letter], after);
  }
  return true;
}

static void add_relations(struct writer *writer, unsigned letter, json_t *relations) {
  for (size_t i = 1; i < writer->classes.count; i++) {
    unsigned x = writer->classes.item[i];
    if (writer->word[x].letter > letter) return;
    if (!needs_relation(writer, x, letter)) continue;
    write_word(writer, x, letter, 1);
    PUSH(writer->text, '=');
    unsigned product = times(writer->quotient, writer->generators.item[letter], x);
    json_array_append_new(relations, text_with_class(writer, product));
  }
}

struct presentation presentation_of(const struct quotient *quotient) {
  struct presentation made = {json_array(), json_array(), json_array(), json_array()};
  struct writer writer = {quotient, .word = allocate(quotient->order, sizeof(struct word))};
  choose_generators(&writer);
  for (unsigned x = 0; x < quotient->order; x++)
    json_array_append_new(made.words, text_with_class(&writer, x));
  for (size_t i = 0; i < writer.classes.count; i++)
    if (quotient->is_p[writer.classes.item[i]])
      json_array_append(made.p_portion, json_array_get(made.words, writer.classes.item[i]));
  for (unsigned letter = 0; letter < writer.generators.count; letter++) {
    json_array_append(made.generators, json_array_get(made.words, writer.generators.item[letter]));
    add_relations(&writer, letter, made.relations);
  }
  free(writer.generators.item);
  free(writer.word);
  free(writer.classes.item);
  free(writer.text.item);
  return made;
}
