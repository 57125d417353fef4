#include "study/saltus/sweep.h"

#include "study/common/answer.h"
#include "study/common/dictionary.h"
#include "study/common/meter.h"
#include "study/common/question.h"
#include "study/saltus/proof.h"

/* Up to SHORT_WINDOW heaps a code takes so little time that a thread takes many at once. */
enum { MAX_SWEEP_DIGITS = 6, SHORT_WINDOW = 500, AT_ONCE = 16 };

/* A code is numbered by its digits, read as one hexadecimal number. */
struct sweep {
  unsigned digits, last;
  unsigned places;                    /* of the pattern; 0 if there is none */
  uint16_t allowed[MAX_SWEEP_DIGITS]; /* by place, a bit for each digit that the pattern allows */
  size_t codes;                       /* with code 0, which is not swept */
  struct hit *hit;
  struct decision *decision; /* NULL unless proving */
};

/* Takes "0-7,0-7,89": for each place, digits and ranges of digits. */
static void read_pattern(const char *text, struct sweep *sweep) {
  const char *at = text;
  do {
    if (sweep->places == MAX_SWEEP_DIGITS)
      refuse("--pattern has more than %d places, which is the limit", MAX_SWEEP_DIGITS);
    uint16_t *allowed = &sweep->allowed[sweep->places++];
    for (; *at && *at != ','; at++) {
      if (*at == ' ') continue;
      int low = hex_digit(*at), high = low;
      if (low >= 0 && at[1] == '-') high = hex_digit(*(at += 2));
      *allowed = low < 0 || high < low ? 0 : (uint16_t)(*allowed | ((2U << high) - (1U << low)));
      if (!*allowed) break;
    }
    if (!*allowed)
      refuse(
          "--pattern: place %u of '%.60s' must be digits from 0 to f, or rising ranges of them, as "
          "in 0-7,0-7,89",
          sweep->places, text);
  } while (*at++);
}

static bool in_pattern(const struct sweep *sweep, size_t code) {
  bool inside = true;
  for (unsigned place = sweep->places; place-- > 0; code /= 16)
    inside &= sweep->allowed[place] >> code % 16 & 1;
  return inside;
}

static struct hex_game game_of(const struct sweep *sweep, size_t code) {
  struct hex_game game = {.digits = sweep->digits};
  for (unsigned take = game.digits; take > 0; take--, code /= 16) game.digit[take] = code % 16;
  return game;
}

static json_t *name_of(const struct sweep *sweep, size_t code) {
  return json_sprintf("0.%0*zx", (int)sweep->digits, code);
}

/* Codes outside the pattern are tried too, to find the unusual ones that it misses. */
static void try_codes(const struct sweep *sweep) {
  meter_start("saltus", "codes", sweep->codes);
#pragma omp parallel for schedule(dynamic, sweep->last <= SHORT_WINDOW ? AT_ONCE : 1)
  for (size_t code = 1; code < sweep->codes; code++) {
    struct hex_game game = game_of(sweep, code);
    unsigned *values = hex_values(&game, sweep->last);
    struct hit hit = sweep->hit[code] = window_hit(values, sweep->last);
    if (sweep->decision && hit.period && in_pattern(sweep, code))
      sweep->decision[code] = hex_prove(&game, values, sweep->last, hit);
    if (code % AT_ONCE == 0) meter_add(AT_ONCE);
    free(values);
  }
}

static json_t *hit_row(const struct sweep *sweep, size_t code) {
  struct hit hit = sweep->hit[code];
  return json_pack("{so si si si}", "code", name_of(sweep, code), "period", hit.period, "saltus",
                   hit.saltus, "start", hit.start);
}

/* The codes whose hit has one saltus. */
struct saltus_class {
  unsigned count;
  bool seen[MAX_SWEEP_DIGITS][16]; /* by place and digit */
};

static void answer_by_saltus(const struct sweep *sweep, const struct saltus_class *by_saltus) {
  json_t *counts = json_object(), *digits_seen = json_object();
  answer_table(NULL, "Arithmetic codes by saltus");
  for (unsigned saltus = 1; saltus <= sweep->last; saltus++) {
    const struct saltus_class *class = &by_saltus[saltus];
    if (!class->count) continue;
    json_t *places = json_array(), *spelled = json_array();
    for (unsigned place = 0; place < sweep->digits; place++) {
      json_t *digits = json_array();
      char letters[16];
      for (unsigned digit = 0; digit < 16; digit++) {
        letters[json_array_size(digits)] = HEX_DIGITS[digit];
        if (class->seen[place][digit]) json_array_append_new(digits, count_json(digit));
      }
      json_array_append_new(spelled, json_stringn(letters, json_array_size(digits)));
      json_array_append_new(places, digits);
    }
    char key[16];
    (void)snprintf(key, sizeof key, "%u", saltus);
    set_count(counts, key, class->count);
    json_object_set_new(digits_seen, key, places);
    answer_row(json_pack("{si si so}", "saltus", saltus, "codes", class->count, "digits_by_place",
                         spelled));
  }
  answer("by_saltus", NULL, counts);
  answer("digits_seen", NULL, digits_seen);
}

