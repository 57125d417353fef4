#include "kernel/stream/conveyor.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/crew.h"

/* A thread is woken only for several chunks, since waking it holds the generator up. */
enum { MOST_THREADS = 32, WORTH_WAKING = 4, LEAST_LEAD = 48 };

struct slot {
  uint64_t to; /* of the heaps generated */
  bool judged;
  struct verdict verdict;
};

struct conveyor {
  struct generator *generator;
  const struct audit *audit;
  uint64_t from, end;
  struct crew *crew;
  uint8_t *planes[MOST_THREADS];
  unsigned lead; /* chunks under way at most, each in its slot */
  atomic_bool halted;

  pthread_mutex_t lock; /* guards the rest, but the verdict of a chunk that is being audited */
  pthread_cond_t changed;
  uint64_t oldest, audited, generated; /* the numbers of the next chunks for each */
  uint64_t wanted;
  bool generating, ended;
  struct slot slot[];
};

static uint64_t chunk_start(const struct conveyor *conveyor, uint64_t chunk) {
  return most(conveyor->from, chunk * CHUNK_HEAPS);
}

/* Both of these are called with the lock held, give it up while they work, and are false if there
 * was nothing to do. */

static bool generate(struct conveyor *conveyor) {
  uint64_t chunk = conveyor->generated;
  if (conveyor->generating || conveyor->ended || chunk >= conveyor->oldest + conveyor->lead)
    return false;
  conveyor->generating = true;
  pthread_mutex_unlock(&conveyor->lock);
  uint64_t from = chunk_start(conveyor, chunk), full = chunk_start(conveyor, chunk + 1);
  uint64_t to = from + generator_run(conveyor->generator, least(full, conveyor->end) - from,
                                     table_tail(conveyor->audit->table, from));
  pthread_mutex_lock(&conveyor->lock);
  struct slot *slot = &conveyor->slot[chunk % conveyor->lead];
  slot->to = to;
  slot->judged = false;
  conveyor->generating = false;
  conveyor->ended = to < full || to == conveyor->end;
  if (++conveyor->generated - conveyor->audited >= WORTH_WAKING || conveyor->ended ||
      (from < conveyor->wanted && conveyor->wanted <= to))
    pthread_cond_broadcast(&conveyor->changed);
  return true;
}

static bool audit(struct conveyor *conveyor, unsigned member, struct stop stop) {
  if (conveyor->audited == conveyor->generated) return false;
  uint64_t chunk = conveyor->audited++;
  struct slot *slot = &conveyor->slot[chunk % conveyor->lead];
  pthread_mutex_unlock(&conveyor->lock);
  audit_run(conveyor->audit, conveyor->planes[member], chunk_start(conveyor, chunk), slot->to, stop,
            &slot->verdict);
  pthread_mutex_lock(&conveyor->lock);
  slot->judged = true;
  if (member && chunk == conveyor->oldest) pthread_cond_broadcast(&conveyor->changed);
  return true;
}

static bool is_halted(void *conveyor) { return ((struct conveyor *)conveyor)->halted; }

/* The first member alone generates, so that its cache keeps the generator's state. */
static void serve(void *context, unsigned member) {
  struct conveyor *conveyor = context;
  pthread_mutex_lock(&conveyor->lock);
  while (!conveyor->halted)
    if (!(member == 1 && generate(conveyor)) &&
        !audit(conveyor, member, (struct stop){is_halted, conveyor}))
      pthread_cond_wait(&conveyor->changed, &conveyor->lock);
  pthread_mutex_unlock(&conveyor->lock);
}

struct conveyor *conveyor_start(struct generator *generator, const struct audit *audit,
                                uint64_t from, uint64_t end, unsigned threads, uint64_t memory) {
  threads = (unsigned)least(least(threads, MOST_THREADS),
                            most(1, memory / (audit_planes_size(audit) + CREW_STACK)));
  unsigned lead = threads == 1 ? 1 : (unsigned)most(LEAST_LEAD, 3 * threads);
  struct conveyor *conveyor = calloc(1, sizeof *conveyor + lead * sizeof *conveyor->slot);
  if (!conveyor) return NULL;
  *conveyor = (struct conveyor){generator,
                                audit,
                                from,
                                end,
                                .lead = lead,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .changed = PTHREAD_COND_INITIALIZER};
  conveyor->oldest = conveyor->audited = conveyor->generated = from / CHUNK_HEAPS;
  struct failure ignored;
  unsigned top = (audit->indices - 1) | audit->table->coding.below, members = 0;
  bool ready = true;
  for (unsigned i = 0; i < lead; i++)
    ready = ready && tally_reserve(&conveyor->slot[i].verdict.tally, 2 * top + 1, &ignored);
  while (ready && members < threads && (conveyor->planes[members] = audit_planes(audit))) members++;
  if (members) {
    conveyor->crew = crew_start(members - 1, serve, conveyor);
    return conveyor;
  }
  conveyor_free(conveyor);
  return NULL;
}

void conveyor_free(struct conveyor *conveyor) {
  if (!conveyor) return;
  pthread_mutex_lock(&conveyor->lock);
  conveyor->halted = true;
  pthread_cond_broadcast(&conveyor->changed);
  pthread_mutex_unlock(&conveyor->lock);
  crew_join(conveyor->crew);
  for (unsigned i = 0; i < MOST_THREADS; i++) free(conveyor->planes[i]);
  for (unsigned i = 0; i < conveyor->lead; i++) tally_free(&conveyor->slot[i].verdict.tally);
  free(conveyor);
}

unsigned conveyor_threads(const struct conveyor *conveyor) { return 1 + crew_size(conveyor->crew); }

/* False if it was told to stop after a twentieth of a second with no news. */
static bool await(struct conveyor *conveyor, struct stop stop) {
  struct timespec until;
  (void)clock_gettime(CLOCK_REALTIME, &until);
  until.tv_nsec += 50000000;
  until.tv_sec += until.tv_nsec / 1000000000;
  until.tv_nsec %= 1000000000;
  if (!pthread_cond_timedwait(&conveyor->changed, &conveyor->lock, &until)) return true;
  pthread_mutex_unlock(&conveyor->lock);
  bool stopped = stop_asked(stop);
  pthread_mutex_lock(&conveyor->lock);
  return !stopped;
}

const struct verdict *conveyor_verdict(struct conveyor *conveyor, uint64_t heap, uint64_t wanted,
                                       struct stop stop) {
  uint64_t chunk = heap / CHUNK_HEAPS;
  const struct slot *slot = &conveyor->slot[chunk % conveyor->lead];
  pthread_mutex_lock(&conveyor->lock);
  conveyor->wanted = wanted;
  if (chunk > conveyor->oldest && conveyor->generated >= conveyor->oldest + conveyor->lead)
    pthread_cond_broadcast(&conveyor->changed);
  conveyor->oldest = chunk;
  bool going = true;
  while (going && (chunk >= conveyor->generated || !slot->judged))
    going =
        audit(conveyor, 0, stop) || (conveyor->crew ? await(conveyor, stop) : generate(conveyor));
  pthread_mutex_unlock(&conveyor->lock);
  return going ? &slot->verdict : NULL;
}
