// The account that holds the process to --memory.  All that is allocated or mapped is entered in
// it, so a plan that is wrong ends in a refusal, and never past the cap.
#ifndef VERIFY_MEMORY_H
#define VERIFY_MEMORY_H

#include "base/common.h"

// The address space that the process may take beside --memory: the pages of its libraries and
// tallies that it never touches.
#define UNTOUCHED (32 * MIB)

// Call it before any allocation or thread.
void prepare_allocator(void);

// False, with nothing entered, if the cap does not allow it.  Any thread may call these two.
bool charge(uint64_t bytes);
void refund(uint64_t bytes);

// Zeroed pages, or NULL.  Nothing is entered.  Unless they are `huge`, only those that are written
// to become resident.
void *map_pages(size_t bytes, bool huge);

// What a step may plan with: the cap, less all that is held now, and the buffers of the threads
// that read segments.
uint64_t room_left(void);

// The least --memory, in MiB, under which room_left() would now be `bytes`.
uint64_t memory_for(uint64_t bytes);

#endif
