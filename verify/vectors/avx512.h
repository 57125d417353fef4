#ifndef VERIFY_AVX512_H
#define VERIFY_AVX512_H

#include "vectors/vectors.h"

extern const Vectors avx512_vectors;

#endif
