#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

// Bytes that the cap must allow for.
enum {
  PROGRAM = 4 << 20,  // code, static data, the first stack, and what libraries allocate
  READING = 3 << 20,  // the file of a segment
  HEADER = 64,        // before each block, for its size
};

// A large block is mapped, so that it goes back to the system when it is released.  But
// AddressSanitizer watches only what malloc gives.
#ifdef __SANITIZE_ADDRESS__
#define LARGE SIZE_MAX
#else
#define LARGE (1 << 16)
#endif

// The bytes in use.  Relaxed access orders nothing, so it cannot hide a race from ThreadSanitizer.
static atomic_uint_fast64_t held;

void charge(uint64_t bytes) {
  uint64_t now = atomic_fetch_add_explicit(&held, bytes, memory_order_relaxed) + bytes;
  if (settings.memory && now + PROGRAM > settings.memory)  // which is 0 until it is parsed
    finish(ERROR, "Out of memory: the check needs more than --memory " U64 "M.",
           settings.memory / MIB);
}

void refund(uint64_t bytes) { atomic_fetch_sub_explicit(&held, bytes, memory_order_relaxed); }

static size_t cost(size_t bytes) { return bytes + (bytes < LARGE ? 2 * HEADER : 4096); }

void *allocate(size_t count, size_t size) {
  size_t bytes = HEADER + MAX(count * size, 1);
  void *block = MAP_FAILED;
  charge(cost(bytes));
  if (bytes >= LARGE)
    block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  else if (posix_memalign(&block, HEADER, bytes) == 0)
    memset(block, 0, bytes);
  if (block == MAP_FAILED) finish(ERROR, "Out of memory.");
  *(size_t *)block = bytes;
  return (char *)block + HEADER;
}

void release(void *memory) {
  if (!memory) return;
  size_t *block = (size_t *)memory - HEADER / sizeof *block, bytes = *block;
  if (bytes >= LARGE)
    munmap(block, bytes);
  else
    free(block);
  refund(cost(bytes));
}

void *grow(void *array, size_t count, size_t size) {
  if (count & (count - 1)) return array;
  void *larger = allocate(MAX(2 * count, 1), size);
  if (count) memcpy(larger, array, count * size);
  release(array);
  return larger;
}

char *text(const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *made = allocate(size, 1);
  vsnprintf(made, size, format, again);
  va_end(arguments), va_end(again);
  return made;
}

static uint64_t reserved(void) { return PROGRAM + held + settings.threads * READING; }

// A 64th is kept back for what is too small to plan, such as notes and receipts.
uint64_t room_left(void) { return minus(settings.memory / 64 * 63, reserved()); }

// More memory may allow more threads, which take their share of it.
uint64_t memory_for(uint64_t bytes) {
  uint64_t memory = (reserved() + bytes) / 63 * 64;
  for (uint64_t more = settings.threads + 1;
       more <= settings.threads_asked && more * THREAD_MEMORY <= memory + MIB; more++)
    memory += THREAD_MEMORY / 4;
  return memory / MIB + 1;
}

void finish_if_fault(Fault fault) {
  if (!fault.message) return;
  verdict.heap = fault.heap;
  finish(fault.status, "%s", fault.message);
}
