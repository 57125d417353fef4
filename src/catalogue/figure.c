#include "catalogue/figure.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "base/json.h"

const char *const FIGURE_KEYS[FIGURE_COUNT] = {"mask",      "class",     "rare_count", "last_rare",
                                               "max_value", "max_index", "zero_count", "last_zero",
                                               "period",    "preperiod"};

const char *const CLASS_NAMES[] = {"value", "position", NULL};

bool figure_parse(enum figure figure, const char *text, struct maybe *number,
                  struct failure *failure) {
  *number = surely(0);
  if (figure == FIGURE_MASK) {
    unsigned mask = 0;
    if (!mask_parse(text, &mask, failure)) return false;
    number->value = mask;
    return true;
  }
  if (figure == FIGURE_CLASS) {
    number->value = strcasecmp(text, CLASS_NAMES[0]) != 0;
    return strcasecmp(text, CLASS_NAMES[number->value]) == 0 ||
           fail(failure, STATUS_USAGE, "'%.60s' is neither value nor position", text);
  }
  return count_parse(text, &number->value, failure) &&
         (number->value <= INT64_MAX || fail(failure, STATUS_USAGE, "'%.60s' is too large", text));
}

struct spelled figure_text(const struct maybe figures[FIGURE_COUNT], enum figure figure) {
  if (!figures[figure].known) return (struct spelled){"-"};
  uint64_t value = figures[figure].value;
  struct spelled out = count_text(value);
  if (figure == FIGURE_MASK) (void)snprintf(out.text, sizeof out.text, "0x%" PRIx64, value);
  if (figure == FIGURE_CLASS) (void)snprintf(out.text, sizeof out.text, "%s", CLASS_NAMES[value]);
  return out;
}

struct phrase figure_phrase(const struct maybe figures[FIGURE_COUNT], enum figure figure) {
  const char *joint = figure == FIGURE_PERIOD      ? "with preperiod"
                      : figure == FIGURE_MAX_VALUE ? "first at heap"
                                                   : "the last at heap";
  struct phrase out = {"none"};
  if (figures[figure + 1].known)
    (void)snprintf(out.text, sizeof out.text, "%s, %s %s", figure_text(figures, figure).text, joint,
                   figure_text(figures, figure + 1).text);
  return out;
}

void figures_count(const struct game *game, const struct tally *tally, struct rare_class class,
                   struct periodicity period, struct maybe figures[FIGURE_COUNT]) {
  struct invariants found = class_invariants(game, tally, class);
  figures[FIGURE_MASK] = surely(class.mask);
  figures[FIGURE_CLASS] = surely(class.by_position);
  figures[FIGURE_RARE_COUNT] = surely(found.rare_count);
  figures[FIGURE_LAST_RARE] = known_if(found.rare_count, found.last_rare);
  figures[FIGURE_MAX_VALUE] = known_if(tally->to, found.max_value);
  figures[FIGURE_MAX_INDEX] = known_if(tally->to, found.max_index);
  figures[FIGURE_ZERO_COUNT] = surely(found.zero_count);
  figures[FIGURE_LAST_ZERO] = known_if(found.zero_count, found.last_zero);
  figures[FIGURE_PERIOD] = known_if(period.period, period.period);
  figures[FIGURE_PREPERIOD] = known_if(period.period, period.preperiod);
}

bool figures_same_mask(const struct maybe theirs[FIGURE_COUNT],
                       const struct maybe ours[FIGURE_COUNT]) {
  uint64_t bits = 1;
  while (bits < ours[FIGURE_MAX_VALUE].value) bits = 2 * bits + 1;
  return !((theirs[FIGURE_MASK].value ^ ours[FIGURE_MASK].value) & bits);
}

struct rare_class figures_class(const struct maybe figures[FIGURE_COUNT]) {
  return (struct rare_class){(unsigned)figures[FIGURE_MASK].value, figures[FIGURE_CLASS].value};
}

struct periodicity figures_period(const struct maybe figures[FIGURE_COUNT]) {
  return (struct periodicity){figures[FIGURE_PERIOD].value, figures[FIGURE_PREPERIOD].value};
}

static bool is_text(enum figure figure) { return figure == FIGURE_MASK || figure == FIGURE_CLASS; }

json_t *figure_json(const struct maybe figures[FIGURE_COUNT], enum figure figure) {
  return figures[figure].known && is_text(figure) ? json_string(figure_text(figures, figure).text)
                                                  : maybe_json(figures[figure]);
}

bool figures_to_json(const struct maybe figures[FIGURE_COUNT], bool with_nulls, json_t *object) {
  for (enum figure i = 0; i < FIGURE_COUNT; i++)
    if ((figures[i].known || with_nulls) &&
        json_object_set_new(object, FIGURE_KEYS[i], figure_json(figures, i)))
      return false;
  return true;
}

void figures_from_json(const json_t *object, struct maybe figures[FIGURE_COUNT]) {
  struct failure ignored;
  for (enum figure i = 0; i < FIGURE_COUNT; i++)
    if (!is_text(i))
      figures[i] = get_maybe(object, FIGURE_KEYS[i]);
    else if (!figure_parse(i, get_text(object, FIGURE_KEYS[i]), &figures[i], &ignored))
      figures[i] = (struct maybe){0};
}
