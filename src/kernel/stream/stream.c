#include "kernel/stream/stream.h"

#include <math.h>
#include <stdlib.h>

#include "kernel/stream/narrow.h"
#include "kernel/stream/row_audit.h"
#include "kernel/stream/wide.h"
#include "kernel/stream/witness_rows.h"
#include "kernel/wavefront.h"

enum { SHORT_CHUNK = 1 << 13, LEAST_LEAD = 48 };

struct stream {
  struct table_state *state;

  /* What was learned, which outlasts a plan. */
  bool by_rows; /* which of the two audits is in use */
  struct audit planes;
  struct row_audit rows;
  struct coding coding;
  uint64_t learned_at;
  uint64_t learning_cost, searched; /* the splits compared in learning, and in searches since */

  /* The plan. */
  struct workers *workers;
  struct generator *generator; /* NULL while there is no plan */
  struct wavefront shape;
  uint64_t tile, chunk; /* their heaps */
  uint8_t *scratch;     /* for an audit on each thread */
  size_t scratch_size;
  struct audit_result *result; /* by chunk, modulo the lead */

  /* One call of stream_extend(). */
  uint64_t from, to;
  _Atomic uint64_t generated;
  bool met_limit, refused, failed;
  struct failure *failure;
};

static struct rows all_rare(const struct table_state *state) {
  return rare_rows(&state->rare, 0, state->rare.count);
}

static uint64_t tail_heaps(const struct table *table) { return table->heaps - table->tail_from; }

static bool is_wide(const struct table_state *state) {
  return generator_limit(&state->tally, state->table.coding) > NO_INDEX;
}

/* A slice of a plane serves only the heaps whose partner has that plane's index.  So the more
 * evenly the indices are spread, the more slices each rare value needs.  Timed with AVX2, planes
 * and rows cost the same where limit * spread is about MOST_SLICES. */
static bool audits_by_rows(const struct table_state *state) {
  enum { MOST_SLICES = 20000 };
  struct coding coding = state->table.coding;
  unsigned limit = generator_limit(&state->tally, coding);
  return most(limit, coding.below + 1U) > RARE_INDICES ||
         limit * index_spread(&state->tally, coding) > MOST_SLICES;
}

/* Each new rare heap wastes the work on a chunk.  So chunks are long only where heaps are cheap to
 * compute. */
static uint64_t chunk_for(const struct table_state *state) {
  return is_wide(state) || audits_by_rows(state) ? SHORT_CHUNK : CHUNK_HEAPS;
}

bool stream_serves(const struct table_state *state, struct resources resources) {
  const struct table *table = &state->table;
  const struct game *game = &state->game;
  return state->listed && generator_serves(game, &state->tally, table->coding) &&
         table_depth(table, table->heaps) >= LEAST_STREAMED &&
         generator_reach(game, all_rare(state)) <= least(tail_heaps(table), INT32_MAX) &&
         (game->splits || !(is_wide(state) || audits_by_rows(state))) &&
         (is_wide(state) ||
          narrow_memory(game, all_rare(state)) <= table->capacity + resources.spare / 4);
}

/* Learning the audit takes about as long as tiles take over 2 * top^2 heaps.  Rare heaps come in
 * clusters, and each wastes a chunk or more, so the stream also waits a while after the last. */
uint64_t stream_worth_from(const struct table_state *state, uint64_t last_rare) {
  uint64_t top = tally_max_value(&state->tally);
  return most(least(2 * top * top, 1 << 17),
              last_rare + least(last_rare / 2,
                                chunk_for(state) == CHUNK_HEAPS ? CHUNK_HEAPS : SHORT_CHUNK / 2));
}

struct stream *stream_create(struct table_state *state) {
  struct stream *stream = calloc(1, sizeof *stream);
  if (stream) stream->state = state;
  return stream;
}

