#include "study/common/question.h"

#include <ctype.h>
#include <stdarg.h>

#include "base/quantity.h"
#include "study/common/answer.h"

/* The study's own flags, and then --json. */
static struct flag all_flags[MAX_FLAGS];

bool question_read(const struct usage *usage, const struct flag *flags, int argc, char **argv,
                   struct operands *operands, struct failure *failure) {
  static const char *json;
  struct flag *next = all_flags;
  while (flags->name) *next++ = *flags++;
  *next = (struct flag){"json", NULL, "print one JSON object", &json};
  bool valid = flags_parse(usage, all_flags, argc, argv, operands, failure);
  answer_is_json = json;
  return valid;
}

void refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("octab-study: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  _Exit(STATUS_USAGE);
}

void question_allows(const char *asked, const char *allowed) {
  char names[256], name[64];
  (void)snprintf(names, sizeof names, " json %s ", allowed);
  for (const struct flag *flag = all_flags; flag->name; flag++) {
    (void)snprintf(name, sizeof name, " %s ", flag->name);
    if (*flag->given && !strstr(names, name)) refuse("--%s does not go with %s", flag->name, asked);
  }
}

unsigned question_count(const char *name, const char *text, unsigned least, unsigned most) {
  uint64_t count = 0;
  struct failure failure;
  if (!flag_count(name, text, least, most, &count, &failure)) refuse("%s", failure.message);
  return (unsigned)count;
}

wide_number_list question_wide_numbers(const char *name, const char *text, uint64_t least,
                                       uint64_t most) {
  wide_number_list numbers = {0};
  const char *at = text + strspn(text, " {[(");
  do {
    size_t length = strcspn(at, ",+ }])\r");
    char word[64];
    (void)snprintf(word, sizeof word, "%.*s", (int)length, at);
    /* A leading zero means that the comma before it set off thousands, as in 1,000. */
    if (!isdigit((unsigned char)*word) || (*word == '0' && word[1]) || length >= sizeof word)
      refuse("--%s: '%.60s' is not a list of whole numbers: write one such as 4,9,14", name, text);
    uint64_t number = 0;
    if (!count_within(word, least, most, &number, &(struct failure){0}))
      refuse("--%s: each number must be a whole number from %s to %s, not %s", name,
             count_text(least).text, count_text(most).text, word);
    PUSH(numbers, number);
    at += length + strspn(at + length, " ");
    if (*at == ',' || *at == '+') at += 1 + strspn(at + 1, " ");
  } while (at[strspn(at, " }])\r")]);
  return numbers;
}

number_list question_numbers(const char *name, const char *text, unsigned least, unsigned most) {
  wide_number_list wide = question_wide_numbers(name, text, least, most);
  number_list numbers = {0};
  for (size_t i = 0; i < wide.count; i++) PUSH(numbers, (unsigned)wide.item[i]);
  free(wide.item);
  return numbers;
}
