// Looks through many options of one heap for the values that are still in question.  A few values
// are sought one by one.  More go into a filter, and only the options that pass it are looked at.
#include "search/seek.h"

#include <string.h>

#include "vectors/dispatch.h"

enum {
  FEW = 4,          // values
  CHUNK = 4096,     // the most options for one filter
  FILTER_COST = 6,  // of an option, in lanes of a vector step
};

Check begin_check(uint64_t heap, unsigned value, uint64_t *sought) {
  memset(sought, 0, check_words(value) * sizeof *sought);
  memset(sought, 0xff, value / 64 * sizeof *sought);
  sought[value / 64] = UINT64_MAX >> (63 - value % 64);
  return (Check){.heap = heap, .sought = sought, .value = value};
}

// Makes a filter of the values of a kind that are in question.  Returns how many they are, and
// lists them, unless they are more than FEW.
static size_t ask(const RareList *rare, const Check *check, Kind kind, Filter *filter,
                  uint16_t *list) {
  if (is_refuted(check)) return 0;
  Kind of_even = is_rare(rare->game, rare->class, check->heap, 0) ? RARE_VALUES : COMMON_VALUES;
  uint64_t even = kind & of_even ? UINT64_MAX : 0, odd = kind & ~of_even ? UINT64_MAX : 0;
  return vectors.fold(check->sought, check_words(check->value), rare->odd_values, odd, even, filter,
                      list, FEW);
}

bool in_question(const RareList *rare, const Check *check, Kind kind) {
  Filter filter;
  uint16_t list[FEW];
  return ask(rare, check, kind, &filter, list) > 0;
}

// Some processors let no load pass a store whose place is not known.  So options are read four at a
// time, and only then stored.
static void see_all(const Check *shared, uint16_t *options, size_t count) {
  const Check check = *shared;
  for (size_t i = count; i % 4; i++) options[i] = options[0];
  for (size_t i = 0; i < count; i += 4) {
    uint64_t four;
    memcpy(&four, options + i, sizeof four);
#pragma GCC unroll 4
    for (size_t j = 0; j < 4; j++) see(&check, (uint16_t)(four >> 16 * j));
  }
}

bool seek(const RareList *rare, Check *check, Kind kind, const uint16_t *a, const uint16_t *b,
          size_t count) {
  const uint64_t plain = 128 + check->value;  // at first most options would pass a filter
  for (size_t size; count > 0; a += size, b += size, count -= size, check->tried += size) {
    Filter filter;
    uint16_t list[CHUNK + 64];
    size_t values = ask(rare, check, kind, &filter, list), options = 0;
    if (values == 0) return false;
    if (values <= FEW) {
      size_t found = 0;
      size = count;
      for (size_t i = 0; i < values; i++)
        if (vectors.find(a, b, count, list[i])) see(check, list[i]), found++;
      if (found == values) return false;
    } else if (count < 64) {
      size = options = count;
      for (size_t i = 0; i < size; i++) list[i] = a[i] ^ b[i];
    } else if (check->tried < plain && check->value + 64 < MARKS) {
      size = MIN(count, plain + 63 - check->tried) / 64 * 64;
      vectors.mark(a, b, size / 64, check->sought, check->value / 64 + 1);
    } else {
      size = MIN(MIN(count, CHUNK), 128 + check->tried) / 64 * 64;
      options = vectors.sift(a, b, size / 64, &filter, list);
    }
    see_all(check, list, options);
    check->work += size * MIN(values, FILTER_COST);
  }
  return true;
}