static void answer_counts(const struct sweep *sweep) {
  struct saltus_class *by_saltus = allocate(sweep->last + 1, sizeof *by_saltus);
  uint64_t codes = 0, hits = 0, octal_climbers = 0;
  for (size_t code = 1; code < sweep->codes; code++) {
    if (!in_pattern(sweep, code)) continue;
    codes++;
    struct hit hit = sweep->hit[code];
    if (!hit.period) continue;
    hits++;
    struct hex_game game = game_of(sweep, code);
    octal_climbers += hit.saltus && hex_most_parts(&game) < 3;
    by_saltus[hit.saltus].count++;
    for (unsigned place = 0; place < game.digits; place++)
      by_saltus[hit.saltus].seen[place][game.digit[place + 1]] = true;
  }
  answer_count("codes", "Codes", codes);
  answer_count("periodic", "  seen to be periodic", by_saltus[0].count);
  answer_count("arithmetic", "  seen to be arithmetic", hits - by_saltus[0].count);
  answer_count("octal_climbers", "    of them octal", octal_climbers);
  answer_count("unsettled", "  unsettled", codes - hits);
  answer_by_saltus(sweep, by_saltus);
  free(by_saltus);
}

/* A saltus is unusual if it is no power of two, nor 0.  Aliases have the same values, so the values
 * are the key of their class. */
static void answer_unusual(const struct sweep *sweep) {
  struct dictionary sequences = {0};
  json_t *unusual = json_array(), *classes = json_array(), *outside = json_array();
  json_t *rows = json_array();
  for (size_t code = 1; code < sweep->codes; code++) {
    struct hit hit = sweep->hit[code];
    if (!(hit.saltus & (hit.saltus - 1))) continue;
    if (!in_pattern(sweep, code)) {
      json_array_append_new(outside, name_of(sweep, code));
      continue;
    }
    struct hex_game game = game_of(sweep, code);
    unsigned *values = hex_values(&game, sweep->last);
    uint32_t class = dictionary_add(&sequences, values, (sweep->last + 1) * sizeof *values);
    free(values);
    if (class == json_array_size(classes)) {
      json_array_append_new(classes, json_array());
      json_array_append_new(
          rows, json_pack("{si si si sO}", "period", hit.period, "saltus", hit.saltus, "start",
                          hit.start, "codes", json_array_get(classes, class)));
    }
    json_array_append_new(json_array_get(classes, class), name_of(sweep, code));
    json_array_append_new(unusual, hit_row(sweep, code));
  }
  answer("unusual", NULL, unusual);
  answer("unusual_classes", NULL, classes);
  answer(NULL, "Unusual codes, with their aliases", rows);
  answer(sweep->places ? "unusual_outside" : NULL,
         sweep->places ? "Unusual codes outside the pattern" : NULL, outside);
  dictionary_free(&sequences);
}

static void answer_decisions(const struct sweep *sweep) {
  uint64_t proved = 0;
  json_t *refuted = json_array(), *undecided = json_array();
  for (size_t code = 1; code < sweep->codes; code++) {
    if (!sweep->hit[code].period || !in_pattern(sweep, code)) continue;
    struct decision decision = sweep->decision[code];
    proved += decision.verdict == PROVED;
    if (decision.verdict == UNDECIDED) json_array_append_new(undecided, hit_row(sweep, code));
    if (decision.verdict != REFUTED) continue;
    json_t *row = hit_row(sweep, code);
    json_object_set_new(row, "first_break", null_if_zero(decision.first_break));
    json_array_append_new(refuted, row);
  }
  answer_count("proved", "Hits proved for all heaps", proved);
  answer_count("refuted", "Hits refuted", json_array_size(refuted));
  answer_count("undecided", "Hits undecided, at the limit on states", json_array_size(undecided));
  answer("refuted_list", json_array_size(refuted) ? "Refuted" : NULL, refuted);
  answer("undecided_list", json_array_size(undecided) ? "Undecided" : NULL, undecided);
}

void saltus_sweep(const char *digits, const char *pattern, unsigned last, bool prove) {
  struct sweep sweep = {.last = last};
  if (pattern) read_pattern(pattern, &sweep);
  sweep.digits = digits ? question_count("digits", digits, 1, MAX_SWEEP_DIGITS) : sweep.places;
  if (pattern && sweep.digits != sweep.places)
    refuse("--digits is %u, but --pattern gives %u", sweep.digits, sweep.places);
  sweep.codes = (size_t)1 << 4 * sweep.digits;
  sweep.hit = allocate(sweep.codes, sizeof *sweep.hit);
  if (prove) sweep.decision = allocate(sweep.codes, sizeof *sweep.decision);
  try_codes(&sweep);
  answer_counts(&sweep);
  answer_unusual(&sweep);
  if (prove)
    answer_decisions(&sweep);
  else
    answer_note("These hits were only seen, up to heap %u.  --prove decides them.", last);
  free(sweep.hit);
  free(sweep.decision);
}
