/* cmocka, and seeded random numbers.  Include it after the product's headers. */
#ifndef OCTAB_TESTS_STUDY_TESTING_H
#define OCTAB_TESTS_STUDY_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#undef fail
#include <cmocka.h>

static inline unsigned random_between(unsigned least, unsigned most) {
  static unsigned short seed[3] = {1956, 1976, 2004};
  return least + (unsigned)nrand48(seed) / 256 % (most - least + 1);
}

#endif
