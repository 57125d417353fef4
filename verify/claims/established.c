#include "claims/established.h"

struct Established established = {
    .recomputed = {NONE, NONE}, .rare_heaps = {NONE, NONE}, .depth = NONE};

static bool is_whole(Range range) { return range.from == 0 && range.to == verdict.heaps; }

static bool period_is_proved(void) {
  return established.recomputed.from == 0 && established.recomputed.to >= established.period.heaps;
}

static json_t *range_json(Range range) {
  if (range.from == NONE) return NULL;
  return json_pack("{so so}", "from", count_json(range.from), "to", count_json(range.to));
}

static json_t *period_json(void) {
  const Criterion *held = &established.period;
  if (held->period == 0) return NULL;
  return json_pack("{so so ss sb}", "period", count_json(held->period), "preperiod",
                   count_json(held->preperiod), "criterion",
                   held->depth == NONE ? "guy-smith" : "window", "proved", period_is_proved());
}

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static const char *matched(void) {
  uint64_t rows = json_array_size(established.rows);
  const char *summary = established.summary ? " The summary agrees with the table." : "";
  return rows ? text(" Matched " U64 " published row%s.%s", rows, plural(rows), summary) : summary;
}

// With receipts, the heaps were not all recomputed by this call.
static const char *verb(void) { return established.from_receipts ? "Accounted for" : "Recomputed"; }

static const char *every_heap(Range range) {
  if (is_whole(range)) return text(" %s all " U64 " heap%s.", verb(), range.to, plural(range.to));
  return text(" %s heaps " U64 ".." U64
              ": each follows from those before it. The other heaps were not checked.",
              verb(), range.from, range.to - 1);
}

static const char *some_heaps(Range range) {
  uint64_t rare = verdict.rare_checked;
  const char *where = is_whole(range) ? ""
                      : range.to == verdict.heaps
                          ? text(" from heap " U64 " on", range.from)
                          : text(" from heap " U64 " and below " U64, range.from, range.to);
  const char *said = rare == 0   ? text("No heap%s is stored as rare", where)
                     : rare == 1 ? text("%s the 1 rare heap%s", verb(), where)
                                 : text("%s all " U64 " rare heaps%s", verb(), rare, where);
  if (verdict.sampled)
    said = text("%s%s " U64 " random %s%s (%.3g%%, seed " U64 ")", said,
                rare ? " and" : ". Recomputed", verdict.sampled, rare ? "one" : "heap",
                plural(verdict.sampled),
                100 * (double)verdict.sampled / (double)(verdict.to - verdict.from), verdict.seed);
  return text(" %s. The other heaps were not checked; `--level full` checks them.", said);
}

static const char *recomputed(void) {
  if (established.rare_heaps.from == NONE || verdict.from == verdict.to)
    return " No heap was recomputed.";
  return established.recomputed.from == NONE ? some_heaps(established.rare_heaps)
                                             : every_heap(established.recomputed);
}

static const char *trusted(void) {
  const char *counts = established.trusted
                           ? " The stored counts and hashes of dropped heaps were taken on trust."
                           : "";
  if (established.from_receipts == 0) return counts;
  return text(" For " U64
              " heap%s this rests on receipts, which are as good as whoever made them.%s",
              established.from_receipts, plural(established.from_receipts), counts);
}

// The particulars go in a note.
static const char *period(void) {
  uint64_t p = established.period.period, start = established.period.preperiod;
  if (p == 0) return "";
  const char *both = text("Period " U64 " and preperiod " U64, p, start);
  if (!period_is_proved()) {
    note("%s are not proved: that takes level full on heaps 0.." U64 ".", both,
         established.period.heaps - 1);
    return text(" The values repeat with period " U64 " from heap " U64
                ", but this check does not prove the period.",
                p, start);
  }
  if (established.period.depth == NONE)
    note("%s are the least, and follow from the values by Guy and Smith's theorem.", both);
  else
    note("%s are the least, and are proved by Flammenkamp's criterion with M = " U64 ".", both,
         established.period.depth);
  return text(" Period " U64 " from heap " U64 " is proved.", p, start);
}

void pass(const char *opening) {
  json_t *json = json_pack(
      "{so? so so? ss so so? so? so}", "recomputed", range_json(established.recomputed),
      "from_receipts", count_json(established.from_receipts), "rare_heaps",
      range_json(established.rare_heaps), "counts", established.trusted ? "trusted" : "recounted",
      "rows", established.rows ? established.rows : json_array(), "summary", established.summary,
      "period", period_json(), "depth", count_json(established.depth));
  verdict.established = json_dumps(json, JSON_ENSURE_ASCII);
  finish(PASSED, "%s%s%s%s%s", opening, matched(), recomputed(), trusted(), period());
}