void stream_drop_plan(struct stream *stream) {
  if (stream->generator) stream->generator->free(stream->generator);
  for (unsigned i = 0; stream->result && i < stream->shape.lead; i++)
    tally_free(&stream->result[i].tally);
  free(stream->result);
  free(stream->scratch);
  stream->generator = NULL;
  stream->result = NULL;
  stream->scratch = NULL;
}

void stream_free(struct stream *stream) {
  if (!stream) return;
  stream_drop_plan(stream);
  audit_end(&stream->planes);
  row_audit_free(&stream->rows);
  free(stream);
}

/* Planning */

/* Learning takes about as long as streaming some twenty heaps for each that it looks at. */
static void learn_planes(struct stream *stream, unsigned indices, struct resources resources,
                         struct stop stop) {
  const struct table_state *state = stream->state;
  const struct table *table = &state->table;
  uint64_t depth = table_depth(table, table->heaps), reach = STRIP_HEAPS;
  while (reach < 96 * indices && 8 * reach <= depth && reach * indices <= resources.spare / 4)
    reach *= 2;
  uint64_t heaps = least(least(resources.ahead / 64, 1 << 18), resources.spare / indices);
  heaps = least(heaps, depth - 2 * reach - STRIP_HEAPS) / STRIP_HEAPS * STRIP_HEAPS;
  audit_end(&stream->planes);
  stream->planes = audit_begin(&state->game, table, indices, reach, chunk_for(state));
  uint64_t threads = least(resources.workers->count, 1 + resources.spare / 16 / THREAD_MEMORY);
  stream->learning_cost = learn_witness_rows(&stream->planes, most(heaps, STRIP_HEAPS),
                                             resources.workers, (unsigned)threads, stop);
}

static bool learn(struct stream *stream, struct resources resources, struct stop stop,
                  struct failure *failure) {
  const struct table_state *state = stream->state;
  const struct table *table = &state->table;
  unsigned indices = generator_limit(&state->tally, table->coding);
  unsigned words = wide_words(indices, table->coding);
  bool by_rows = audits_by_rows(state);
  uint64_t reach = by_rows ? row_audit_reach(&stream->rows) : stream->planes.reach + STRIP_HEAPS;
  /* Better rows can spare no more than the searches, and a run may end at any time.  So they wait
   * until searching has cost what the last learning did. */
  if ((table->heaps / 16 >= stream->learned_at && stream->searched >= stream->learning_cost) ||
      !coding_equal(stream->coding, table->coding) || reach > tail_heaps(table) ||
      by_rows != stream->by_rows || (by_rows && words != stream->rows.words)) {
    stream->by_rows = by_rows;
    stream->coding = table->coding;
    stream->learned_at = table->heaps;
    stream->searched = stream->learning_cost = 0;
    if (by_rows) return row_audit_learn(&stream->rows, state, words, resources, stop, failure);
    learn_planes(stream, indices, resources, stop);
  }
  stream->planes.indices = indices;
  return true;
}

/* The serial step marks the rows that reach into its own tile or the one before.  The rest of its
 * work is given here as the number of rows that take as long to mark. */
enum { ROWS_FOR_A_HEAP = 150, ROWS_FOR_A_STEP = 12000 };

static double serial_rows(const struct table_state *state, uint64_t tile) {
  return (double)rare_below(&state->rare, 2 * tile) + ROWS_FOR_A_HEAP +
         ROWS_FOR_A_STEP / (double)tile;
}

/* Tiles are as long as lets the serial step keep up with the other threads, which also have the
 * audit to do.  A whole chunk at a time is quickest, if that will do or little else is gained. */
