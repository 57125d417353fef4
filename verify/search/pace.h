// Chooses the method for each stretch, by the clock.  Only speed depends on this file.
#ifndef VERIFY_PACE_H
#define VERIFY_PACE_H

#include "base/verdict.h"

// How a method fared in its last stretch.
typedef struct {
  double speed;    // heaps for a tick of processor time, which other programs hardly change
  double pace;     // seconds a heap
  double due;      // when it is worth another trial
  uint64_t items;  // that each thread took, less one
} Record;

// It starts as zeros.
typedef struct {
  Record of[METHODS];
  Method leader;
} Paces;

// The next stretch: each thread is to take `heaps` of it.  It is given up if it takes more than
// `slowest` seconds a heap.
typedef struct {
  Method method;
  uint64_t heaps;
  double slowest;
} Turn;

// The fastest method, but for a short trial of another now and then.  The sieve can always serve.
Turn next_turn(Paces *paces, bool planes_can, bool recall_can);

// Notes the seconds and the processor time that a method took over so many heaps, which are 0 if it
// was given up.
void record_turn(Paces *paces, Method method, uint64_t heaps, double spent, double used);

#endif
