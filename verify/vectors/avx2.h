#ifndef VERIFY_AVX2_H
#define VERIFY_AVX2_H

#include "vectors/vectors.h"

extern const Vectors avx2_vectors;

#endif
