#include "study/common/share.h"

#include <stdatomic.h>

#include "base/crew.h"
#include "base/machine.h"

struct pool {
  atomic_size_t next;
  size_t count, at_once;
  unsigned members;
  void (*work)(void *context, struct share *share);
  void *context;
};

bool share_next(struct share *share, size_t *item) {
  if (share->next == share->end) {
    share->next = atomic_fetch_add(&share->pool->next, share->pool->at_once);
    share->end = share->next + share->pool->at_once;
  }
  *item = share->next++;
  return *item < share->pool->count;
}

static void take_part(void *context, unsigned member) {
  struct pool *pool = context;
  pool->work(pool->context, &(struct share){pool, .member = member, .members = pool->members});
}

void share_out(size_t count, size_t at_once, void (*work)(void *context, struct share *share),
               void *context) {
  static unsigned threads;
  if (!threads) threads = machine_threads();
  size_t wanted = at_once ? (count + at_once - 1) / at_once : threads;
  unsigned members = wanted < threads ? (unsigned)wanted : threads;
  crew_run(members, take_part,
           &(struct pool){0, count, at_once ? at_once : 1, members, work, context});
}
