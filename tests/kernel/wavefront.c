/* The schedule alone, with steps that only note what they may rely on. */
#include "kernel/wavefront.h"

#include <stdatomic.h>

#include "testing.h"

enum { MOST_TILES = 400 };

static struct wavefront shape;
static uint64_t last_tile, last_chunk; /* whose steps end the wavefront */
static struct notes {
  atomic_uint steps[MOST_TILES], busy[MOST_TILES], audits[MOST_TILES];
  _Atomic uint64_t finished, adopted, advances;
  _Atomic(const char *) broken;
} notes;

static void require(bool holds, const char *rule) {
  if (!holds) notes.broken = rule;
}

/* The steps differ in length, so that they end in another order than they began. */
static void take_a_while(const struct step *step) {
  for (volatile unsigned i = (unsigned)(step->number * 2654435761U % 3000); i > 0; i--) continue;
}

static bool note_tile(const struct step *step) {
  uint64_t tile = step->number;
  require(!notes.busy[tile]++, "a tile has one step at a time");
  require(step->first == !notes.steps[tile]++, "only its first step is called that");
  require(step->finished <= notes.finished, "a step sees no tile that is not finished");
  require(tile < step->finished + shape.places, "a tile waits for its place");
  require(tile / shape.chunk_tiles < notes.adopted + shape.lead, "a chunk waits for the lead");
  require((step->kind == FINISH) == (tile == step->finished), "only the front tile is finished");
  require(step->kind == ADVANCE || tile == notes.finished, "tiles are finished in order");
  take_a_while(step);
  notes.busy[tile]--;
  notes.advances += step->kind == ADVANCE && !step->first;
  notes.finished += step->kind == FINISH;
  return tile != last_tile;
}

static bool note_step(void *context, const struct step *step) {
  (void)context;
  if (step->kind == ADVANCE || step->kind == FINISH) return note_tile(step);
  uint64_t chunk = step->number, end = least(shape.to, last_tile + 1);
  require(notes.finished >= least((chunk + 1) * shape.chunk_tiles, end), "a chunk is whole");
  take_a_while(step);
  if (step->kind == AUDIT) return ++notes.audits[chunk];
  require(step->worker == 0, "the caller adopts");
  require(notes.audits[chunk] == shape.audited, "a chunk is audited once, and first");
  require(chunk == notes.adopted++, "chunks are adopted in order");
  return chunk != last_chunk;
}

static void steps_keep_their_order(bool virtual) {
  uint64_t advances = 0;
  for (unsigned round = 0; round < 150; round++) {
    static const unsigned THREADS[] = {1, 2, 3, 7, 32};
    shape = (struct wavefront){.from = draw(50),
                               .to = 60 + draw(MOST_TILES - 60),
                               .places = 1 + draw(20),
                               .chunk_tiles = 1 + draw(30),
                               .lead = 1 + draw(5),
                               .audited = draw(2),
                               .threads = THREADS[round % 5],
                               .seconds = 1e9,
                               .run = note_step};
    last_tile = draw(3) ? MOST_TILES : shape.from + draw(shape.to - shape.from);
    last_chunk = draw(3) ? MOST_TILES : shape.from / shape.chunk_tiles + draw(3);
    notes = (struct notes){.finished = shape.from, .adopted = shape.from / shape.chunk_tiles};
    struct workers workers = {.count = shape.threads, .virtual = virtual};
    assert_int_equal(wavefront_run(shape, &workers, (struct stop){0}), WAVEFRONT_DONE);
    if (notes.broken) fail_msg("round %u: %s", round, notes.broken);
    uint64_t last = least(shape.to - 1, last_tile);
    assert_int_equal(notes.adopted, least(last / shape.chunk_tiles, last_chunk) + 1);
    assert_true(notes.finished <= last + 1);
    advances += notes.advances;
  }
  assert_true(advances || !virtual);
}

static void on_threads(void **state) {
  (void)state;
  steps_keep_their_order(false);
}

static void on_virtual_cores(void **state) {
  (void)state;
  steps_keep_their_order(true);
}

static bool count_step(void *finished, const struct step *step) {
  if (step->kind == FINISH) ++*(uint64_t *)finished;
  return true;
}

static void with_no_time_it_finishes_the_tiles_that_it_began(void **state) {
  (void)state;
  for (unsigned threads = 1; threads <= 4; threads++) {
    uint64_t finished = 0;
    struct wavefront late = {0,          1000,     5, 7, 9, .threads = threads, .seconds = -1,
                             count_step, &finished};
    struct workers workers = {.count = threads, .virtual = threads % 2};
    assert_int_equal(wavefront_run(late, &workers, (struct stop){0}), WAVEFRONT_DONE);
    assert_in_range(finished, 1, 5);
  }
}

/* Every multiple of the divisor has what is sought. */
static uint64_t seek_multiple(const void *divisor, uint64_t from, uint64_t to) {
  while (from < to && from % *(const uint64_t *)divisor) from++;
  return from;
}

static unsigned searches_shared;
static atomic_bool stopping;

static bool is_stopping(void *context) {
  (void)context;
  return stopping;
}

/* With one place, the other threads are idle as soon as they have started. */
static bool search_in_step(void *stops, const struct step *step) {
  if (step->kind != FINISH) return true;
  uint64_t divisor = 1 + draw(3000), from = draw(500), to = from + draw(2000);
  struct range_search search = {from, to, 1 + draw(200), seek_multiple, &divisor};
  stopping = *(bool *)stops && searches_shared >= 100;
  uint64_t got = wavefront_seek(step, search), first = seek_multiple(&divisor, from, to);
  require(got >= from && got <= first, "a search skips no place that has what is sought");
  require(got == first || got == from || stopping, "a shared search finds the first");
  searches_shared += got > from;
  return searches_shared < 200;
}

static void idle_threads_share_a_search(void **state) {
  (void)state;
  for (unsigned threads = 2; threads <= 9; threads++) {
    bool stops = threads % 2;
    struct wavefront one_place = {
        0, 10000000, 1, 1, 1, .threads = threads, .seconds = 1e9, search_in_step, &stops};
    notes.broken = NULL;
    searches_shared = 0;
    stopping = false;
    assert_int_equal(wavefront_run(one_place, &(struct workers){.count = threads},
                                   (struct stop){is_stopping, NULL}),
                     stops ? WAVEFRONT_STOPPED : WAVEFRONT_DONE);
    if (notes.broken) fail_msg("%u threads: %s", threads, notes.broken);
    assert_true(searches_shared >= 100);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(on_threads), cmocka_unit_test(on_virtual_cores),
      cmocka_unit_test(idle_threads_share_a_search),
      cmocka_unit_test(with_no_time_it_finishes_the_tiles_that_it_began)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
