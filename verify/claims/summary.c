#include "claims/summary.h"

#include <stdlib.h>

#include "claims/digest.h"
#include "claims/established.h"
#include "read/files.h"
#include "read/text.h"

static json_t *summary;
static char *unknown_key;

// The summary says how many heaps it describes, and may claim a period of its own.
void read_summary(Facts *facts) {
  json_error_t error;
  json_int_t schema, heaps;
  size_t size;
  char *bytes =
      read_text(open_input(settings.summary, "the summary", USAGE), settings.summary, &size);
  summary = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &error);
  release(bytes);
  if (!summary || json_unpack_ex(summary, &error, 0, "{sI sI}", "schema", &schema, "heaps", &heaps))
    finish(USAGE, "%s is not a summary: %s.", settings.summary, error.text);
  if (schema != 1)
    finish(ERROR, "%s has schema %lld; this verifier reads schema 1.", settings.summary, schema);
  if (settings.heaps == NONE && (uint64_t)heaps <= facts->heaps) facts->heaps = (uint64_t)heaps;
  json_int_t period = json_integer_value(json_object_get(summary, "period"));
  json_int_t preperiod = json_integer_value(json_object_get(summary, "preperiod"));
  if (period > 0 && preperiod >= 0) {
    facts->period = (uint64_t)period;
    facts->preperiod = (uint64_t)preperiod;
  }
  json_int_t from =
      json_integer_value(json_object_get(json_object_get(summary, "extension"), "from"));
  if (from > 0 && (uint64_t)from < facts->heaps) facts->summary_from = (uint64_t)from;
}

// The class and the first new heap depend on the catalogue that the run had, so the summary's own
// are taken.  Higher levels then recompute the rare heaps that it speaks of.
static void adopt_class_and_limit(Facts *facts) {
  const char *mask = json_string_value(json_object_get(summary, "mask"));
  const char *name = json_string_value(json_object_get(summary, "class"));
  unsigned long bits = mask ? strtoul(mask, NULL, 16) : 0;
  Class class = {(unsigned)bits, name && strcmp(name, "position") == 0};
  if (bits > 0 && bits <= tally_bits(&facts->tally) &&
      (!class.position || facts->game->has_position_class) &&
      (class.mask != facts->class.mask || class.position != facts->class.position)) {
    note(
        "The summary was recounted under its own class; the published rows here would give the "
        "%s class with mask 0x%x.",
        class_name(facts->class), facts->class.mask);
    facts->class = class;
    tally_figures(&facts->tally, facts->game, class, facts->figure);
  }
  if (facts->summary_from != facts->new_from)
    note("The summary's new heaps were recounted from its own limit, " U64
         "; by the published rows here they begin at " U64 ".",
         facts->summary_from, facts->new_from);
  facts->new_from = MIN(facts->new_from, facts->summary_from);
}

static json_t *extension(const Facts *facts) {
  if (facts->summary_from == 0) return json_null();
  uint64_t count = 0, least = NONE, most = NONE;
  for (unsigned i = 0; i < 2 * facts->tally.limit; i++) {
    uint64_t added = facts->tally.cell[i].count - cell_of(&facts->old, i).count;
    if (added == 0 || !is_rare(facts->game, facts->class, i % 2, i / 2)) continue;
    count += added;
    least = MIN(least, i / 2);
    most = i / 2;
  }
  return json_pack("{so so so so}", "from", count_json(facts->summary_from), "rare_count",
                   count_json(count), "min_rare_value", count_json(least), "max_rare_value",
                   count_json(most));
}

static void compare(const char *within, json_t *given, json_t *right) {
  const char *key;
  json_t *value;
  json_object_foreach(right, key, value) {
    json_t *claim = json_object_get(given, key);
    if (json_is_object(claim) && json_is_object(value))
      compare("extension.", claim, value);
    else if (!json_equal(claim, value))
      add_problem("In %s, %s%s is %s, but the table gives %s.", settings.summary, within, key,
                  claim ? json_dumps(claim, JSON_ENCODE_ANY) : "missing",
                  json_dumps(value, JSON_ENCODE_ANY));
  }
  json_object_foreach(given, key, value) {
    if (!json_object_get(right, key) && !unknown_key) unknown_key = text("%s%s", within, key);
  }
}

void check_summary(Facts *facts) {
  const char *digest = json_string_value(json_object_get(summary, "digest"));
  if (digest && !*verdict.digest)
    claim_digest(facts->table, facts->heaps, digest, settings.summary);
  adopt_class_and_limit(facts);
  json_t *right = json_pack(
      "{si ss so ss so ss}", "schema", 1, "game", facts->game->name, "heaps",
      count_json(facts->heaps), "digest", digest && !*verdict.digest ? digest : verdict.digest,
      "mask", json_sprintf("0x%x", facts->class.mask), "class", class_name(facts->class));
  for (int figure = RARE_COUNT; figure < FIGURES; figure++)
    json_object_set_new(right, figure_names[figure], count_json(facts->figure[figure]));
  // A run may notice its period late.  A summary from before then rightly has none.
  const Manifest *m = &facts->table->manifest;
  bool too_early = json_is_null(json_object_get(summary, "period")) && m->proved > facts->heaps;
  bool has_period = facts->period && !too_early;
  json_object_set_new(right, "period", count_json(has_period ? facts->period : NONE));
  json_object_set_new(right, "preperiod", count_json(has_period ? facts->preperiod : NONE));
  json_object_set_new(right, "extension", extension(facts));
  if (has_period && theorem_needs(facts) > facts->heaps)
    json_object_set_new(right, "proof", json_string("window"));
  else if (json_object_get(summary, "proof"))
    json_object_set_new(right, "proof", json_null());
  compare("", summary, right);
  finish_if_problems(FAILED);
  if (unknown_key)
    finish(ERROR, "%s has the key %s, which this verifier cannot check.", settings.summary,
           unknown_key);
  const char *key;
  json_t *value;
  established.summary = json_array();
  json_object_foreach(right, key, value)
      json_array_append_new(established.summary, json_string(key));
  json_decref(right);
}
