#include "cli/rules.h"

#include <stdio.h>

static void print_takes(const struct game *game, unsigned digit) {
  unsigned count = 0, printed = 0;
  for (unsigned take = 1; take <= game->largest_take; take++) count += game->digit[take] == digit;
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] == digit) {
      printed++;
      printf("%s%u", printed == 1 ? "" : printed == count ? " or " : ", ", take);
    }
  printf(" token%s", count == 1 && game->digit[1] == digit ? "" : "s");
}

void rules_print(const struct game *game, const char *indent) {
  static const char *const LEAVING[] = {NULL,
                                        "if that is the whole heap",
                                        "and leave one heap",
                                        "and leave one heap or nothing",
                                        "and leave two heaps",
                                        "and leave two heaps or nothing",
                                        "and leave one heap or two",
                                        "and leave one heap, two or nothing"};
  if (game->digit[0])
    printf("%ssplit a heap in two%s\n", indent, game->unequal ? " of different sizes" : "");
  unsigned told = 1;
  for (unsigned take = 1; take <= game->largest_take; take++) {
    unsigned digit = game->digit[take];
    if (told >> digit & 1) continue;
    told |= 1U << digit;
    printf("%stake ", indent);
    print_takes(game, digit);
    printf(" %s\n", LEAVING[digit]);
  }
  if (game->endless_ones)
    printf("%stake a whole heap of %u or more\n", indent, game->largest_take + 1);
  else if (told == 1 && !game->digit[0])
    printf("%sthere is no move\n", indent);
}
