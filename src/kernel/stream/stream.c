#include "kernel/stream/stream.h"

#include <stdlib.h>

#include "base/crew.h"
#include "kernel/stream/conveyor.h"
#include "kernel/stream/witness_rows.h"

enum { MOST_LEARNERS = 8 };

struct stream {
  struct ledger *ledger;
  struct audit audit;
  struct coding coding; /* of the audit's rows */
  uint64_t taught_at;
  uint64_t lesson, searched; /* the splits compared in learning, and in searches since */
  struct generator *generator;
  struct conveyor *conveyor; /* NULL while halted */
  uint64_t end;
};

static struct rows all_rare(const struct ledger *ledger) {
  return rare_rows(&ledger->rare, 0, ledger->rare.count);
}

static uint64_t tail_heaps(const struct table *table) { return table->heaps - table->tail_from; }

bool stream_serves(const struct ledger *ledger, struct means means) {
  const struct table *table = &ledger->table;
  return ledger->listed && generator_serves(&ledger->game, &ledger->tally, table->coding) &&
         table->coding.below < RARE_INDICES && table_depth(table, table->heaps) >= LEAST_STREAMED &&
         generator_reach(&ledger->game, all_rare(ledger)) <= least(tail_heaps(table), INT32_MAX) &&
         generator_memory(&ledger->game, all_rare(ledger)) <= table->capacity + means.spare / 4;
}

struct stream *stream_create(struct ledger *ledger) {
  struct stream *stream = calloc(1, sizeof *stream);
  if (stream) stream->ledger = ledger;
  return stream;
}

void stream_halt(struct stream *stream) {
  conveyor_free(stream->conveyor);
  generator_free(stream->generator);
  stream->conveyor = NULL;
  stream->generator = NULL;
}

void stream_free(struct stream *stream) {
  if (!stream) return;
  stream_halt(stream);
  audit_end(&stream->audit);
  free(stream);
}

/* Learning takes about as long as streaming some twenty heaps for each that it looks at. */
static void teach(struct stream *stream, unsigned indices, struct means means, struct stop stop) {
  const struct ledger *ledger = stream->ledger;
  const struct table *table = &ledger->table;
  uint64_t depth = table_depth(table, table->heaps), reach = STRIP_HEAPS;
  while (reach < 96 * indices && 8 * reach <= depth && reach * indices <= means.spare / 4)
    reach *= 2;
  uint64_t heaps = least(least(means.ahead / 64, 1 << 18), means.spare / indices);
  heaps = least(heaps, depth - 2 * reach - STRIP_HEAPS) / STRIP_HEAPS * STRIP_HEAPS;
  audit_end(&stream->audit);
  stream->audit = audit_begin(&ledger->game, table, indices, reach, CHUNK_HEAPS);
  stream->coding = table->coding;
  stream->taught_at = table->heaps;
  uint64_t threads = least(least(means.threads, MOST_LEARNERS), 1 + means.spare / 8 / CREW_STACK);
  stream->searched = 0;
  stream->lesson =
      learn_witness_rows(&stream->audit, most(heaps, STRIP_HEAPS), (unsigned)threads, stop);
}

bool stream_start(struct stream *stream, struct means means, uint64_t end, struct stop stop,
                  struct failure *failure) {
  const struct ledger *ledger = stream->ledger;
  const struct table *table = &ledger->table;
  unsigned indices = generator_limit(&ledger->tally, table->coding);
  /* Better rows can spare no more than the searches, and a run may end at any time.  So they wait
   * until searching has cost what the last lesson did. */
  bool due = table->heaps / 16 >= stream->taught_at && stream->searched >= stream->lesson;
  if (due || !coding_equal(stream->coding, table->coding) ||
      stream->audit.reach + STRIP_HEAPS > tail_heaps(table))
    teach(stream, indices, means, stop);
  stream->audit.indices = indices;
  stream->end = end;
  stream->generator = generator_create((struct generator_settings){
      stream->audit.loops, &ledger->game, table->coding, all_rare(ledger), &ledger->tally});
  if (stream->generator) {
    uint64_t first = table->heaps - generator_reach(&ledger->game, all_rare(ledger));
    generator_take(stream->generator, first, table_tail(table, first), table->heaps - first);
    stream->conveyor = conveyor_start(stream->generator, &stream->audit, table->heaps, end,
                                      means.threads, means.spare / 2);
  }
  if (stream->conveyor) return true;
  stream_halt(stream);
  return fail(failure, STATUS_RESOURCES, "out of memory for the stream");
}

static bool adopt(struct ledger *ledger, const struct verdict *verdict, uint64_t heaps,
                  struct failure *failure) {
  const struct tally *tally = &verdict->tally;
  ledger->depth = most(ledger->depth, verdict->depth);
  if (tally->from == ledger->tally.to && tally->from < tally->to && tally->to <= heaps &&
      !tally_append(&ledger->tally, tally, failure))
    return false;
  return ledger_count(ledger, least(heaps, verdict->sound_to), failure);
}

enum progress_made stream_extend(struct stream *stream, uint64_t heaps, struct stop stop,
                                 struct failure *failure) {
  struct ledger *ledger = stream->ledger;
  uint64_t from = ledger->table.heaps, to = least(heaps, round_up(from + 1, CHUNK_HEAPS));
  const struct verdict *verdict = conveyor_verdict(stream->conveyor, from, heaps, stop);
  enum progress_made made = STREAM_FAILED;
  /* A caller that stops within a chunk is handed its verdict again. */
  if (verdict && to % CHUNK_HEAPS == 0) stream->searched += verdict->searched;
  if (!verdict || adopt(ledger, verdict, to, failure)) {
    if (ledger->table.heaps == to) return STREAM_GOES_ON;
    made = verdict && !verdict->stopped ? STREAM_REFUSED : STREAM_STOPPED;
  }
  stream_halt(stream);
  return made;
}

struct stream_method stream_method(const struct stream *stream) {
  if (!stream->conveyor) return (struct stream_method){0};
  struct stream_method method = {.threads = conveyor_threads(stream->conveyor),
                                 .deepest_row = stream->audit.deepest_row};
  generator_sets(stream->generator, &method.marked_bound, &method.set_bits);
  return method;
}
