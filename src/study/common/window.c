#include "study/common/window.h"

#include "study/common/answer.h"

struct hit window_hit(const unsigned *values, unsigned last) {
  for (unsigned period = 1; 3 * period <= last; period++) {
    if (values[last] < values[last - period]) continue;
    unsigned saltus = values[last] - values[last - period], start = last - period;
    while (start > 1 && values[start - 1 + period] == values[start - 1] + saltus) start--;
    unsigned length = last - start + 1;
    if (2 * length >= last && length >= 3 * period) return (struct hit){period, saltus, start};
  }
  return (struct hit){0};
}

uint64_t hit_value(struct hit hit, const unsigned *values, uint64_t heap) {
  if (heap < hit.start) return values[heap];
  uint64_t past = heap - hit.start;
  return values[hit.start + past % hit.period] + hit.saltus * (past / hit.period);
}

unsigned hit_first_break(struct hit hit, const unsigned *values, unsigned last) {
  for (unsigned heap = hit.start; hit.period && heap <= last; heap++)
    if (values[heap] != hit_value(hit, values, heap)) return heap;
  return 0;
}

void hit_answer(struct hit hit) {
  answer("status", "Seen in this window",
         json_string(!hit.period  ? "unsettled"
                     : hit.saltus ? "arithmetic"
                                  : "periodic"));
  answer("period", "  period", null_if_zero(hit.period));
  answer("saltus", "  saltus", count_or_null(hit.period, hit.saltus));
  answer("start", "  from heap", null_if_zero(hit.start));
}