static void choose_tiles(struct stream *stream, struct resources resources) {
  const struct table_state *state = stream->state;
  struct wavefront *shape = &stream->shape;
  /* Generating is half the work, or two thirds where the values are wide or the vectors short. */
  bool slow_marking =
      stream->chunk == SHORT_CHUNK ||
      (state->table.primitives->stream.block < MAX_BLOCK && state->rare.count > ROWS_FOR_A_HEAP);
  double whole = (double)state->rare.count + ROWS_FOR_A_HEAP,
         enough = (slow_marking ? 1.5 : 2) * whole / shape->threads;
  uint64_t tile = 4096;
  while (tile > MAX_BLOCK && serial_rows(state, tile) > enough / 2 &&
         serial_rows(state, tile / 2) < serial_rows(state, tile))
    tile /= 2;
  double gain = whole / serial_rows(state, tile);
  bool shares = resources.tile ? shape->threads > 1
                               : whole > enough && gain > 1.3 && resources.spare >= 64 << 20;
  stream->tile = !shares ? stream->chunk : resources.tile ? resources.tile : tile;
  shape->places = !shares          ? 1
                  : resources.tile ? shape->threads + 1
                                   : 2 + (unsigned)(2 * fmin(gain, shape->threads));
  shape->chunk_tiles = stream->chunk / stream->tile;
  /* Further threads would find nothing to do. */
  shape->threads = (unsigned)least(shape->threads, 4 * shape->places + 2);
}

static bool allocate(struct stream *stream) {
  const struct table_state *state = stream->state;
  struct coding coding = state->table.coding;
  unsigned limit = generator_limit(&state->tally, coding);
  stream->generator = (limit > NO_INDEX ? wide_create : narrow_create)(
      (struct generator_settings){state->table.primitives, &state->game, coding, all_rare(state),
                                  &state->tally, (unsigned)stream->tile, stream->shape.places});
  /* Its pages are taken only by the threads that come to use them. */
  stream->scratch = calloc(stream->shape.threads * stream->scratch_size + 64, 1);
  stream->result = calloc(stream->shape.lead, sizeof *stream->result);
  bool done = stream->generator && stream->scratch && stream->result;
  struct failure ignored;
  for (unsigned i = 0; done && stream->chunk == CHUNK_HEAPS && i < stream->shape.lead; i++)
    done = tally_reserve(&stream->result[i].tally, 2 * ((limit - 1) | coding.below) + 1, &ignored);
  return done;
}

bool stream_plan(struct stream *stream, struct resources resources, struct stop stop,
                 struct failure *failure) {
  stream_drop_plan(stream);
  if (!learn(stream, resources, stop, failure)) return false;
  stream->workers = resources.workers;
  stream->chunk = chunk_for(stream->state);
  stream->scratch_size =
      stream->by_rows ? row_audit_size(&stream->rows) : audit_planes_size(&stream->planes);
  uint64_t threads = least(resources.workers->count,
                           most(1, resources.spare / 2 / (stream->scratch_size + THREAD_MEMORY)));
  stream->shape = (struct wavefront){.audited = true, .threads = (unsigned)threads};
  choose_tiles(stream, resources);
  threads = stream->shape.threads;
  stream->shape.lead = threads == 1 ? 1 : (unsigned)most(LEAST_LEAD, 3 * threads);
  if (allocate(stream)) return true;
  stream_drop_plan(stream);
  return fail(failure, STATUS_RESOURCES, "out of memory for the stream");
}

/* The steps */

static bool generate(struct stream *stream, const struct step *step) {
  struct generator *generator = stream->generator;
  uint64_t first = most(stream->from, step->number * stream->tile);
  uint16_t *labels = table_tail(&stream->state->table, first);
  if (step->kind == ADVANCE) {
    generator->advance(generator, first, most(stream->from, step->finished * stream->tile),
                       step->first, labels);
    return true;
  }
  size_t heaps = least(stream->to, (step->number + 1) * stream->tile) - first;
  size_t made = generator->finish(generator, first, heaps, step->first, labels);
  atomic_store_explicit(&stream->generated, first + made, memory_order_release);
  if (made < heaps) stream->met_limit = true;
  return made == heaps;
}

static uint64_t chunk_end(const struct stream *stream, uint64_t chunk) {
  return least(stream->generated, (chunk + 1) * stream->chunk);
}

/* The system takes long to find a new page, and the serial step should not be the one to wait.
 * Nothing is generated in this chunk until the one that is being audited has been adopted. */
