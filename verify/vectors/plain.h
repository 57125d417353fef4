#ifndef VERIFY_PLAIN_H
#define VERIFY_PLAIN_H

#include "vectors/vectors.h"

extern const Vectors plain_vectors;

#endif
