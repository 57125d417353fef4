#include "base/quantity.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static const char DIGITS[] = "0123456789";

/* A place in a text.  The two flags stay set, so callers check them once, at the end. */
struct parser {
  const char *at;
  bool malformed, too_large;
};

static bool take(struct parser *parser, const char *word) {
  size_t length = strlen(word);
  if (strncasecmp(parser->at, word, length) != 0) return false;
  parser->at += length;
  return true;
}

static void skip_spaces(struct parser *parser) { parser->at += strspn(parser->at, " "); }

/* Appends a run of digits to *number, and returns how many there were. */
static size_t take_digits(struct parser *parser, uint64_t *number) {
  size_t length = strspn(parser->at, DIGITS);
  for (size_t i = 0; i < length; i++) {
    parser->too_large |= __builtin_mul_overflow(*number, 10, number);
    parser->too_large |= __builtin_add_overflow(*number, (unsigned)(*parser->at++ - '0'), number);
  }
  parser->malformed |= length == 0;
  return length;
}

/* Commas and spaces must separate groups of three digits, so that 1,5 is not read as 15. */
static uint64_t take_integer(struct parser *parser) {
  uint64_t number = 0;
  size_t group = take_digits(parser, &number);
  while (*parser->at && strchr("_, ", *parser->at) && isdigit((unsigned char)parser->at[1])) {
    bool in_threes = *parser->at++ != '_';
    parser->malformed |= in_threes && group > 3;
    group = take_digits(parser, &number);
    parser->malformed |= in_threes && group != 3;
  }
  return number;
}

static uint64_t times_power(struct parser *parser, uint64_t number, uint64_t base,
                            uint64_t exponent) {
  for (uint64_t i = 0; i < exponent && i <= 64; i++)
    parser->too_large |= __builtin_mul_overflow(number, base, &number);
  return number;
}

/* Scripts write 1.5e9 and 4096.0, so those are read.  1.000 is refused: it may mean a thousand. */
static uint64_t take_decimal_part(struct parser *parser, uint64_t number) {
  size_t places = take(parser, ".") ? take_digits(parser, &number) : 0;
  uint64_t exponent = 0;
  if (take(parser, "e+") || take(parser, "e"))
    take_digits(parser, &exponent);
  else
    parser->malformed |= places > 1;
  for (; places > exponent; places--, number /= 10) parser->malformed |= number % 10 != 0;
  return times_power(parser, number, 10, exponent - places);
}

bool count_parse(const char *text, uint64_t *count, struct failure *failure) {
  struct parser parser = {.at = text};
  skip_spaces(&parser);
  uint64_t number = take_integer(&parser);
  skip_spaces(&parser);
  if (take(&parser, "^") || take(&parser, "**")) {
    skip_spaces(&parser);
    number = times_power(&parser, 1, number, take_integer(&parser));
  } else {
    number = take_decimal_part(&parser, number);
  }
  skip_spaces(&parser);
  if (parser.malformed || *parser.at)
    return fail(failure, STATUS_USAGE,
                "'%.60s' is not a count: write a whole number, such as 1000000, 1,000,000, 1e6 or "
                "2^20",
                text);
  if (parser.too_large) return fail(failure, STATUS_USAGE, "'%.60s' is too large", text);
  *count = number;
  return true;
}

bool count_within(const char *text, uint64_t least, uint64_t most, uint64_t *count,
                  struct failure *failure) {
  return count_parse(text, count, failure) &&
         ((*count >= least && *count <= most) ||
          fail(failure, STATUS_USAGE, "must be from %s to %s, not %.60s", count_text(least).text,
               count_text(most).text, text));
}

struct unit {
  double worth;
  const char *names[6];
};

static const struct unit TIME_UNITS[] = {
    {0.001, {"ms"}},
    {1, {"s", "sec", "secs", "second", "seconds"}},
    {60, {"m", "min", "mins", "minute", "minutes"}},
    {3600, {"h", "hr", "hrs", "hour", "hours"}},
    {86400, {"d", "day", "days"}},
    {0, {NULL}},
};

static const struct unit SIZE_UNITS[] = {
    {1, {"", "b"}},
    {0x1p10, {"k", "kb", "ki", "kib"}},
    {0x1p20, {"m", "mb", "mi", "mib"}},
    {0x1p30, {"g", "gb", "gi", "gib"}},
    {0x1p40, {"t", "tb", "ti", "tib"}},
    {0, {NULL}},
};

