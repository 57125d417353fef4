#include "study/common/question.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"

bool question_allows(const struct flag *flags, const char *asked, const char *allowed,
                     struct failure *failure) {
  char names[256], name[64];
  (void)snprintf(names, sizeof names, " json %s ", allowed);
  for (; flags->name; flags++) {
    (void)snprintf(name, sizeof name, " %s ", flags->name);
    if (*flags->given && !strstr(names, name))
      return fail(failure, STATUS_USAGE, "--%s does not go with %s", flags->name, asked);
  }
  return true;
}

bool question_count(const char *name, const char *text, unsigned least, unsigned most,
                    unsigned *count, struct failure *failure) {
  uint64_t wide = 0;
  if (!flag_count(name, text, least, most, &wide, failure)) return false;
  *count = (unsigned)wide;
  return true;
}

bool question_numbers(const char *name, const char *text, unsigned least, unsigned most,
                      number_list *numbers, struct failure *failure) {
  const char *at = text + strspn(text, " {[(");
  do {
    size_t digits = strspn(at, "0123456789");
    /* A leading zero betrays a thousands comma, as in 1,000. */
    if (digits == 0 || (digits > 1 && *at == '0'))
      return fail(failure, STATUS_USAGE,
                  "--%s: '%.60s' is not a list of whole numbers: write one such as 4,9,14", name,
                  text);
    unsigned long long number = strtoull(at, NULL, 10);
    if (number < least || number > most)
      return fail(failure, STATUS_USAGE, "--%s: each number must be from %u to %s, not %.*s", name,
                  least, count_text(most).text, digits < 60 ? (int)digits : 60, at);
    PUSH(*numbers, (unsigned)number);
    at += digits + strspn(at + digits, " ");
    if (*at == ',' || *at == '+') at += 1 + strspn(at + 1, " ");
  } while (at[strspn(at, " }])\r")]);
  return true;
}
