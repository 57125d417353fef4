#include "base/memory.h"

#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "base/options.h"

// What the account does not see: code, static data, the first thread's stack, and the small
// allocations that libraries make for themselves.
#define PROGRAM (4 * MIB)

static atomic_uint_fast64_t held;

// The account is true only if memory that is freed goes back to the system, and if a thread maps no
// more than it asks for.  Left alone, glibc keeps freed blocks up to the size of the largest yet,
// and maps 64 MiB for an arena whenever a thread that has none allocates.
void prepare_allocator(void) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 17);
  mallopt(M_ARENA_MAX, 1);
#endif
}

bool charge(uint64_t bytes) {
  uint64_t most = options.memory ? minus(options.memory, PROGRAM) : NONE;  // 0 until it is parsed
  uint_fast64_t before = held;
  while (bytes <= minus(most, before))
    if (atomic_compare_exchange_weak(&held, &before, before + bytes)) return true;
  return false;
}

void refund(uint64_t bytes) { held -= bytes; }

void *map_pages(size_t bytes, bool huge) {
  void *pages =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) return NULL;
  madvise(pages, bytes, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  return pages;
}

// A reader has a buffer of up to 3 MiB, and each but the first a stack.  A share is kept back for
// what is too small to plan, such as notes and receipts.
static uint64_t spoken_for(uint64_t memory) {
  return PROGRAM + held + (4 * readers_within(memory) - 1) * MIB + memory / 64;
}

uint64_t room_left(void) {
#ifdef __GLIBC__
  malloc_trim(0);  // small blocks that were freed may lie between others, and be resident still
#endif
  return minus(options.memory, spoken_for(options.memory));
}

uint64_t memory_for(uint64_t bytes) {
  uint64_t memory = 0;
  for (uint64_t needed; (needed = spoken_for(memory) + bytes) > memory;)
    memory = (needed + MIB - 1) / MIB * MIB;
  return memory / MIB;
}
