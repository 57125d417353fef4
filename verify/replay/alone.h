#ifndef VERIFY_ALONE_H
#define VERIFY_ALONE_H

#include "replay/course.h"

// Replays a multiple of TURNED heaps of one leg into `values`, which the course's reach of values
// come before.  A signal cuts it short.
void replay_alone(const Course *course, Range range, uint16_t *values);

#endif