static void touch_pages(const struct stream *stream, uint64_t chunk) {
  enum { PAGE_HEAPS = 2048 };
  uint64_t end = least(stream->to, (chunk + 1) * stream->chunk);
  for (uint64_t heap = chunk * stream->chunk; heap < end; heap += PAGE_HEAPS)
    *table_tail(&stream->state->table, heap) = 0;
}

static void audit(struct stream *stream, const struct step *step) {
  uint64_t from = most(stream->from, step->number * stream->chunk);
  uint64_t to = chunk_end(stream, step->number);
  struct audit_result *result = &stream->result[step->number % stream->shape.lead];
  struct search_state search = {.stop = step->stop};
  void *scratch =
      stream->scratch + -(uintptr_t)stream->scratch % 64 + step->worker * stream->scratch_size;
  *result = (struct audit_result){.sound_to = to, .tally = result->tally};
  result->tally.from = result->tally.to = from;
  if (stream->by_rows)
    row_audit_run(&stream->rows, scratch, from, to, &search, result);
  else
    audit_run(&stream->planes, scratch, from, to, &search, result);
  result->stopped = search.stopped;
  result->searched = search.splits;
  if (stream->shape.threads > 1) touch_pages(stream, step->number + stream->shape.lead);
}

static bool adopt(struct stream *stream, uint64_t chunk) {
  struct table_state *state = stream->state;
  const struct audit_result *result = &stream->result[chunk % stream->shape.lead];
  const struct tally *tally = &result->tally;
  stream->searched += result->searched;
  state->depth = most(state->depth, result->depth);
  /* The sink needs the tally at the end of each segment. */
  bool counted = tally->from < tally->to && tally->to - tally->from <= SEGMENT_HEAPS;
  stream->failed = (counted && !tally_append(&state->tally, tally, stream->failure)) ||
                   !state_count(state, result->sound_to, stream->failure);
  bool whole = result->sound_to == chunk_end(stream, chunk);
  stream->refused = !whole && !result->stopped;
  return whole && !stream->failed;
}

static bool run_step(void *stream, const struct step *step) {
  if (step->kind == ADOPT) return adopt(stream, step->number);
  if (step->kind != AUDIT) return generate(stream, step);
  audit(stream, step);
  return true;
}

enum stream_end stream_extend(struct stream *stream, uint64_t heaps, double seconds,
                              struct stop stop, struct failure *failure) {
  const struct table *table = &stream->state->table;
  struct wavefront shape = stream->shape;
  stream->generated = stream->from = table->heaps;
  stream->to = heaps;
  stream->met_limit = stream->refused = stream->failed = false;
  stream->failure = failure;
  stream->generator->start(stream->generator, table->heaps, table_tail(table, table->heaps));
  shape.from = table->heaps / stream->tile;
  shape.to = (heaps + stream->tile - 1) / stream->tile;
  if (shape.to == shape.from + 1) shape.threads = 1;
  shape.writers = state_writers(stream->state, heaps);
  shape.seconds = seconds;
  shape.run = run_step;
  shape.context = stream;
  enum wavefront_end end = wavefront_run(shape, stream->workers, stop);
  if (stream->failed || !wavefront_went_well(end, failure)) return STREAM_FAILED;
  return stream->refused || (stream->met_limit && table->heaps == stream->generated)
             ? STREAM_REFUSED
             : STREAM_GOES_ON;
}

struct kernel_method stream_method(const struct stream *stream) {
  return (struct kernel_method){
      "stream",
      .threads = stream->shape.threads,
      stream->generator->marked_bound,
      .deepest_witness = stream->by_rows ? stream->rows.deepest_row : stream->planes.deepest_row,
      stream->generator->set_bits,
      is_wide(stream->state),
      stream->by_rows,
      stream->shape.places > 1 ? (unsigned)stream->tile : 0};
}

uint64_t stream_chunk(const struct stream *stream) { return stream->chunk; }
