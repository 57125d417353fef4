// Allocation, held to --memory.  A step that asks for too much ends the program with exit 3.
#ifndef VERIFY_MEMORY_H
#define VERIFY_MEMORY_H

#include "base/verdict.h"

// These end the program if the cap or the machine refuses.  What they give is zeroed, is aligned
// for any vector, and must go to release().  Any thread may call them.
void *allocate(size_t count, size_t size);
char *text(const char *format, ...) PRINTF(1);
void release(void *memory);
// Gives an array of `count` elements room for one more.  It may be NULL if it has none.
void *grow(void *array, size_t count, size_t size);

// Counts memory that comes from elsewhere against the cap, or stops counting it.
void charge(uint64_t bytes);
void refund(uint64_t bytes);

enum { THREAD_MEMORY = 32 << 20 };  // of the cap, for each thread that is used

// What a step may plan with: the cap, less all that is held now, and each thread's buffer for a
// file.
uint64_t room_left(void);
// The least --memory, in MiB, under which room_left() would now be `bytes`.
uint64_t memory_for(uint64_t bytes);

// Why a check ends early.  It is kept until the work before it has its receipt.
typedef struct {
  char *message;  // NULL if there is no fault
  Status status;
  uint64_t heap;     // or NONE
  bool wrong_value;  // the heap's stored value is at fault, and not some claim about it
} Fault;
#define FAULT(status, at, ...) ((Fault){text(__VA_ARGS__), status, .heap = (at)})
void finish_if_fault(Fault fault);

#endif