/* A number, perhaps with a fraction, and then one of `units`. */
static double take_measure(struct parser *parser, const struct unit *units) {
  skip_spaces(parser);
  double number = *parser->at == '.' ? 0 : (double)take_integer(parser);
  if (take(parser, ".")) {
    uint64_t fraction = 0;
    size_t places = take_digits(parser, &fraction);
    number += (double)fraction / (double)times_power(parser, 1, 10, places);
  }
  skip_spaces(parser);
  size_t letters = 0;
  while (isalpha((unsigned char)parser->at[letters])) letters++;
  for (; units->names[0]; units++)
    for (const char *const *name = units->names; *name; name++)
      if (strlen(*name) == letters && take(parser, *name)) {
        skip_spaces(parser);
        return number * units->worth;
      }
  parser->malformed = true;
  return 0;
}

/* Slurm's forms: M:S or H:M:S; and after "D-", H, H:M or H:M:S. */
static double take_clock(struct parser *parser) {
  uint64_t days = 0, field[3] = {0};
  bool has_days = strchr(parser->at, '-');
  skip_spaces(parser);
  if (has_days) parser->malformed |= !take_digits(parser, &days) || !take(parser, "-");
  int fields = 0;
  do take_digits(parser, &field[fields++]);
  while (fields < 3 && take(parser, ":"));
  skip_spaces(parser);
  parser->malformed |= *parser->at != '\0';
  double seconds = (double)field[0] * 3600 + (double)field[1] * 60 + (double)field[2];
  return has_days || fields == 3 ? (double)days * 86400 + seconds : seconds / 60;
}

bool duration_parse(const char *text, double *seconds, struct failure *failure) {
  struct parser parser = {.at = text};
  double sum = strpbrk(text, ":-") ? take_clock(&parser) : take_measure(&parser, TIME_UNITS);
  while (*parser.at && !parser.malformed) sum += take_measure(&parser, TIME_UNITS);
  if (parser.malformed || parser.too_large)
    return fail(failure, STATUS_USAGE,
                "'%.60s' is not a time: write a number and a unit, such as 90s, 10m, 12h or 2d, or "
                "Slurm's HH:MM:SS",
                text);
  *seconds = sum;
  return true;
}

bool size_parse(const char *text, uint64_t *bytes, struct failure *failure) {
  struct parser parser = {.at = text};
  double size = take_measure(&parser, SIZE_UNITS);
  if (parser.malformed || *parser.at)
    return fail(failure, STATUS_USAGE, "'%.60s' is not a size: write one such as 512M or 4G", text);
  if (parser.too_large || size >= 0x1p63)
    return fail(failure, STATUS_USAGE, "'%.60s' is too large", text);
  *bytes = (uint64_t)size;
  return true;
}

struct spelled count_text(uint64_t count) {
  char digits[24];
  int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
  struct spelled spelled = {{0}};
  char *out = spelled.text;
  for (int i = 0; i < length; i++) {
    if (i && (length - i) % 3 == 0) *out++ = ',';
    *out++ = digits[i];
  }
  return spelled;
}

struct spelled rate_text(double per_second, const char *unit) {
  struct spelled out;
  bool slow = per_second > 0 && per_second < 10;
  (void)snprintf(out.text, sizeof out.text, "%.15s %.13s/%c",
                 count_text((uint64_t)(slow ? 3600 * per_second : per_second)).text, unit,
                 slow ? 'h' : 's');
  return out;
}

struct spelled duration_text(double seconds) {
  struct spelled out;
  unsigned whole = seconds < 4e9 ? (unsigned)(seconds + 0.5) : 0;
  if (seconds >= 4e9)
    (void)snprintf(out.text, sizeof out.text, "over a century");
  else if (whole < 60)
    (void)snprintf(out.text, sizeof out.text, "%.*f s", whole < 10, seconds);
  else if (whole < 3600)
    (void)snprintf(out.text, sizeof out.text, "%u min %u s", whole / 60, whole % 60);
  else if (whole < 86400)
    (void)snprintf(out.text, sizeof out.text, "%u h %u min", whole / 3600, whole / 60 % 60);
  else
    (void)snprintf(out.text, sizeof out.text, "%u d %u h", whole / 86400, whole / 3600 % 24);
  return out;
}

struct spelled size_text(uint64_t bytes) {
  static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  int unit = (63 - __builtin_clzll(bytes | 1)) / 10;
  struct spelled out;
  (void)snprintf(out.text, sizeof out.text, "%.*f %s", unit > 0,
                 (double)bytes / (double)(UINT64_C(1) << 10 * unit), units[unit]);
  return out;
}

struct spelled date_text(void) {
  struct spelled out;
  struct tm parts;
  time_t now = time(NULL);
  (void)strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
  return out;
}

double clock_seconds(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
